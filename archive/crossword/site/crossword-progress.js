// A crossword's record has the letters in its cells, the time taken, and what help was used.
"use strict";

// A rebus is also right with its first letter alone, as in other crossword programs.
const fitsCell = (letters, answer) => !answer || letters === answer.replaceAll(" ", "") || letters === answer[0];

const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

games.crossword = {
  fresh: () => ({ letters: [], seconds: 0, revealed: [], wrong: [], usedCheck: false, isSolved: false }),
  isBegun: (record) => record.letters.some(Boolean),
  isSound: (record) =>
    [record?.letters, record?.revealed, record?.wrong].every(Array.isArray) &&
    record.letters.every((letters) => typeof letters === "string") &&
    Number.isInteger(record.seconds),
  merge(mine, theirs) {
    if (mine.isSolved || theirs.isSolved) return mine.isSolved ? mine : theirs;
    const length = Math.max(mine.letters.length, theirs.letters.length);
    return {
      letters: Array.from({ length }, (_, cell) => mine.letters[cell] || theirs.letters[cell] || ""),
      seconds: Math.max(mine.seconds, theirs.seconds),
      revealed: [...new Set([...mine.revealed, ...theirs.revealed])],
      wrong: mine.wrong,
      usedCheck: Boolean(mine.usedCheck || theirs.usedCheck),
      isSolved: false,
    };
  },
  resumed: ({ solution }, record) => ({
    ...record,
    letters: solution.map((answer, cell) => (record.revealed.includes(cell) ? answer : (record.letters[cell] ?? ""))),
  }),
  standing({ solution }, { letters, seconds, revealed }) {
    const isDone = solution.every((answer, cell) => letters[cell] === answer || fitsCell(letters[cell], answer));
    return { isDone, text: isDone ? asClock(seconds) : "", isWon: isDone && !revealed.length };
  },
};

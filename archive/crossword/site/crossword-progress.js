// A crossword's record has the letters in its cells, the time taken, and what help was used.
"use strict";

// A rebus is also right with its first letter alone, as in other crossword programs.
const fitsCell = (letters, answer) => !answer || letters === answer.replaceAll(" ", "") || letters === answer[0];

const MOST_REVEALED_FOR_THE_GOAL = 0.1;

games.crossword = {
  fresh: () => ({ letters: [], seconds: 0, revealed: [], wrong: [], pencilled: [], usedCheck: false, isSolved: false }),
  goal: _("Finish the grid, with a tenth of its letters revealed at most."),
  grades: BY_HELP,
  label: ({ seconds }) => (seconds === undefined ? undefined : asClock(seconds)),
  isBegun: (record) => record.letters.some(Boolean),
  isSound: (record) =>
    [record?.letters, record?.revealed, record?.wrong, record?.pencilled ?? []].every(Array.isArray) &&
    record.letters.every((letters) => typeof letters === "string") &&
    Number.isInteger(record.seconds),
  merge(mine, theirs) {
    if (mine.isSolved || theirs.isSolved) return mine.isSolved ? mine : theirs;
    const length = Math.max(mine.letters.length, theirs.letters.length);
    return {
      letters: Array.from({ length }, (_, cell) => mine.letters[cell] || theirs.letters[cell] || ""),
      seconds: Math.max(mine.seconds, theirs.seconds),
      revealed: union(mine.revealed, theirs.revealed),
      wrong: mine.wrong,
      pencilled: union(
        mine.pencilled,
        theirs.pencilled?.filter((cell) => !mine.letters[cell]),
      ),
      usedCheck: Boolean(mine.usedCheck || theirs.usedCheck),
      isSolved: false,
    };
  },
  resumed: ({ solution }, record) => ({
    pencilled: [],
    ...record,
    letters: solution.map((answer, cell) => (record.revealed.includes(cell) ? answer : (record.letters[cell] ?? ""))),
  }),
  // A new puzzle is taken for a correction if the player's letters lie on its white cells, and most are right in it.
  carried({ solution }, record) {
    const filled = [...record.letters.keys()].filter((cell) => record.letters[cell]);
    const right = filled.filter((cell) => fitsCell(record.letters[cell], solution[cell]));
    const fitsItsBlocks = record.letters.length === solution.length && filled.every((cell) => solution[cell]);
    if (!fitsItsBlocks || 2 * right.length <= filled.length) return null;
    return { ...record, wrong: record.wrong.filter((cell) => !right.includes(cell)), isSolved: false };
  },
  standing({ solution }, { letters, seconds, revealed, usedCheck }) {
    const isDone = solution.every((answer, cell) => letters[cell] === answer || fitsCell(letters[cell], answer));
    const isWon = isDone && revealed.length <= MOST_REVEALED_FOR_THE_GOAL * solution.filter(Boolean).length;
    return {
      isDone,
      isWon,
      grade: gradeByHelp(isDone, isWon, revealed.length || usedCheck),
      seconds: isDone && !revealed.length ? seconds : undefined,
    };
  },
};

// A board's record is kept under its day and letters: the paths of the placed words, and what help was used.
"use strict";

const CELL_COUNT = 30;
const overlap = (one, other) => one.some((cell) => other.includes(cell));
const covers = (paths) => paths.flat().length === CELL_COUNT;

const longestFirst = (paths) => [...paths].sort((one, other) => other.length - one.length);
const HINTS_A_WORD = 3;

// The first records held only a count. Their hints went through the first shortest solution.
function hintsFromCount(puzzle, count) {
  const hinted = longestFirst(puzzle.shortest).map((path, i) => ({
    path,
    given: Math.min(HINTS_A_WORD, count - 1 - HINTS_A_WORD * i),
  }));
  return { hinted: hinted.filter(({ given }) => given > 0), askedAt: count ? 0 : null };
}

const wordOn = (puzzle, path) => path.map((cell) => [...puzzle.letters][cell]).join("");
const isPlaceable = (puzzle, word) => Object.hasOwn(puzzle.words, word) || puzzle.unlisted.includes(tagOf(word));
const isListed = (puzzle, path) => isPlaceable(puzzle, wordOn(puzzle, path));

function isPath(path) {
  return (
    Array.isArray(path) &&
    path.length > 0 &&
    path.every((cell) => Number.isInteger(cell) && cell >= 0 && cell < CELL_COUNT)
  );
}

games.sanalouhos = {
  fresh: () => ({ paths: [], hints: 0 }),
  isBegun: (record) => Boolean(record.paths.length || record.hints || record.isSolved),
  // A word that has left the list since it was placed comes off the board.
  resumed(puzzle, record) {
    const paths = record.paths.filter((path) => isListed(puzzle, path));
    const isSolved = record.isSolved && paths.length === record.paths.length;
    return { checks: 0, ...hintsFromCount(puzzle, record.hints), ...record, paths, isSolved };
  },
  // A board that was solved and then cleared stays won.
  standing(puzzle, record) {
    const lost = record.paths.filter((path) => !isListed(puzzle, path)).map((path) => wordOn(puzzle, path));
    const isDone = covers(record.paths) && !lost.length;
    const isWon = isDone || Boolean(record.isSolved && !lost.length);
    return { lost, isDone, isWon, text: isWon ? _("Solved") : "" };
  },
  isSound(record) {
    const { paths, hints, checks = 0, hinted = [] } = record ?? {};
    const arePathsSound =
      Array.isArray(paths) && paths.every(isPath) && new Set(paths.flat()).size === paths.flat().length;
    const areCountsSound = [hints, checks].every((count) => Number.isInteger(count) && count >= 0);
    return arePathsSound && areCountsSound && Array.isArray(hinted) && hinted.every((hint) => isPath(hint?.path));
  },
  // Where words of the two cross, a whole solution wins, and otherwise mine do.
  merge(mine, theirs) {
    const [first, second] = covers(theirs.paths) && !covers(mine.paths) ? [theirs, mine] : [mine, theirs];
    return {
      ...(mine.hints >= theirs.hints ? mine : theirs),
      paths: [...first.paths, ...second.paths.filter((path) => !overlap(path, first.paths.flat()))],
      checks: Math.max(mine.checks ?? 0, theirs.checks ?? 0),
      isSolved: Boolean(mine.isSolved || theirs.isSolved),
      sawSolutions: Boolean(mine.sawSolutions || theirs.sawSolutions),
    };
  },
};

copyOldRecords("sanalouhos", (day, record) => [`${day}/${record?.letters}`, record]);

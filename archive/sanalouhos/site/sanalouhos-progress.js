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
    return { checks: 0, ...hintsFromCount(puzzle, record.hints), ...record, paths };
  },
  goal: _("Cover the board, and find half of its words or more yourself."),
  grades: BY_HELP,
  standing(puzzle, record) {
    const { paths, hints, checks, told = [], sawSolutions } = record;
    const lost = paths.filter((path) => !isListed(puzzle, path)).map((path) => wordOn(puzzle, path));
    const isDone = covers(paths) && !lost.length;
    const given = paths.filter((path) => told.includes(wordOn(puzzle, path)));
    // Earlier releases marked a win in the record, which may have been cleared since.
    const isWon = (isDone || Boolean(record.isSolved)) && !sawSolutions && 2 * given.length <= paths.length;
    return { lost, isDone, isWon, grade: gradeByHelp(isDone, isWon, hints || checks) };
  },
  isSound(record) {
    const { paths, hints, checks = 0, hinted = [], helped = [], told = [] } = record ?? {};
    const arePathsSound =
      Array.isArray(paths) && paths.every(isPath) && new Set(paths.flat()).size === paths.flat().length;
    const areCountsSound = [hints, checks].every((count) => Number.isInteger(count) && count >= 0);
    const areHintsSound = Array.isArray(hinted) && hinted.every((hint) => isPath(hint?.path));
    return arePathsSound && areCountsSound && areHintsSound && [helped, told].every(areWords);
  },
  // Where words of the two cross, a whole solution wins, and otherwise mine do.
  merge(mine, theirs) {
    const [first, second] = covers(theirs.paths) && !covers(mine.paths) ? [theirs, mine] : [mine, theirs];
    return {
      ...(mine.hints >= theirs.hints ? mine : theirs),
      paths: [...first.paths, ...second.paths.filter((path) => !overlap(path, first.paths.flat()))],
      checks: Math.max(mine.checks ?? 0, theirs.checks ?? 0),
      helped: union(mine.helped, theirs.helped),
      told: union(mine.told, theirs.told),
      isSolved: Boolean(mine.isSolved || theirs.isSolved),
      sawSolutions: Boolean(mine.sawSolutions || theirs.sawSolutions),
    };
  },
};

copyOldRecords("sanalouhos", (day, record) => [`${day}/${record?.letters}`, record]);

// A board's record is kept under its day and letters: the paths of the placed words, and what help was used.
"use strict";

const CELL_COUNT = 30;
const overlap = (one, other) => one.some((cell) => other.includes(cell));
const covers = (paths) => paths.flat().length === CELL_COUNT;

function isPath(path) {
  return Array.isArray(path) && path.length > 0 && path.every((cell) => Number.isInteger(cell) && cell >= 0 && cell < CELL_COUNT);
}

games.sanalouhos = {
  isSound(record) {
    const { paths, hints, checks = 0, hinted = [] } = record ?? {};
    const arePathsSound = Array.isArray(paths) && paths.every(isPath) && new Set(paths.flat()).size === paths.flat().length;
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
  mark(link) {
    const record = recall("sanalouhos", `${link.dataset.day}/${link.dataset.letters}`);
    if (record && (record.isSolved || covers(record.paths))) return { text: _("Solved"), isDone: true };
    return record?.paths.length || record?.hints ? { text: _("Begun") } : null;
  },
};

copyOldRecords("sanalouhos", (day, record) => [`${day}/${record?.letters}`, record]);

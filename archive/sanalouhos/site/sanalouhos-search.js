// Finishes a Sanalouhos board from any position. Sets of cells are bit masks.
"use strict";

const board = embedded("day");
const tiles = [...board.letters];
const solutionCounts = new Map(Object.entries(board.words));

const spell = (path) => path.map((cell) => tiles[cell]).join("");
const maskOf = (paths) => paths.flat().reduce((mask, cell) => mask | (1 << cell), 0);
const lowestOf = (mask) => 31 - Math.clz32(mask & -mask);
// On a themed board, the hints know only the theme's solution.
const themePaths = board.isThemed ? board.shortest : [];
const themePlaceOf = (path) =>
  themePaths.findIndex((own) => maskOf([own]) === maskOf([path]) && spell(own) === spell(path));
const EVERY_CELL = 2 ** tiles.length - 1;

// By their lowest cell: the sets of cells that a word of some solution can cover, and a path for each.
let placements = null;
const fewestByCovered = new Map([[EVERY_CELL, 0]]);

function placementsFrom(cell) {
  if (!placements) {
    const usefulPaths = ([word, count]) => (count ? [...pathsOf(word, tiles, board.sides)] : []);
    const paths = board.isThemed ? themePaths : [...solutionCounts].flatMap(usefulPaths);
    const byMask = [...new Map(paths.map((path) => [maskOf([path]), path]))].map(([mask, path]) => ({ mask, path }));
    placements = tiles.map((_tile, lowest) => byMask.filter(({ mask }) => lowestOf(mask) === lowest));
  }
  return placements[cell];
}

// The fewest words that cover the other cells, or Infinity. One of them must cover the lowest free cell.
function fewestWords(covered) {
  let fewest = fewestByCovered.get(covered);
  if (fewest !== undefined) return fewest;
  fewest = Infinity;
  for (const { mask } of placementsFrom(lowestOf(~covered))) {
    if (!(mask & covered)) fewest = Math.min(fewest, 1 + fewestWords(covered | mask));
  }
  fewestByCovered.set(covered, fewest);
  return fewest;
}

const wordsLeft = (paths) => fewestWords(maskOf(paths));
const canFinish = (paths) => wordsLeft(paths) < Infinity;
const fits = (path, paths) => !overlap(path, paths.flat()) && canFinish([...paths, path]);

// The paths of a shortest way to finish. There must be one.
function shortestFinish(covered) {
  if (covered === EVERY_CELL) return [];
  const isBest = ({ mask }) => !(mask & covered) && fewestWords(covered | mask) === fewestWords(covered) - 1;
  const { mask, path } = placementsFrom(lowestOf(~covered)).find(isBest);
  return [path, ...shortestFinish(covered | mask)];
}

// The fewest words to take back so that the rest can be finished. Later words go first.
function wordsInTheWay(paths) {
  const choices = paths.reduce((sets, path) => [...sets.map((set) => [...set, path]), ...sets], [[]]);
  choices.sort((one, other) => one.length - other.length);
  return choices.find((taken) => canFinish(paths.filter((path) => !taken.includes(path))));
}

// Cells that touch, on a flat board or in a cube. Cells are numbered layer by layer and row by row.
"use strict";

function touches(one, other, sides) {
  const isOther = one !== other;
  for (const side of [...sides].reverse()) {
    if (Math.abs((one % side) - (other % side)) > 1) return false;
    [one, other] = [Math.floor(one / side), Math.floor(other / side)];
  }
  return isOther;
}

// Some path that spells the word, or null. A tile may have two letters.
function findPath(word, tiles, sides, path = []) {
  if (!word) return path;
  for (const [cell, tile] of tiles.entries()) {
    if (!word.startsWith(tile) || path.includes(cell) || (path.length && !touches(path.at(-1), cell, sides))) continue;
    const found = findPath(word.slice(tile.length), tiles, sides, [...path, cell]);
    if (found) return found;
  }
  return null;
}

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

// Each path that spells the word. A tile may have several letters.
function* pathsOf(word, tiles, sides, path = []) {
  if (!word) return yield path;
  for (const [cell, tile] of tiles.entries()) {
    if (!word.startsWith(tile) || path.includes(cell) || (path.length && !touches(path.at(-1), cell, sides))) continue;
    yield* pathsOf(word.slice(tile.length), tiles, sides, [...path, cell]);
  }
}

// `points` are pairs of x and y.
function polyline(points, className) {
  const drawn = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  drawn.setAttribute("points", points.join(" "));
  drawn.setAttribute("class", className);
  return drawn;
}

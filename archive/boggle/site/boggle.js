// Choosing a word draws its path on the board, and says which letters lie in which layer of a cube.
"use strict";

function drawPath(layers, path, layerOf) {
  const cells = [...layers.querySelectorAll("td")];
  const frame = layers.getBoundingClientRect();
  const centres = path.map((cell) => {
    const { x, y, width, height } = cells[cell].getBoundingClientRect();
    return [x + width / 2 - frame.x, y + height / 2 - frame.y];
  });
  const steps = path.slice(1).map((cell, i) => polyline(centres.slice(i, i + 2), layerOf(cell) === layerOf(path[i]) ? "" : "jump"));
  cells.forEach((cell) => delete cell.dataset.step);
  path.forEach((cell, step) => (cells[cell].dataset.step = step + 1));
  layers.classList.add("has-path");
  layers.querySelector("svg").replaceChildren(...steps);
}

function byLayer(path, tiles, layerOf) {
  const runs = [];
  for (const cell of path) {
    if (runs.at(-1)?.layer !== layerOf(cell)) runs.push({ layer: layerOf(cell), letters: "" });
    runs.at(-1).letters += tiles[cell];
  }
  return runs.map((run) => _("{letters} (layer {layer})", run)).join(" → ");
}

for (const card of $$(".boggle")) {
  const [tiles, sides] = [JSON.parse(card.dataset.tiles), JSON.parse(card.dataset.sides)];
  const layerOf = (cell) => Math.floor(cell / (sides.at(-1) * sides.at(-2))) + 1;
  const layers = card.querySelector(".layers");
  let path = null;
  card.querySelector(".words").onclick = ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const word = button.firstChild.textContent.trim();
    [path] = pathsOf(word, tiles, sides);
    card.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    button.setAttribute("aria-pressed", true);
    const cells = _("{word}: cells {cells}", { word, cells: path.map((cell) => cell + 1).join(", ") });
    card.querySelector("[role=status]").textContent = sides.length === 3 ? byLayer(path, tiles, layerOf) : cells;
    drawPath(layers, path, layerOf);
    layers.scrollIntoView({ block: "nearest" });
  };
  addEventListener("resize", () => path && drawPath(layers, path, layerOf));
}

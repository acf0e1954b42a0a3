// Choosing a word draws its path on the board, and says which letters lie in which layer of a cube.
"use strict";

const WORDS_AT_FIRST = 60;

function drawPath(layers, path, layerOf) {
  const cells = [...layers.querySelectorAll("td")];
  const frame = layers.getBoundingClientRect();
  const centres = path.map((cell) => {
    const { x, y, width, height } = cells[cell].getBoundingClientRect();
    return [x + width / 2 - frame.x, y + height / 2 - frame.y];
  });
  const steps = path
    .slice(1)
    .map((cell, i) => polyline(centres.slice(i, i + 2), layerOf(cell) === layerOf(path[i]) ? "" : "jump"));
  for (const cell of cells) delete cell.dataset.step;
  for (const [step, cell] of path.entries()) cells[cell].dataset.step = step + 1;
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

// A cube has tens of thousands of words, so more are listed only when asked for.
function listWords(card, answers, most = WORDS_AT_FIRST) {
  const sought = inLowerCase($("input", card).value.trim(), card.dataset.tiles);
  const starting = answers.filter(([word]) => word.startsWith(sought));
  const matching = [...starting, ...answers.filter(([word]) => word.indexOf(sought) > 0)];
  const listed = matching.slice(0, most);
  const items = listed.map(([word, points]) => element("li", element("button", `${word} `, element("small", points))));
  $(".words", card).replaceChildren();
  for (const item of items) $(".words", card).append(item); // there may be too many for one call
  const counts = { shown: listed.length, total: matching.length };
  $(".count", card).textContent = listed.length < answers.length ? _("Shown: {shown} of {total}.", counts) : "";
  $(".show-all", card).hidden = listed.length === matching.length;
}

for (const card of $$(".stored")) {
  const answers = JSON.parse($("script", card).textContent);
  $("input", card).oninput = () => listWords(card, answers);
  $(".show-all", card).onclick = () => listWords(card, answers, Infinity);
  listWords(card, answers);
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
    $(".path", card).textContent = sides.length === 3 ? byLayer(path, tiles, layerOf) : cells;
    drawPath(layers, path, layerOf);
    layers.scrollIntoView({ block: "nearest" });
  };
  addEventListener("resize", () => path && drawPath(layers, path, layerOf));
}

// Playing a Sanalouhos board: the word being traced, the placed words, and keeping them.
"use strict";

const board = embedded("day");
const tiles = [...board.letters];
const solutionCounts = new Map(Object.entries(board.words));
const cells = $$("#board button");
const storageKey = `sanalouhos/${board.day}`;

const spell = (path) => path.map((cell) => tiles[cell]).join("");
const shown = (word) => inCapitals(word, board.letters);

const progress = { letters: board.letters, hints: 0, paths: [], isSolved: false };
let trace = [];

// Also when another tab has played on, or this one would write over its progress.
function resume() {
  if (recall(storageKey)?.letters === board.letters) Object.assign(progress, recall(storageKey));
  progress.paths = progress.paths.filter((path) => solutionCounts.has(spell(path)));
  trace = [];
  drawBoard();
}

const wordAt = (cell) => progress.paths.findIndex((path) => path.includes(cell));
const isCovered = () => progress.paths.flat().length === tiles.length;

function line(path, className) {
  const drawn = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  const width = board.sides[1];
  drawn.setAttribute("points", path.map((cell) => `${(cell % width) + 0.5},${Math.floor(cell / width) + 0.5}`).join(" "));
  drawn.setAttribute("class", className);
  return drawn;
}

function drawBoard(message = "") {
  cells.forEach((button, cell) => {
    const word = wordAt(cell);
    button.className = word >= 0 ? `word-${word}` : "";
    button.setAttribute("aria-pressed", trace.includes(cell));
    const remarks = [word >= 0 && `in ${spell(progress.paths[word])}`, "hinted" in button.dataset && "hinted"];
    button.setAttribute("aria-label", [button.dataset.label, ...remarks.filter(Boolean)].join(", "));
  });
  $("#board svg").replaceChildren(...progress.paths.map((path, word) => line(path, `word-${word}`)), line(trace, "traced"));
  const left = `${counted(tiles.length - progress.paths.flat().length, "cell")} left.`;
  const state = isCovered() ? `Solved with ${counted(progress.paths.length, "word")}!` : `${message} ${left}`;
  $("#state").textContent = trace.length ? shown(spell(trace)) : state;
  $("#placed").replaceChildren(...progress.paths.map(placedItem));
}

function placedItem(path, word) {
  const button = element("button", `${spell(path)} ×`);
  button.className = `word-${word}`;
  button.setAttribute("aria-label", `Take back ${spell(path)}`);
  button.onclick = () => {
    takeBack(word);
    $("#undo").focus();
  };
  return element("li", button);
}

function keep(message) {
  trace = [];
  progress.isSolved ||= isCovered();
  remember(storageKey, progress);
  drawBoard(message);
}

function place(path) {
  const crossed = progress.paths.filter((other) => other.some((cell) => path.includes(cell)));
  progress.paths = [...progress.paths.filter((other) => !crossed.includes(other)), path];
  keep(`${shown(spell(path))} is placed${crossed.map((other) => `, ${shown(spell(other))} taken back`).join("")}.`);
}

function takeBack(word) {
  const [path] = progress.paths.splice(word, 1);
  keep(path ? `${shown(spell(path))} is taken back.` : "");
}

function submit() {
  const word = spell(trace);
  if (solutionCounts.has(word)) return place(trace);
  const verdict = trace.length < board.shortestWord ? "is too short" : "is not in the word list";
  trace = [];
  drawBoard(word && `${shown(word)} ${verdict}.`);
}

// Go on to a free cell, or back to one of the word's own.
function reach(cell) {
  if (trace.includes(cell)) trace = trace.slice(0, trace.indexOf(cell) + 1);
  else if (wordAt(cell) < 0 && (!trace.length || touches(trace.at(-1), cell, board.sides))) trace.push(cell);
  drawBoard();
}

function tap(cell) {
  if (wordAt(cell) >= 0) return trace.length ? drawBoard() : takeBack(wordAt(cell));
  if (cell === trace.at(-1)) return trace.length > 1 ? submit() : stepBack();
  if (trace.length && !trace.includes(cell) && !touches(trace.at(-1), cell, board.sides)) trace = [];
  reach(cell);
}

function stepBack() {
  if (!trace.length) return takeBack(-1);
  trace.pop();
  drawBoard();
}

$("#submit").onclick = submit;
$("#undo").onclick = stepBack;
addEventListener("storage", ({ key }) => key === storageKey && resume());
addEventListener("pageshow", ({ persisted }) => persisted && resume());
resume();

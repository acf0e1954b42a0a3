// Playing a Sanalouhos board: the word being traced, the placed words, and the end.
"use strict";

const cells = $$("#board button");
const recordId = `${board.day}/${board.letters}`;

let record = { paths: [], hints: 0, checks: 0, hinted: [] };
let trace = [];
let lastSubmit = { cell: null, at: 0 };

const shown = (path) => inCapitals(spell(path), board.letters);
const placeOf = (cell) => ({ row: Math.floor(cell / board.sides[1]) + 1, column: (cell % board.sides[1]) + 1 });
const wordAt = (cell) => record.paths.findIndex((path) => path.includes(cell));
const isCovered = () => covers(record.paths);
const isWord = (path) => solutionCounts.has(spell(path)) && path.slice(1).every((cell, i) => touches(path[i], cell, board.sides));
const canFollow = (path, cell) => wordAt(cell) < 0 && !path.includes(cell) && (!path.length || touches(path.at(-1), cell, board.sides));

// A word that has left the list since it was placed comes off the board.
function resume() {
  const kept = recall("sanalouhos", recordId) ?? record;
  record = { checks: 0, ...hintsFromCount(kept.hints), ...kept, paths: kept.paths.filter(isWord) };
  trace = [];
  drawAll();
}

function keep(message) {
  record.isSolved ||= isCovered();
  remember("sanalouhos", recordId, record);
  drawAll(message);
}

function drawAll(message) {
  drawHints();
  drawBoard(message);
  $("#placed").replaceChildren(...record.paths.map(placedItem));
  $("#word").placeholder = spell(record.paths.at(-1) ?? []);
  $("#verdict").replaceChildren();
  $("#result").hidden = !isCovered();
  const hints = record.hints ? ngettext("{count} hint.", "{count} hints.", record.hints) : _("No hints.");
  const checks = record.checks && ngettext("{count} word checked.", "{count} words checked.", record.checks);
  drawResult([solvedText(), hints, checks, record.sawSolutions && _("I looked at the solutions.")], isCovered());
}

const solvedText = () => ngettext("Solved with {count} word!", "Solved with {count} words!", record.paths.length);

function line(path, className) {
  const points = path.map(placeOf).map(({ row, column }) => [column - 0.5, row - 0.5]);
  return polyline(points, className);
}

function drawBoard(message = "") {
  cells.forEach((button, cell) => {
    const word = wordAt(cell);
    const label = _("{letter}, row {row}, column {column}", { letter: tiles[cell], ...placeOf(cell) });
    const remarks = [word >= 0 && _("in {word}", { word: spell(record.paths[word]) }), "hinted" in button.dataset && _("hinted")];
    button.className = word >= 0 ? `word-${word}` : "";
    button.setAttribute("aria-pressed", trace.includes(cell));
    button.setAttribute("aria-label", [label, ...remarks.filter(Boolean)].join(", "));
  });
  $("#board svg").replaceChildren(...record.paths.map((path, word) => line(path, `word-${word}`)), line(trace, "traced"));
  const left = ngettext("{count} cell left.", "{count} cells left.", tiles.length - record.paths.flat().length);
  $("#state").textContent = trace.length ? shown(trace) : isCovered() ? solvedText() : `${message} ${left}`;
}

function placedItem(path, word) {
  const item = element(isCovered() ? "span" : "button", wordElement(spell(path)));
  item.className = `word-${word}`;
  if (!isCovered()) {
    item.append(" ×");
    item.setAttribute("aria-label", _("Take back {word}", { word: spell(path) }));
    item.onclick = () => {
      takeBack(word);
      $("#undo").focus();
    };
  }
  return element("li", item);
}

function place(path) {
  const crossed = record.paths.filter((other) => overlap(other, path));
  record.paths = [...record.paths.filter((other) => !crossed.includes(other)), path];
  trace = [];
  keep([_("{word} is placed.", { word: shown(path) }), ...crossed.map(takenBackText)].join(" "));
  if (isCovered()) $("#won").focus();
}

const takenBackText = (path) => _("{word} is taken back.", { word: shown(path) });

function takeBack(word) {
  if (isCovered()) return;
  trace = [];
  keep(record.paths.splice(word, 1).map(takenBackText).join(""));
}

function submit() {
  if (isWord(trace)) return place(trace);
  const values = { word: shown(trace) };
  const verdict = trace.length < board.shortestWord ? _("{word} is too short.", values) : _("{word} is not in the word list.", values);
  trace = [];
  drawBoard(values.word && verdict);
}

function tap(cell) {
  if (cell === lastSubmit.cell && performance.now() - lastSubmit.at < DOUBLE_TAP_MS) return;
  if (wordAt(cell) >= 0) return trace.length ? drawBoard() : takeBack(wordAt(cell));
  if (cell === trace.at(-1)) {
    if (trace.length === 1) return stepBack();
    submit();
    lastSubmit = { cell, at: performance.now() };
    return;
  }
  trace = [...tappedBefore(cell), cell];
  drawBoard();
}

// The letters already traced that a tap or a drag at this cell goes on from.
function tappedBefore(cell) {
  if (trace.includes(cell)) return trace.slice(0, trace.indexOf(cell));
  return canFollow(trace, cell) ? [...trace] : [];
}

function stepBack() {
  if (!trace.length) return takeBack(-1);
  trace.pop();
  drawBoard();
}

$("#submit").onclick = submit;
$("#undo").onclick = stepBack;
$("#again").onclick = () => {
  record.paths = [];
  keep();
  cells[0].focus();
};
$("#solutions")?.addEventListener("toggle", ({ target }) => {
  if (!target.open || isCovered()) return;
  record.sawSolutions = true;
  keep();
});
onProgressElsewhere(({ key } = {}) => (!key || key.endsWith(recordId)) && resume());
resume();

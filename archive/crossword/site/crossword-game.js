// Solving a day's crossword: the keys, the pencil, check and reveal.
"use strict";

const solving = new Play("crossword", drawAll);
const { width, solution, entries } = embedded("day");
const gridCells = $$("#grid td");
const clueButtons = $$(".clues button");
const whiteCells = [...solution.keys()].filter((cell) => solution[cell]);
const keyLetters = $$("#keys [data-letter]").map((key) => key.dataset.letter);
const cursor = new Cursor({ width, solution, entries }, (cell) => !solving.record?.letters[cell]);

const ARROWS = {
  ArrowLeft: ["across", -1],
  ArrowRight: ["across", 1],
  ArrowUp: ["down", -1],
  ArrowDown: ["down", 1],
};
const LONGEST_REBUS = 12;
const SMALLEST_CLEAR_CELL = 19;

const isOn = (button) => $(button)?.getAttribute("aria-pressed") === "true";
const setOn = (button, value) => $(button)?.setAttribute("aria-pressed", value);
const isInRebus = () => isOn("#rebus");
const setRebus = (value) => setOn("#rebus", value);
const isRight = (cell) =>
  solving.record.revealed.includes(cell) || fitsCell(solving.record.letters[cell], solution[cell]);
const nameOf = ({ number, direction }) =>
  direction === "across" ? _("{number} Across", { number }) : _("{number} Down", { number });

function write(cell, letters) {
  const { record } = solving;
  if (solving.standing.isDone || record.revealed.includes(cell)) return;
  record.letters[cell] = letters;
  record.wrong = record.wrong.filter((other) => other !== cell);
  record.pencilled = record.pencilled.filter((other) => other !== cell);
}

function keepGrid(message = "") {
  const { record } = solving;
  record.isSolved = solving.standing.isDone;
  const isFull = whiteCells.every((cell) => record.letters[cell]);
  solving.keep(message || (isFull && !record.isSolved ? _("The grid is full, but something is wrong.") : ""));
  followCursor();
}

function typeLetter(letter) {
  const { record } = solving;
  const { cell } = cursor;
  const before = record.letters[cell];
  write(cell, isInRebus() ? (before + letter).slice(0, LONGEST_REBUS) : letter);
  if (isOn("#pencil") && !record.revealed.includes(cell)) record.pencilled.push(cell);
  if (!isInRebus()) cursor.advance(Boolean(before));
  keepGrid();
}

// The time and the help that was used stay, and so do the revealed letters.
function clearGrid() {
  for (const cell of whiteCells) write(cell, "");
  cursor.enter(entries[0]);
  keepGrid();
}

function erase() {
  const { letters, revealed } = solving.record;
  if (!isInRebus() && (!letters[cursor.cell] || revealed.includes(cursor.cell))) cursor.retreat();
  write(cursor.cell, isInRebus() ? letters[cursor.cell].slice(0, -1) : "");
  keepGrid();
}

function emptyCell() {
  write(cursor.cell, "");
  keepGrid();
}

function moved(action) {
  setRebus(false);
  action();
  drawAll();
  followCursor();
}

function toggleRebus() {
  if (isInRebus()) return moved(() => cursor.advance());
  setRebus(true);
  followCursor();
}

const cellsIn = (scope) => ({ letter: [cursor.cell], word: cursor.entry.cells, grid: whiteCells })[scope];

function check(scope) {
  const { record } = solving;
  const wrong = cellsIn(scope).filter((cell) => record.letters[cell] && !isRight(cell));
  Object.assign(record, { wrong: [...new Set([...record.wrong, ...wrong])], usedCheck: true });
  const count = ngettext("{count} letter is wrong.", "{count} letters are wrong.", wrong.length);
  keepGrid(wrong.length ? count : _("Nothing there is wrong."));
}

function reveal(scope) {
  for (const cell of cellsIn(scope).filter((cell) => !isRight(cell))) {
    write(cell, solution[cell]);
    solving.record.revealed.push(cell);
  }
  keepGrid();
}

function drawAll(message = "") {
  const { entry, crossing } = cursor;
  whiteCells.forEach(drawCell);
  clueButtons.forEach((button, place) => {
    button.setAttribute("aria-current", entries[place] === entry);
    button.classList.toggle("crossing", entries[place] === crossing);
    button.classList.toggle("related", entry.related.includes(place));
    button.classList.toggle("filled", !entries[place].cells.some(cursor.isEmpty));
  });
  const head = clueButtons[entry.head];
  const name = nameOf({ ...entries[entry.head], number: $("b", head).textContent });
  const clue = wordElement("");
  clue.append(...$("span", head).cloneNode(true).childNodes);
  $("#clue").replaceChildren(element("strong", name), " ", clue);
  $("#state").textContent = message;
  $("#crossing").textContent = crossing && !message ? `${nameOf(crossing)}: ${entries[crossing.head].clue}` : "";
  drawTime();
}

// A screen reader hears a cell's label when the cell gets the focus.
function drawCell(cell) {
  const { letters, wrong, revealed, pencilled } = solving.record;
  const { entry } = cursor;
  const shown = solving.standing.isDone ? solution[cell] : letters[cell];
  const square = gridCells[cell];
  $("b", square).textContent = shown;
  square.style.setProperty("--letters", shown.length || 1);
  square.tabIndex = cell === cursor.cell ? 0 : -1;
  square.setAttribute("aria-selected", cell === cursor.cell);
  const holders = [entry, ...entry.related.map((place) => entries[place])].filter(({ cells }) => cells.includes(cell));
  const isInEntry = holders.some(({ head }) => head === entry.head);
  square.classList.toggle("in-entry", isInEntry);
  square.classList.toggle("related", holders.length > 0 && !isInEntry);
  square.classList.toggle("wrong", wrong.includes(cell));
  square.classList.toggle("revealed", revealed.includes(cell));
  square.classList.toggle("pencilled", pencilled.includes(cell));
  const place = { place: entry.cells.indexOf(cell) + 1, length: entry.cells.length };
  const label = [
    cell === cursor.cell && `${nameOf(entry)}: ${entries[entry.head].clue}. ${_("Letter {place} of {length}", place)}`,
    shown || _("empty"),
    square.matches(".circled") && _("circled"),
    square.matches(".shaded") && _("shaded"),
    pencilled.includes(cell) && _("in pencil"),
    wrong.includes(cell) && _("wrong"),
    revealed.includes(cell) && _("revealed"),
  ];
  square.setAttribute("aria-label", label.filter(Boolean).join(", "));
}

function drawTime() {
  const { seconds, revealed, usedCheck, letters } = solving.record;
  const filled = whiteCells.filter((cell) => letters[cell] && !revealed.includes(cell)).length;
  const time = { time: asClock(seconds) };
  $("#timer").textContent = time.time;
  drawResult([
    squares(filled, whiteCells.length, "🟦"),
    solving.standing.isDone ? _("Finished in {time}.", time) : _("{time} so far.", time),
    ...helpLines(
      revealed.length && ngettext("{count} letter revealed.", "{count} letters revealed.", revealed.length),
      usedCheck && _("I checked my letters."),
    ),
  ]);
}

function followCursor() {
  if (solving.standing.isDone) return;
  const square = gridCells[cursor.cell];
  if (!$("dialog[open]")) square.focus({ preventScroll: true });
  if (isEmbedded) scrollWithin($("#frame"), square);
  else keepAboveTheKeys(square);
  for (const button of $$(".clues :is([aria-current=true], .crossing)")) scrollWithin(button.closest("ul"), button);
}

// Unlike `scrollIntoView`, this never moves the page, which may be another's.
function scrollWithin(box, part) {
  const [outer, inner] = [box, part].map((one) => one.getBoundingClientRect());
  box.scrollLeft += Math.min(inner.left - outer.left, 0) || Math.max(inner.right - outer.right, 0);
  box.scrollTop += Math.min(inner.top - outer.top, 0) || Math.max(inner.bottom - outer.bottom, 0);
}

// The clue and the keys lie over the page's foot, and their height follows the clue's.
function keepAboveTheKeys(square) {
  const dock = $(".dock").getBoundingClientRect();
  const isBeside = dock.left > $("#frame").getBoundingClientRect().right - 1;
  const { style } = document.documentElement;
  style.scrollPaddingBottom = isBeside ? "" : `${dock.height}px`;
  square.scrollIntoView({ block: "nearest", inline: "nearest" });
  style.scrollPaddingBottom = ""; // or the page would jump whenever a key got the focus
}

function setZoom(value) {
  setOn("#zoom", value);
  $("#frame").classList.toggle("zoomed", value);
}

// Tab leaves the grid after the last unfinished clue, so that the keyboard can reach the rest of the page.
// Its code is asked for, as some WebKits give Shift and Tab another name.
function actionOf({ key, code, shiftKey, target }) {
  const isOnGrid = target === document.body || target.closest("#grid");
  const letter = inCapitals(key, inLowerCase(keyLetters.join(""), ""));
  const step = shiftKey ? -1 : 1;
  const isTab = key === "Tab" || code === "Tab";
  if (keyLetters.includes(letter)) return () => typeLetter(letter);
  if (key === "Backspace") return erase;
  if (key in ARROWS) return () => moved(() => cursor.arrow(ARROWS[key][0], ARROWS[key][1]));
  if (!isOnGrid) return null;
  if (key === "Delete") return emptyCell;
  if (key === " ") return () => moved(() => cursor.turn());
  if (key === "Insert" || key === "Escape" || (key === "Enter" && isInRebus())) return toggleRebus;
  if (key === "Enter" || (isTab && target !== document.body && cursor.stops(step).next))
    return () => moved(() => cursor.skip(step));
  return null;
}

addEventListener("keydown", (event) => {
  const action = isForTheGame(event) && !solving.standing.isDone && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
});

for (const cell of whiteCells) {
  gridCells[cell].onclick = () => moved(() => (cell === cursor.cell ? cursor.turn() : cursor.goTo(cell)));
}
clueButtons.forEach((button, place) => {
  button.onclick = () => moved(() => cursor.enter(entries[place]));
});
for (const key of $$("#keys [data-letter]")) key.onclick = () => typeLetter(key.dataset.letter);
$("#erase").onclick = erase;
$("#clue").onclick = () => moved(() => cursor.turn());
$("#previous").onclick = () => moved(() => cursor.skip(-1));
$("#next").onclick = () => moved(() => cursor.skip(1));
$("#rebus")?.addEventListener("click", toggleRebus);

$("#pencil").onclick = () => moved(() => setOn("#pencil", !isOn("#pencil")));
$("#zoom")?.addEventListener("click", () => moved(() => setZoom(!isOn("#zoom"))));
$("#clear").onclick = () => askFirst(_("This rubs out all your letters."), _("Clear the grid"), clearGrid);

function revealOrAsk(scope) {
  if (scope !== "grid") return reveal(scope);
  askFirst(_("This fills in the whole grid, and ends the game."), _("Reveal the grid"), () => reveal(scope));
}

for (const [name, help] of Object.entries({ check, reveal: revealOrAsk })) {
  const dialog = $(`#${name}`);
  $(`#open-${name}`).onclick = () => dialog.showModal();
  for (const button of $$("button[value]", dialog)) {
    button.onclick = () => {
      dialog.close();
      help(button.value);
    };
  }
}
for (const dialog of $$("dialog")) dialog.addEventListener("close", followCursor);

$("#puzzle").style.setProperty("--columns", width);
$("#puzzle").style.setProperty("--rows", solution.length / width);
solving.openDay();
cursor.enter(entries.find((entry) => entry.cells.some(cursor.isEmpty)) ?? entries[0]);
drawAll();
setZoom(Boolean($("#zoom")) && gridCells[0].offsetWidth < SMALLEST_CLEAR_CELL);

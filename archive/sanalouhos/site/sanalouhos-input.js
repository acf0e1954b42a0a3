// Drags, taps and keys on the Sanalouhos board.
"use strict";

let press = null;

// Only a cell's middle counts during a drag, or a diagonal would catch the cells beside it.
function cellUnder({ clientX, clientY }) {
  return cells.findIndex((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return Math.hypot(clientX - x - width / 2, clientY - y - height / 2) < 0.48 * width;
  });
}

function focusCell(cell) {
  cells.forEach((button, other) => (button.tabIndex = other === cell ? 0 : -1));
  cells[cell].focus({ preventScroll: Boolean(press) });
}

function dragTo(cell) {
  if (cell === press.path.at(-2)) press.path.pop();
  else if (canFollow(press.path, cell)) press.path.push(cell);
  trace = overlap(press.before, press.path) ? [...press.path] : [...press.before, ...press.path];
  drawBoard();
}

$("#board").onpointerdown = (event) => {
  const cell = cells.indexOf(event.target);
  if (cell < 0 || event.button || !event.isPrimary) return;
  press = { cell, isDrag: false, before: tappedBefore(cell), path: [cell] };
  $("#board").setPointerCapture(event.pointerId);
};

$("#board").onpointermove = (event) => {
  if (!press || !event.isPrimary) return;
  for (const cell of [...(event.getCoalescedEvents?.() ?? []), event].map(cellUnder)) {
    if (cell < 0 || (cell === press.cell && !press.isDrag)) continue;
    press.isDrag = true;
    if (wordAt(press.cell) < 0) dragTo(cell);
  }
};

$("#board").onpointerup = ({ isPrimary }) => {
  if (!press || !isPrimary) return;
  focusCell(press.cell);
  if (!press.isDrag) tap(press.cell);
  else if (wordAt(press.cell) < 0) {
    if (!isWord(trace) && isWord(press.path)) trace = press.path; // what came before was a stray tap
    submit();
  }
  press = null;
};
$("#board").onpointercancel = () => (press = null);

// Chromium takes a quick drag for a fling even here, and would spend the next tap on stopping it.
$("#board").addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

// After a click on a button, Enter is still for the word, and must not press that button again.
for (const button of $$(".controls button")) {
  button.addEventListener("click", ({ detail }) => detail && !isCovered() && $("#board [tabindex='0']").focus({ preventScroll: true }));
}

// A click without a pointer comes from the space bar or a screen reader.
$("#board").onclick = ({ target, detail }) => !detail && cells.includes(target) && tap(cells.indexOf(target));

$("#board").onkeydown = (event) => {
  const [cell, width] = [cells.indexOf(event.target), board.sides[1]];
  const next = cell + { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!Number.isNaN(next)) focusCell(cells[next] && touches(cell, next, board.sides) ? next : cell);
  else if (event.key === "Enter" && trace.length >= board.shortestWord) submit();
  else if (event.key === "Backspace") stepBack();
  else if (event.key === "Escape") resume();
  else return;
  event.preventDefault();
};

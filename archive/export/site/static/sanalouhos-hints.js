// A day's hints, one at a time, and "is my word in a solution?".
"use strict";

const NEXT = {
  fewest_words: "Show a hint: how many words",
  start_cell: "Show a hint: where a word starts",
  length: "Show a hint: its length",
  word: "Show the word",
};
const DOUBLE_TAP_MS = 500;
let lastHintAt = -Infinity;

function drawHints() {
  const given = board.hints.slice(0, progress.hints);
  const next = board.hints[progress.hints];
  $("#hints").replaceChildren(...given.map((hint) => element("li", hint.text)));
  const marked = given.flatMap(({ kind, value }) => (kind === "start_cell" ? [value] : []));
  marked.forEach((cell) => (cells[cell].dataset.hinted = cell === marked.at(-1) ? "latest" : ""));
  $("#next-hint").textContent = next ? NEXT[next.kind] : "No hints left";
  $("#next-hint").disabled = !next;
  drawBoard();
}

if (board.hints.length) {
  $("#next-hint").onclick = ({ timeStamp }) => {
    if (timeStamp - lastHintAt < DOUBLE_TAP_MS) return;
    lastHintAt = timeStamp;
    progress.hints += 1;
    remember(storageKey, progress);
    drawHints();
  };
  addEventListener("storage", drawHints);
  drawHints();
}

$("#ask").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#word").value.trim(), board.letters);
  const count = solutionCounts.get(word);
  if (!count) {
    const why = count === 0 ? "is on the board, but in no solution" : "is not on this board, or not in the word list";
    return $("#verdict").replaceChildren(`No: ${word} ${why}.`);
  }
  $("#verdict").replaceChildren(`Yes: ${word} is in ${counted(count, "solution")}. `);
  if (!Object.hasOwn(board.paths, word)) return; // none of its solutions is stored, and another path may not win
  const button = element("button", "Place it on the board");
  button.className = "plain";
  button.onclick = () => place(board.paths[word]);
  $("#verdict").append(button);
};

// Playing a Sanalouhos board: the word being traced, the placed words, and the end.
"use strict";

const quilt = new Play("sanalouhos", drawAll);
const isFirstTapBack = firstTaps();

const shown = (path) => inCapitals(spell(path), board.letters);
const wordAt = (cell) => quilt.record.paths.findIndex((path) => path.includes(cell));
const isCovered = () => covers(quilt.record.paths);
const isWord = (path) => isListed(board, path);
const colourOf = (word) => {
  const place = board.isThemed ? themePlaceOf(quilt.record.paths[word]) : word;
  return place < 0 ? "word-other" : `word-${place}`;
};
const themeLeft = () => themePaths.filter((_path, place) => !quilt.record.paths.map(themePlaceOf).includes(place));
const takenBackText = (path) => _("{word} is taken back.", { word: shown(path) });

const tracer = new Tracer({
  tiles,
  sides: board.sides,
  isWord,
  submit,
  choose: cellsForTyped,
  draw(message) {
    if (tracer.path.length) askAbout(tracer.path);
    drawBoard(message);
  },
  isTaken: (cell) => wordAt(cell) >= 0,
  tapTaken: (cell) => takeBack(wordAt(cell)),
  backPastStart: () => takeBack(-1),
});

function drawAll(message) {
  const { record } = quilt;
  if (tracer.path.some((cell) => wordAt(cell) >= 0)) tracer.clear();
  $("#placed").replaceChildren(...record.paths.map(placedItem), ...(isCovered() ? [] : lengthItems()));
  $("#placed").scrollLeft = $("#placed").scrollWidth;
  drawHints();
  drawBoard(message);
  const wasHinted = (path) =>
    record.hinted.some((hint) => spell(hint.path) === spell(path)) || record.helped?.includes(spell(path));
  const solved = ngettext("Solved with {count} word!", "Solved with {count} words!", record.paths.length);
  drawResult([
    record.paths.map((path) => (wasHinted(path) ? "🟨" : "🟩")).join("") + (isCovered() ? "" : "⬜"),
    isCovered() ? solved : cellsLeft(),
    board.isThemed && !themeLeft().length && _("I found the whole theme."),
    ...helpLines(
      record.hints && ngettext("{count} hint.", "{count} hints.", record.hints),
      record.checks && ngettext("{count} word checked.", "{count} words checked.", record.checks),
      record.sawSolutions && _("I looked at the answers."),
    ),
  ]);
}

const cellsLeft = () =>
  ngettext("{count} cell left.", "{count} cells left.", tiles.length - quilt.record.paths.flat().length);

// A themed board shows the lengths that are left.
const withCellsLeft = (message) => (board.isThemed && message ? message : `${message} ${cellsLeft()}`);

function drawBoard(message = "") {
  const { paths } = quilt.record;
  tracer.cells.forEach((button, cell) => {
    button.className = wordAt(cell) >= 0 ? colourOf(wordAt(cell)) : "";
  });
  const remarksOn = (cell) => [
    wordAt(cell) >= 0 && _("in {word}", { word: spell(paths[wordAt(cell)]) }),
    "hinted" in tracer.cells[cell].dataset && _("hinted"),
  ];
  tracer.drawBoard(
    remarksOn,
    paths.map((path, word) => tracer.line(path, colourOf(word))),
  );
  $("#state").textContent = tracer.text || withCellsLeft(message);
}

function lengthItems() {
  return longestFirst(themeLeft())
    .reverse()
    .map(({ length }) => {
      const item = styled("li", "length", element("span", length));
      item.setAttribute("aria-label", ngettext("{count} letter", "{count} letters", length));
      return item;
    });
}

function placedText(path) {
  const values = { word: shown(path) };
  if (themePlaceOf(path) >= 0) return _("★ {word} is a theme word!", values);
  if (themeLeft().some((own) => spell(own) === spell(path))) return _("{word}: right word, other cells.", values);
  return board.isThemed ? _("{word} is no theme word.", values) : _("{word} is placed.", values);
}

function placedItem(path, word) {
  if (isCovered()) return styled("li", colourOf(word), answerElement(spell(path)));
  const button = element("button", wordElement(spell(path)), " ×");
  button.setAttribute("aria-label", _("Take back {word}", { word: spell(path) }));
  button.onclick = () => {
    if (isFirstTapBack()) takeBack(word);
    $("#undo").focus({ preventScroll: true });
  };
  return styled("li", colourOf(word), button);
}

function place(path) {
  const { record } = quilt;
  const crossed = record.paths.filter((other) => overlap(other, path));
  record.paths = [...record.paths.filter((other) => !crossed.includes(other)), path];
  tracer.clear();
  askAbout(path);
  quilt.keep([placedText(path), ...crossed.map(takenBackText)].join(" "));
}

function takeBack(word) {
  if (isCovered()) return;
  tracer.clear();
  const taken = quilt.record.paths.splice(word, 1);
  askAbout(quilt.record.paths.at(-1) ?? []);
  quilt.keep(taken.map(takenBackText).join(""));
}

function submit(path) {
  if (isWord(path)) return place(path);
  const values = { word: shown(path) };
  askAbout(path);
  tracer.refuse(
    path.length < board.shortestWord ? _("{word} is too short.", values) : _("{word} is not in the word list.", values),
  );
}

$("#submit").onclick = () => tracer.submit();
// Quick taps may take back letter after letter, but a whole word only goes at a tap of its own.
$("#undo").onclick = () => (isFirstTapBack() || tracer.text) && tracer.stepBack();
$("#again").onclick = () => {
  quilt.record.paths = [];
  quilt.keep();
  tracer.focus(0);
};
if ($("#solutions")) {
  const question = _("If you look at the answers, this board will not count in your streak.");
  const hasSeen = () => quilt.record.sawSolutions || quilt.standing.isWon;
  guardAnswers($("#solutions"), question, hasSeen, () => {
    quilt.record.sawSolutions = true;
    quilt.keep();
  });
}
for (const answer of $$("#solutions .answer")) answer.replaceWith(answerElement(answer.textContent));

quilt.openDay();
askAbout(quilt.record.paths.at(-1) ?? []);

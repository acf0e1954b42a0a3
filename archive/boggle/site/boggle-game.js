// Playing a day's board: the words found and left, the tiles that fade, and the hint.
"use strict";

const trails = new Play("boggle", drawAll);
const board = embedded("day");
const { tiles, sides, needed, themeWords, shortestWord } = board;
const pathsByWord = new Map(needed.map((word) => [word, [...pathsOf(word, tiles, sides)]]));

const wordsLeft = () => needed.filter((word) => !trails.record.words.includes(word));
const isHinting = () => $("#hint").getAttribute("aria-pressed") === "true";
const tracer = new Tracer({ tiles, sides, isWord, submit, draw: drawBoard });

function isWord(path) {
  return isAccepted(board, tracer.spell(path));
}

function submit(path) {
  const word = tracer.spell(path);
  const values = { word: inCapitals(word, tiles.join("")) };
  if ([...word].length < shortestWord) return drawBoard(_("{word} is too short.", values));
  if (!isAccepted(board, word)) return drawBoard(_("{word} is not in the word list.", values));
  if (trails.record.words.includes(word)) return drawBoard(_("{word} is found already.", values));
  const verdict = verdictOn(word, values);
  trails.add({ words: [word], usedAnswers: trails.record.sawAnswers && !trails.standing.isDone }, verdict);
}

function verdictOn(word, values) {
  if (themeWords.includes(word)) return _("★ {word} is a theme word!", values);
  return needed.includes(word) ? _("{word} is right!", values) : _("{word} is a bonus word!", values);
}

function wordItem(word) {
  if (themeWords.includes(word)) return styled("li", "theme-word", answerElement(word), " ★");
  if (needed.includes(word)) return element("li", answerElement(word));
  return styled("li", "bonus", answerElement(word), " ", element("small", _("bonus")));
}

function drawAll(message) {
  const words = trails.record.words.filter((word) => isAccepted(board, word));
  const found = needed.length - wordsLeft().length;
  const totals = ngettext("{found} of {count} word found.", "{found} of {count} words found.", needed.length, {
    found,
  });
  const extra = words.length > found ? ngettext("{count} bonus word", "{count} bonus words", words.length - found) : "";
  $("#totals").textContent = totals;
  const themed = themeWords.length
    ? `★ ${themeWords.filter((word) => words.includes(word)).length}/${themeWords.length}`
    : "";
  $("#bonus-count").textContent = [themed, extra].filter(Boolean).join(" · ");
  $("#found").replaceChildren(...[...words].reverse().map(wordItem));
  drawLengthsLeft();
  drawBoard(message);
  drawAnswers(needed, words, wordItem);
  drawBonusWords(board.bonus);
  drawResult([squares(found, needed.length, "🟧"), totals, extra, helpUsed(trails.record)]);
}

function drawLengthsLeft() {
  const lengths = wordsLeft().map((word) => [...word].length);
  const items = [...new Set(lengths)]
    .sort((one, other) => one - other)
    .map((length) => {
      const count = lengths.filter((other) => other === length).length;
      return element(
        "li",
        element("strong", count),
        element("small", ngettext("{count} letter", "{count} letters", length)),
      );
    });
  $("#left").replaceChildren(...items);
}

function drawBoard(message = "") {
  const left = wordsLeft().map((word) => pathsByWord.get(word));
  const isSpent = (cell) => left.length > 0 && !left.some((paths) => paths.some((path) => path.includes(cell)));
  const startsAt = (cell) => (isHinting() ? left.filter((paths) => paths.some((path) => path[0] === cell)).length : 0);
  tracer.cells.forEach((button, cell) => {
    button.classList.toggle("spent", isSpent(cell));
    button.dataset.starts = startsAt(cell) || "";
  });
  tracer.drawBoard((cell) => [
    isSpent(cell) && _("no word left"),
    startsAt(cell) && ngettext("{count} word starts here", "{count} words start here", startsAt(cell)),
  ]);
  $("#state").textContent = tracer.path.length ? inCapitals(tracer.spell(), tiles.join("")) : message;
}

$("#submit").onclick = () => tracer.submit();
$("#undo").onclick = () => tracer.stepBack();
$("#hint").onclick = () => {
  $("#hint").setAttribute("aria-pressed", !isHinting());
  trails.add({ sawHints: true });
};
$("#answers").ontoggle = ({ target }) => trails.add({ sawAnswers: target.open });

trails.openDay();
openAnswersIfAsked();

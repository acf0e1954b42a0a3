// Playing a day's board: the words found and left, the tiles that fade, and the hints.
"use strict";

const ramble = new Play("boggle", drawAll);
const board = embedded("day");
const { tiles, sides, needed, themeWords, shortestWord } = board;
const pathsByWord = new Map(needed.map((word) => [word, [...pathsOf(word, tiles, sides)]]));

const wordsLeft = () => needed.filter((word) => !ramble.record.words.includes(word));
const isCounting = () => $("#count-starts").getAttribute("aria-pressed") === "true";
const lengthOf = (word) => [...word].length;
const inLetters = (count) => ngettext("{count} letter", "{count} letters", count);
const capitalsOf = (word) => inCapitals(word, tiles.join(""));
const lengthsOf = (words) => [...new Set(words.map(lengthOf))].sort((one, other) => one - other);
const tracer = new Tracer({ tiles, sides, isWord, submit, draw: drawBoard });

function isWord(path) {
  return isAccepted(board, tracer.spell(path));
}

function submit(path) {
  const word = tracer.spell(path);
  const values = { word: capitalsOf(word) };
  const fault = faultOf(word, values);
  if (fault) return tracer.refuse(fault);
  const before = ramble.standing;
  ramble.add({ words: [word] }, verdictOn(word, values));
  const { grade, isWon } = ramble.standing;
  if (grade > before.grade) greetMilestone(ramble.rules.grades[grade], isWon && !before.isWon);
}

function faultOf(word, values) {
  if (ramble.record.sawAnswers) return _("You have seen the answers, so no more words count.");
  if (lengthOf(word) < shortestWord) return _("{word} is too short.", values);
  if (!isAccepted(board, word)) return _("{word} is not in the word list.", values);
  return ramble.record.words.includes(word) ? _("{word} is found already.", values) : "";
}

function greetMilestone(rank, isGoal) {
  const greeting = isGoal ? _("{rank}: you have reached the goal!", { rank }) : `${rank}!`;
  $("#state").append(" ", element("mark", greeting));
  swell($("#totals"), 1.15);
}

function verdictOn(word, values) {
  if (themeWords.includes(word)) return _("★ {word} is a theme word!", values);
  return needed.includes(word) ? _("{word} is right!", values) : _("{word} is a bonus word!", values);
}

function wordItem(word) {
  if (ramble.record.given?.includes(word))
    return styled("li", "bonus", answerElement(word), " ", element("small", _("given")));
  if (themeWords.includes(word)) return styled("li", "theme-word", answerElement(word), " ★");
  if (needed.includes(word)) return element("li", answerElement(word));
  return styled("li", "bonus", answerElement(word), " ", element("small", _("bonus")));
}

function drawAll(message) {
  const { record } = ramble;
  const words = record.words.filter((word) => isAccepted(board, word));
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
  $("#milestones").style.setProperty("--share", ramble.standing.count / needed.length);
  $("#found").replaceChildren(...lengthsOf([...needed, ...words]).map((length) => lengthGroup(length, words)));
  $("#give-letter").disabled = !wordToBegin();
  drawLengthsLeft();
  drawBoard(message);
  drawAnswers(record, needed, wordItem);
  drawBonusWords(record, board.bonus);
  drawResult([squares(found, needed.length, "🟧"), totals, extra, ...helpUsed(record)]);
}

function helpUsed({ sawHints, sawAnswers, begun = [], given = [] }) {
  return helpLines(
    sawHints && _("I used the hints."),
    begun.length && ngettext("{count} first letter given.", "{count} first letters given.", begun.length),
    given.length && ngettext("{count} word given.", "{count} words given.", given.length),
    sawAnswers && _("I looked at the answers."),
  );
}

// The found words of one length, and the first letters that hints have given of the others.
function lengthGroup(length, words) {
  const hasIt = (word) => lengthOf(word) === length;
  const left = wordsLeft().filter(hasIt);
  const begun = left.filter(isBegunByHint).map((word) => styled("li", "bonus", withBlanks(word)));
  const rest = left.length ? _("{count} left", { count: left.length }) : "✓";
  const heading = element("p", element("strong", inLetters(length)), " ", styled("span", "quiet", rest));
  return element("div", heading, styled("ul", "words", ...words.filter(hasIt).sort().map(wordItem), ...begun));
}

const isBegunByHint = (word) => ramble.record.begun?.includes(word);
const withBlanks = (word) => capitalsOf([...word][0]) + "\u00a0_".repeat(lengthOf(word) - 1);
const shortestFirst = (words) => [...words].sort((one, other) => lengthOf(one) - lengthOf(other));
const wordToBegin = () => shortestFirst(wordsLeft()).find((word) => !isBegunByHint(word));

function giveLetter() {
  const word = wordToBegin();
  const values = { letter: capitalsOf([...word][0]), length: lengthOf(word) };
  ramble.add({ begun: [word] }, _("A word of {length} letters starts with {letter}.", values));
}

function giveWord() {
  const word = wordsLeft().find(isBegunByHint) ?? shortestFirst(wordsLeft())[0];
  ramble.add({ words: [word], given: [word] }, _("The word is {word}.", { word: capitalsOf(word) }));
}

function countStarts() {
  $("#count-starts").setAttribute("aria-pressed", !isCounting());
  ramble.add({ sawHints: true });
}

function drawLengthsLeft() {
  const left = wordsLeft();
  const items = lengthsOf(left).map((length) => {
    const count = left.filter((word) => lengthOf(word) === length).length;
    return element("li", element("strong", count), element("small", inLetters(length)));
  });
  $("#left").replaceChildren(...items);
}

function drawBoard(message = "") {
  const left = wordsLeft().map((word) => pathsByWord.get(word));
  const isSpent = (cell) => left.length > 0 && !left.some((paths) => paths.some((path) => path.includes(cell)));
  const startsAt = (cell) => (isCounting() ? left.filter((paths) => paths.some((path) => path[0] === cell)).length : 0);
  tracer.cells.forEach((button, cell) => {
    button.classList.toggle("spent", isSpent(cell));
    button.dataset.starts = startsAt(cell) || "";
  });
  tracer.drawBoard((cell) => [
    isSpent(cell) && _("no word left"),
    startsAt(cell) && ngettext("{count} word starts here", "{count} words start here", startsAt(cell)),
  ]);
  $("#state").textContent = message || tracer.text;
}

$("#submit").onclick = () => tracer.submit();
$("#undo").onclick = () => tracer.stepBack();
$("#turn").onclick = () => tracer.turn();
$("#hint").onclick = () => $("#hints").showModal();
for (const [id, hint] of Object.entries({
  "give-letter": giveLetter,
  "give-word": giveWord,
  "count-starts": countStarts,
})) {
  $(`#${id}`).onclick = () => {
    $("#hints").close();
    tracer.clear();
    hint();
  };
}
offerWordLists(ramble);

ramble.openDay();
openAnswersIfAsked();

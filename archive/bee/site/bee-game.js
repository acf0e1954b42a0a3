// Playing a Bee: the hive, the guesses, the score and the printed sheet.
"use strict";

let puzzle = null;
let record = null;

const inPoints = (count) => ngettext("{count} point", "{count} points", count);
const inWords = (count) => ngettext("{count} word", "{count} words", count);

function catchUp() {
  record = games.bee.merge(record, recall("bee", puzzle.name) ?? record);
  drawScore();
}

function keep(changes) {
  record = games.bee.merge(record, { words: [], ...changes });
  catchUp();
  remember("bee", puzzle.name, record);
}

function wordItem(answer, className = "", remark = "") {
  const item = element("li", wordElement(answer.word), " ", element("small", answer.points), answer.isPangram ? " ★" : "");
  const remarks = [answer.isPangram && _("pangram"), remark].filter(Boolean);
  if (remarks.length) item.append(Object.assign(element("span", ` (${remarks.join(", ")})`), { className: "unseen" }));
  item.className = `${className} ${answer.isPangram ? "pangram" : ""}`;
  return item;
}

function drawHive(outer) {
  const buttons = [[...puzzle.name][0], ...outer].map((letter, place) => {
    const button = element("button", inCapitals(letter, puzzle.alphabet));
    const angle = (2 * Math.PI * place) / outer.length;
    const radius = place ? 33 : 0;
    button.style.setProperty("--x", `${radius * Math.sin(angle)}%`);
    button.style.setProperty("--y", `${-radius * Math.cos(angle)}%`);
    button.style.setProperty("--width", outer.length === 6 ? "35%" : "25%");
    if (!place) button.setAttribute("aria-label", _("{letter}, the centre", { letter }));
    button.onclick = () => ($("#guess").value += letter);
    return button;
  });
  $("#hive").replaceChildren(...buttons);
}

function drawScore() {
  const { answers, score, rank, next, isDone } = standingIn(puzzle, record.words);
  const points = ngettext("{score} of {count} point", "{score} of {count} points", puzzle.points, { score });
  const words = ngettext("{found} of {count} word found.", "{found} of {count} words found.", puzzle.answers.length, { found: answers.length });
  const ahead = next ? ngettext("{count} more point for {rank}.", "{count} more points for {rank}.", next.needed - score, next) : "";
  const help = record.usedAnswers ? _("I looked at the answers.") : record.sawHints ? _("I used the hints.") : _("No hints.");
  $("#rank").textContent = rank;
  $("#score").textContent = points;
  Object.assign($("#progress"), { max: puzzle.points, value: score });
  $("#totals").textContent = `${words} ${ahead}`;
  $("#found").replaceChildren(...answers.map((answer) => wordItem(answer)));
  $("#result").hidden = !score;
  if (isDone) $("#result").open = true;
  drawResult([rank ? `${rank}: ${points}` : points, words, help], isDone);
  drawAnswers();
}

// Answers show only once asked for, so that a search of the page spoils nothing. The missed come first.
function drawAnswers() {
  const answers = $("#answers").open ? puzzle.answers : [];
  const found = answers.filter((answer) => record.words.includes(answer.word));
  const missed = answers.filter((answer) => !found.includes(answer));
  $("#answers p").textContent = ngettext("You missed {count} word, shown in a frame.", "You missed {count} words, shown in frames.", missed.length);
  $("#answers ul").replaceChildren(
    ...missed.map((answer) => wordItem(answer, "missed", _("missed"))),
    ...found.map((answer) => wordItem(answer, "found", _("found"))),
  );
}

function drawSheet() {
  if ($("#puzzle").hidden) return $("#answer-sheet").replaceChildren();
  const pangrams = ngettext("{count} pangram", "{count} pangrams", puzzle.answers.filter((answer) => answer.isPangram).length);
  const ranks = ranksOf(puzzle).slice(1).map(({ rank, needed }) => `${rank}\u00a0${needed}`);
  $("#targets").textContent = `${inWords(puzzle.answers.length)}, ${pangrams}, ${inPoints(puzzle.points)}. ${ranks.join(" · ")}`;
  const items = puzzle.answers.map(({ word, points, isPangram }) => element("li", `${word} ${points}${isPangram ? "\u00a0★" : ""}`));
  $("#answer-sheet").replaceChildren(element("h2", _("{game}: answers", { game: $("h1").textContent })), element("ul", ...items));
}

function play(loaded) {
  [puzzle, record] = [loaded, { words: [] }];
  $$("#puzzle details").forEach((details) => (details.open = false));
  $("#guess").value = $("#verdict").textContent = "";
  $("#ranks").hidden = !puzzle.ranks.length;
  $("#ranks table").replaceChildren(...tableRows([_("Rank"), _("Points")], ranksOf(puzzle).map(Object.values)));
  drawHive([...puzzle.name].slice(1));
  drawHints(puzzle);
  catchUp();
  $("#puzzle").hidden = false;
}

function judge(word) {
  const answer = puzzle.answers.find((answer) => answer.word === word);
  if (answer && record.words.includes(word)) return _("Already found.");
  if (answer) {
    keep({ words: [word], usedAnswers: record.sawAnswers });
    return `${answer.isPangram ? _("Pangram!") : ""} +${inPoints(answer.points)}`;
  }
  if ([...word].some((letter) => !puzzle.name.includes(letter))) return _("Use only the puzzle's letters.");
  if ([...word].length < puzzle.shortestWord) return _("Too short.");
  return word.includes([...puzzle.name][0]) ? _("Not in the word list.") : _("The centre letter is missing.");
}

$("#play").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#guess").value, puzzle.alphabet).replace(/\s/g, "");
  if (!word) return;
  $("#verdict").textContent = judge(word);
  $("#guess").value = "";
  if ($("#puzzle").matches(".won")) $("#won").focus();
};
$("#delete").onclick = () => ($("#guess").value = [...$("#guess").value].slice(0, -1).join(""));
$("#shuffle").onclick = () => {
  const keyed = [...puzzle.name].slice(1).map((letter) => [Math.random(), letter]);
  drawHive(keyed.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter));
};
$("#hints").ontoggle = ({ target }) => target.open && keep({ sawHints: true });
$("#answers").ontoggle = ({ target }) => (target.open ? keep({ sawAnswers: true }) : drawAnswers());
onProgressElsewhere(() => puzzle && catchUp());
addEventListener("beforeprint", drawSheet);

// A click leaves the focus off the button, or the next Enter would press it again.
$("#puzzle").addEventListener("click", ({ target, detail }) => detail && target.matches("button, summary") && document.activeElement.blur());

document.addEventListener("keydown", (event) => {
  if ($("#puzzle").hidden || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^(\p{L}|Backspace|Dead)$/u.test(event.key)) {
    $("#guess").focus();
    $("#guess").setSelectionRange($("#guess").value.length, $("#guess").value.length);
  } else if (event.key === "Enter" && !event.target.matches("a, button, summary")) {
    $("#enter").click();
  }
});

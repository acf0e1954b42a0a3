// Playing a Bee: the hive, the guesses, the score and the printed sheet.
"use strict";

const bee = new Play("bee", drawScore);
const CHEERS = [_("Yes."), _("Neat!"), _("Well spotted!"), _("Splendid!"), _("What a word!")];
const inPoints = (count) => ngettext("{count} point", "{count} points", count);

function wordItem(word) {
  const { points, isPangram, isBonus } = entryOf(bee.puzzle, word);
  const item = styled("li", isPangram ? "pangram" : "", answerElement(word), " ", element("small", points));
  if (isPangram) item.append(" ★", styled("span", "unseen", ` (${_("pangram")})`));
  if (isBonus) item.append(" ", element("small", _("bonus")));
  item.classList.toggle("bonus", Boolean(isBonus));
  return item;
}

function drawHive({ name, alphabet }, outer) {
  const buttons = [[...name][0], ...outer].map((letter, place) => {
    const button = element("button", inCapitals(letter, alphabet));
    const angle = (2 * Math.PI * place) / outer.length;
    const radius = place ? 33 : 0;
    button.style.setProperty("--x", `${radius * Math.sin(angle)}%`);
    button.style.setProperty("--y", `${-radius * Math.cos(angle)}%`);
    button.style.setProperty("--cell", outer.length === 6 ? "35%" : "25%");
    if (!place) button.setAttribute("aria-label", _("{letter}, the centre", { letter }));
    button.onclick = () => setGuess($("#guess").value + letter);
    return button;
  });
  $("#hive").replaceChildren(...buttons);
}

function setGuess(text) {
  $("#guess").value = text;
  drawGuess();
}

// The field's own text is clear, and this shows through it.
function drawGuess() {
  const { name, alphabet } = bee.puzzle;
  const letters = [...inLowerCase($("#guess").value, alphabet)];
  const classOf = (letter) => (letter === [...name][0] ? "centre" : name.includes(letter) ? "" : "stray");
  $("#typed").replaceChildren(
    ...letters.map((letter) => styled("span", classOf(letter), inCapitals(letter, alphabet))),
  );
  $("#play").style.setProperty("--letters", letters.length || 1);
  $("#verdict").replaceChildren();
}

function shuffle() {
  const keyed = [...bee.puzzle.name].slice(1).map((letter) => ({ letter, key: Math.random() }));
  const outer = keyed.sort((one, other) => one.key - other.key).map(({ letter }) => letter);
  drawHive(bee.puzzle, outer);
}

function drawScore() {
  const { puzzle, record } = bee;
  const { accepted, answers, score, reached, next } = standingIn(puzzle, record);
  const rank = reached.at(-1)?.rank ?? "";
  const found = accepted.map((entry) => entry.word);
  const outOf = ngettext("{score} of {count} point", "{score} of {count} points", puzzle.points, { score });
  const points = score > puzzle.points ? inPoints(score) : outOf;
  const words = ngettext("{found} of {count} word found.", "{found} of {count} words found.", puzzle.answers.length, {
    found: answers.length,
  });
  $("#rank").textContent = rank;
  $("#points").textContent = inPoints(score);
  $("#ahead").textContent = next ? _("{count} to {rank}", { count: next.needed - score, rank: next.rank }) : "";
  $("#rank-bar").replaceChildren(...ranksOf(puzzle).map((one, place) => rankMark(one, place, reached.length)));
  $("#score").textContent = points;
  $("#totals").textContent = words;
  $("#latest").replaceChildren(...[...found].reverse().map(wordItem));
  $("#latest").scrollLeft = 0;
  $("#found").replaceChildren(...[...found].sort().map(wordItem));
  const answerWords = puzzle.answers.map((answer) => answer.word);
  drawAnswers(record, answerWords, wordItem);
  drawBonusWords(record, puzzle.bonus);
  drawHints(puzzle, found);
  const help = helpLines(record.sawHints && _("I used the hints."), record.sawAnswers && _("I looked at the answers."));
  const bar = rank ? squares(reached.length, puzzle.ranks.length, "🟨") : squares(score, puzzle.points, "🟨");
  drawResult([bar, rank ? `${rank}: ${points}` : points, words, ...help]);
}

function rankMark({ rank, needed }, place, reachedCount) {
  const className = place + 1 === reachedCount ? "reached own" : place < reachedCount ? "reached" : "";
  return Object.assign(styled("i", className), { title: `${rank}: ${needed}` });
}

function drawSheet() {
  const { puzzle } = bee;
  $("#answer-sheet").replaceChildren();
  if (!puzzle) return;
  const pangrams = ngettext(
    "{count} pangram",
    "{count} pangrams",
    puzzle.answers.filter((answer) => answer.isPangram).length,
  );
  const ranks = ranksOf(puzzle)
    .slice(1)
    .map(({ rank, needed }) => `${rank}\u00a0${needed}`);
  $("#targets").textContent =
    `${inWords(puzzle.answers.length)}, ${pangrams}, ${inPoints(puzzle.points)}. ${ranks.join(" · ")}`;
  const isStillToPlay = bee.mark.day && !bee.record.sawAnswers && !bee.standing.isDone;
  if (!isStillToPlay) drawAnswerSheet(puzzle);
}

function drawAnswerSheet(puzzle) {
  const items = puzzle.answers.map(({ word, points, isPangram }) =>
    element("li", `${word} ${points}${isPangram ? "\u00a0★" : ""}`),
  );
  $("#answer-sheet").replaceChildren(
    element("h2", _("{game}: answers", { game: $("h1").textContent })),
    element("ul", ...items),
  );
}

function setUpHive(puzzle) {
  for (const details of $$("#puzzle details")) details.open = false;
  $("#guess").value = "";
  $("#typed").replaceChildren();
  $("#verdict").replaceChildren();
  $("#ranks").hidden = !puzzle.ranks.length;
  $("#ranks table").replaceChildren(...tableRows([_("Rank"), _("Points")], ranksOf(puzzle).map(Object.values)));
  drawHive(puzzle, [...puzzle.name].slice(1));
  $(".sides").hidden = false;
}

function faultOf(word) {
  const { puzzle, record } = bee;
  if (record.sawAnswers) return _("You have seen the answers, so no more words count.");
  if (entryOf(puzzle, word)) return record.words.includes(word) ? _("Already found.") : "";
  if ([...word].some((letter) => !puzzle.name.includes(letter))) return _("Use only the puzzle's letters.");
  if ([...word].length < puzzle.shortestWord) return _("Too short.");
  return word.includes([...puzzle.name][0]) ? _("Not in the word list.") : _("The centre letter is missing.");
}

// From 0, for a shortest word, to the last of the cheers.
const cheerLevel = (word) => Math.min(CHEERS.length - 1, [...word].length - bee.puzzle.shortestWord);

function accept(word) {
  const { points, isPangram, isBonus } = entryOf(bee.puzzle, word);
  const before = bee.standing;
  bee.add({ words: [word] });
  const { grade, reached, isWon } = standingIn(bee.puzzle, bee.record);
  const praise = [isPangram && _("Pangram!"), isBonus && _("Bonus word!")].filter(Boolean).join(" ");
  $("#verdict").textContent = `${praise || CHEERS[cheerLevel(word)]} +${inPoints(points)}`;
  swell($("#verdict"), 1.04 + 0.04 * cheerLevel(word));
  if (isPangram) celebrate();
  if (grade > before.grade) greetRank(reached.at(-1).rank, isWon && !before.isWon && bee.mark.day);
}

function greetRank(rank, isGoal) {
  const greeting = isGoal ? _("{rank}: you have reached the goal!", { rank }) : _("New rank: {rank}!", { rank });
  $("#verdict").append(" ", element("mark", greeting));
  swell($("#rank"), 1.4);
}

$("#play").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#guess").value, bee.puzzle.alphabet).replace(/\s/g, "");
  if (!word) return;
  setGuess("");
  const fault = faultOf(word);
  if (!fault) return accept(word);
  $("#verdict").textContent = fault;
  shake($("#play"));
};
$("#guess").oninput = drawGuess;
$("#delete").onclick = () => setGuess([...$("#guess").value].slice(0, -1).join(""));
$("#shuffle").onclick = shuffle;
$("#hints").ontoggle = ({ target }) => target.open && bee.add({ sawHints: true });
offerWordLists(bee);
addEventListener("beforeprint", drawSheet);

function shuffleAtSpace(event) {
  if (event.key !== " ") return;
  event.preventDefault();
  shuffle();
}

$("#guess").onkeydown = shuffleAtSpace;
document.addEventListener("keydown", (event) => {
  if (!bee.puzzle || !isForTheGame(event)) return;
  const isOnAControl = document.activeElement.matches("a, button, summary");
  if (!isOnAControl && !bee.standing.isDone) shuffleAtSpace(event);
  if (/^(\p{L}|Backspace|Dead)$/u.test(event.key)) {
    $("#guess").focus();
    $("#guess").setSelectionRange($("#guess").value.length, $("#guess").value.length);
  } else if (event.key === "Enter" && !isOnAControl) {
    $("#enter").click();
  }
});

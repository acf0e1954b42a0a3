// Playing a Bee: the hive, the guesses, the score and the printed sheet.
"use strict";

const bee = new Play("bee", drawScore);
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

function setGuess(text, verdict = "") {
  $("#guess").value = text;
  $("#verdict").textContent = verdict;
}

function drawScore() {
  const { puzzle, record } = bee;
  const { accepted, answers, score, reached, next, text: rank } = standingIn(puzzle, record);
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
  $("#found").replaceChildren(...[...found].sort().map(wordItem));
  drawAnswers(
    puzzle.answers.map((answer) => answer.word),
    found,
    wordItem,
  );
  drawBonusWords(puzzle.bonus);
  const bar = rank ? squares(reached.length, puzzle.ranks.length, "🟨") : squares(score, puzzle.points, "🟨");
  drawResult([bar, rank ? `${rank}: ${points}` : points, words, helpUsed(record)]);
}

function rankMark({ rank, needed }, place, reachedCount) {
  const className = place + 1 === reachedCount ? "reached own" : place < reachedCount ? "reached" : "";
  return Object.assign(styled("i", className), { title: `${rank}: ${needed}` });
}

function drawSheet() {
  const { puzzle } = bee;
  if (!puzzle) return $("#answer-sheet").replaceChildren();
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
  setGuess("");
  $("#ranks").hidden = !puzzle.ranks.length;
  $("#ranks table").replaceChildren(...tableRows([_("Rank"), _("Points")], ranksOf(puzzle).map(Object.values)));
  drawHive(puzzle, [...puzzle.name].slice(1));
  drawHints(puzzle);
  $(".sides").hidden = false;
}

function judge(word) {
  const { puzzle, record } = bee;
  const answer = entryOf(puzzle, word);
  if (answer && record.words.includes(word)) return _("Already found.");
  if (answer) {
    bee.add({ words: [word], usedAnswers: record.sawAnswers });
    if (answer.isPangram) celebrate();
    const praise = [answer.isPangram && _("Pangram!"), answer.isBonus && _("Bonus word!")].filter(Boolean);
    return `${praise.join(" ")} +${inPoints(answer.points)}`;
  }
  if ([...word].some((letter) => !puzzle.name.includes(letter))) return _("Use only the puzzle's letters.");
  if ([...word].length < puzzle.shortestWord) return _("Too short.");
  return word.includes([...puzzle.name][0]) ? _("Not in the word list.") : _("The centre letter is missing.");
}

$("#play").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#guess").value, bee.puzzle.alphabet).replace(/\s/g, "");
  if (word) setGuess("", judge(word));
};
$("#guess").oninput = () => $("#verdict").replaceChildren();
$("#delete").onclick = () => setGuess([...$("#guess").value].slice(0, -1).join(""));
$("#shuffle").onclick = () => {
  const keyed = [...bee.puzzle.name].slice(1).map((letter) => ({ letter, key: Math.random() }));
  drawHive(
    bee.puzzle,
    keyed.sort((one, other) => one.key - other.key).map(({ letter }) => letter),
  );
};
$("#hints").ontoggle = ({ target }) => target.open && bee.add({ sawHints: true });
$("#answers").ontoggle = ({ target }) => bee.puzzle && (target.open ? bee.add({ sawAnswers: true }) : drawScore());
addEventListener("beforeprint", drawSheet);

document.addEventListener("keydown", (event) => {
  if (!bee.puzzle || !isForTheGame(event)) return;
  if (/^(\p{L}|Backspace|Dead)$/u.test(event.key)) {
    $("#guess").focus();
    $("#guess").setSelectionRange($("#guess").value.length, $("#guess").value.length);
  } else if (event.key === "Enter" && !$(":is(a, button, summary):focus")) {
    $("#enter").click();
  }
});

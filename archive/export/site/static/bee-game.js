// Playing a Bee: the hive, the guesses and the score.
"use strict";

let puzzle = null;
let found = new Set();

// Words are kept under the puzzle's name alone. The first release kept them as bee/LIST/RULES/NAME.
function savedWords() {
  const keys = storedKeys().filter((key) => key.startsWith("bee/") && key.endsWith(`/${puzzle.name}`));
  return keys.flatMap((key) => recall(key) ?? []);
}

function wordItem(answer, marksFound) {
  const item = element("li", answer.word, " ", element("small", answer.points));
  item.classList.toggle("pangram", answer.isPangram);
  item.classList.toggle("found", marksFound && found.has(answer.word));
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
    if (!place) button.setAttribute("aria-label", `${letter}, the centre`);
    button.onclick = () => ($("#guess").value += letter);
    return button;
  });
  $("#hive").replaceChildren(...buttons);
}

function drawScore() {
  const answers = puzzle.answers.filter((answer) => found.has(answer.word));
  const score = answers.reduce((sum, answer) => sum + answer.points, 0);
  const next = puzzle.ranks.find(({ needed }) => needed > score);
  $("#rank").textContent = puzzle.ranks.findLast(({ needed }) => needed <= score)?.rank ?? "";
  $("#score").textContent = `${score} of ${counted(puzzle.points, "point")}`;
  Object.assign($("#progress"), { max: puzzle.points || 1, value: score });
  const ahead = next ? ` ${counted(next.needed - score, "more point")} for ${next.rank}.` : "";
  $("#totals").textContent = `${answers.length} of ${counted(puzzle.answers.length, "word")} found.${ahead}`;
  $("#found").replaceChildren(...answers.map((answer) => wordItem(answer, false)));
  drawAnswers();
}

// Answers show only once asked for, so that a search of the page spoils nothing.
function drawAnswers() {
  const answers = $("#answers").open ? puzzle.answers : [];
  $("#answers ul").replaceChildren(...answers.map((answer) => wordItem(answer, true)));
}

function play(loaded) {
  const ranks = loaded.ranks.map(({ rank, needed }, place) => ({ rank, needed: place ? Math.max(needed, 1) : 0 }));
  puzzle = { ...loaded, ranks };
  found = new Set(savedWords());
  $$("#puzzle details").forEach((details) => (details.open = false));
  $("#guess").value = $("#verdict").textContent = "";
  $("#ranks").hidden = !ranks.length;
  $("#ranks table").replaceChildren(...tableRows(["Rank", "Points"], ranks.map(Object.values)));
  drawHive([...puzzle.name].slice(1));
  drawHints(puzzle);
  drawScore();
  $("#puzzle").hidden = false;
}

function judge(word) {
  const answer = puzzle.answers.find((answer) => answer.word === word);
  if (answer && found.has(word)) return "Already found.";
  if (answer) {
    found = new Set([...savedWords(), ...found, word]);
    remember(`bee/${puzzle.name}`, [...found]);
    return `${answer.isPangram ? "Pangram! " : ""}+${counted(answer.points, "point")}`;
  }
  if ([...word].some((letter) => !puzzle.name.includes(letter))) return "Use only the puzzle's letters.";
  if ([...word].length < puzzle.shortestWord) return "Too short.";
  return word.includes([...puzzle.name][0]) ? "Not in the word list." : "The centre letter is missing.";
}

$("#play").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#guess").value, puzzle.alphabet).replace(/\s/g, "");
  if (!word) return;
  $("#verdict").textContent = judge(word);
  $("#guess").value = "";
  drawScore();
};
$("#delete").onclick = () => ($("#guess").value = [...$("#guess").value].slice(0, -1).join(""));
$("#shuffle").onclick = () => {
  const keyed = [...puzzle.name].slice(1).map((letter) => [Math.random(), letter]);
  drawHive(keyed.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter));
};
$("#answers").ontoggle = drawAnswers;

// A click leaves the focus off the button, or the next Enter would press it again.
$("#puzzle").addEventListener("click", ({ target, detail }) => detail && target.matches("button, summary") && document.activeElement.blur());

document.addEventListener("keydown", (event) => {
  if ($("#puzzle").hidden || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^(\p{L}|Backspace|Dead)$/u.test(event.key)) {
    $("#guess").focus();
    $("#guess").setSelectionRange($("#guess").value.length, $("#guess").value.length);
  } else if (event.key === "Enter" && !event.target.matches("a, button, summary")) {
    $("#play").requestSubmit();
  }
});

// The Bee's page: the honeycomb, the game, and the hints. The address's fragment names the puzzle.
"use strict";

const $ = (selector) => document.querySelector(selector);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let puzzle = null;
let found = new Set();

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function tableRows(heading, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  return [row("th", heading), ...rows.map((cells) => row("td", cells))];
}

function wordItem(answer, marksFound) {
  const item = element("li", answer.word, " ", element("small", answer.points));
  item.classList.toggle("pangram", answer.isPangram);
  item.classList.toggle("found", marksFound && found.has(answer.word));
  return item;
}

// Storage may be switched off or full, and then the game only lasts until a reload.
const storageKey = () => `bee/${settings.game}/${puzzle.name}`;

function savedWords() {
  try {
    return new Set(JSON.parse(localStorage.getItem(storageKey())));
  } catch {
    return new Set();
  }
}

function saveWord(word) {
  found = new Set([...savedWords(), ...found, word]);
  try {
    localStorage.setItem(storageKey(), JSON.stringify([...found]));
  } catch {
    $("#notice").textContent = "This browser does not let the page keep your words.";
  }
}

function drawHive(outer) {
  const buttons = [puzzle.letters[0], ...outer].map((letter, place) => {
    const button = element("button", letter.toUpperCase());
    const angle = (2 * Math.PI * place) / outer.length;
    const radius = place ? 33 : 0;
    button.style.setProperty("--x", `${radius * Math.sin(angle)}%`);
    button.style.setProperty("--y", `${-radius * Math.cos(angle)}%`);
    button.style.setProperty("--width", outer.length === 6 ? "35%" : "25%");
    if (!place) button.ariaLabel = `${letter}, the centre`;
    button.onclick = () => ($("#guess").value += letter);
    return button;
  });
  $("#hive").replaceChildren(...buttons);
}

function drawScore() {
  const answers = puzzle.answers.filter((answer) => found.has(answer.word));
  const score = pointsOf(answers);
  const next = puzzle.ranks.find(({ needed }) => needed > score);
  $("#rank").textContent = puzzle.ranks.findLast(({ needed }) => needed <= score)?.rank ?? "";
  $("#score").textContent = `${score} of ${counted(puzzle.points, "point")}`;
  Object.assign($("#progress"), { max: puzzle.points || 1, value: score });
  const ahead = next ? ` ${next.needed - score} more for ${next.rank}.` : "";
  $("#totals").textContent = `${answers.length} of ${counted(puzzle.answers.length, "word")} found.${ahead}`;
  $("#found").replaceChildren(...answers.map((answer) => wordItem(answer, false)));
  drawAnswers();
}

// Answers enter the page only once asked for, so that a search of it spoils nothing.
function drawAnswers() {
  const answers = $("#answers").open ? puzzle.answers : [];
  $("#answers ul").replaceChildren(...answers.map((answer) => wordItem(answer, true)));
}

function drawHints() {
  const words = puzzle.answers.map((answer) => [...answer.word]);
  const distinct = (values) => [...new Set(values)];
  const count = (start, length) =>
    words.filter((word) => word.join("").startsWith(start) && (!length || word.length === length)).length;
  const lengths = distinct(words.map((word) => word.length)).sort((a, b) => a - b);
  const firsts = distinct(words.map((word) => word[0]));
  const pangrams = puzzle.answers.filter((answer) => answer.isPangram);
  const perfect = pangrams.filter((answer) => [...answer.word].length === settings.size);
  const bingo = firsts.length === settings.size ? " BINGO: every letter starts a word." : "";
  $("#hints p").textContent = `${counted(pangrams.length, "pangram")}, ${perfect.length} perfect.${bingo}`;
  const rows = [...firsts, ""].map((first) => [
    first.toUpperCase() || "Total",
    ...lengths.map((length) => count(first, length) || "–"),
    count(first),
  ]);
  $("#hints table").replaceChildren(...tableRows(["", ...lengths, "Total"], rows));
  const starts = distinct(words.map((word) => word[0] + word[1]));
  $("#hints ul").replaceChildren(...starts.map((start) => element("li", `${start.toUpperCase()} ${count(start)}`)));
}

function drawPuzzle() {
  document.querySelectorAll("#puzzle details").forEach((details) => (details.open = false));
  $("#letters").value = puzzle.name;
  $("#guess").value = $("#verdict").textContent = "";
  $("#notice").textContent = puzzle.isValid ? "" : "These letters make no valid puzzle here, but you can play their words.";
  $("#ranks").hidden = !puzzle.ranks.length;
  $("#ranks table").replaceChildren(...tableRows(["Rank", "Points"], puzzle.ranks.map(Object.values)));
  drawHive(puzzle.letters.slice(1));
  drawHints();
  drawScore();
  $("#puzzle").hidden = false;
}

function judge(word) {
  const answer = puzzle.answers.find((answer) => answer.word === word);
  if (answer && found.has(word)) return "Already found.";
  if (answer) {
    saveWord(word);
    return `${answer.isPangram ? "Pangram! " : ""}+${counted(answer.points, "point")}`;
  }
  if ([...word].some((letter) => !puzzle.letters.includes(letter))) return "Use only the puzzle's letters.";
  if ([...word].length < settings.shortestWord) return "Too short.";
  return word.includes(puzzle.letters[0]) ? "Not in the word list." : "The centre letter is missing.";
}

async function telling(action) {
  try {
    await action();
  } catch (error) {
    $("#notice").textContent = error.message;
  }
}

async function openFromAddress() {
  const fragment = location.hash;
  $("#puzzle").hidden = true;
  if (fragment.length < 2) return;
  const loaded = await loadPuzzle(puzzleName(decodeURIComponent(fragment.slice(1))));
  if (fragment !== location.hash) return; // another puzzle was asked for meanwhile
  puzzle = loaded;
  found = savedWords();
  drawPuzzle();
}

function goTo(name) {
  const fragment = `#${encodeURIComponent(name)}`;
  if (fragment === location.hash) return openFromAddress();
  location.hash = fragment;
}

$("#lookup").onsubmit = (event) => {
  event.preventDefault();
  telling(() => goTo(puzzleName($("#letters").value)));
};
$("#suggest")?.addEventListener("click", () =>
  telling(async () => {
    const names = await loadFile("suggestions");
    await goTo(names[Math.floor(Math.random() * names.length)]);
  }),
);
$("#play").onsubmit = (event) => {
  event.preventDefault();
  $("#verdict").textContent = judge(cleanLetters($("#guess").value));
  $("#guess").value = "";
  drawScore();
};
$("#delete").onclick = () => ($("#guess").value = [...$("#guess").value].slice(0, -1).join(""));
$("#shuffle").onclick = () => {
  const keyed = puzzle.letters.slice(1).map((letter) => [Math.random(), letter]);
  drawHive(keyed.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter));
};
$("#answers").ontoggle = drawAnswers;
window.onhashchange = () => telling(openFromAddress);
telling(openFromAddress);

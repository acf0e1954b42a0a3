// Hints that go on from the player's own position, and "is my word in a solution?".
//
// The record's `hinted` has the words that hints have pointed to: each one's path, and how many of its three
// hints were given. `askedAt` has the cells that were covered at the last hint.
"use strict";

const HINTS_A_WORD = 3;
let lastHintAt = -Infinity;

// The first records held only a count. Their hints went through the first shortest solution.
function hintsFromCount(count) {
  const hinted = longestFirst(board.shortest).map((path, i) => ({ path, given: Math.min(HINTS_A_WORD, count - 1 - HINTS_A_WORD * i) }));
  return { hinted: hinted.filter(({ given }) => given > 0), askedAt: count ? 0 : null };
}

// Those that still lead somewhere. In a dead end they stay, or their going would be a hint that nobody asked for.
function standingHints() {
  const free = record.hinted.filter(({ path }) => isWord(path) && !overlap(path, record.paths.flat()));
  if (!free.length || !canFinish(record.paths)) return free;
  return free.reduce((kept, hint) => (fits(hint.path, withHinted(kept)) ? [...kept, hint] : kept), []);
}

const withHinted = (hinted) => [...record.paths, ...hinted.map(({ path }) => path)];
const wasAskedHere = () => record.askedAt === maskOf(record.paths);

function positionHint() {
  if (!canFinish(record.paths)) {
    const words = wordsInTheWay(record.paths).map(shown);
    return ngettext("No solution goes on from here. Take back {words}.", "No solution goes on from here. Take back these: {words}.", words.length, { words: words.join(", ") });
  }
  const count = wordsLeft(record.paths);
  if (!record.paths.length) return ngettext("The shortest solution has {count} word.", "The shortest solution has {count} words.", count);
  return ngettext("You are on the right track. It takes {count} more word.", "You are on the right track. It takes {count} more words.", count);
}

function wordHints({ path, given }) {
  return [
    _("A word starts at the {letter} in row {row}, column {column}.", { letter: shown([path[0]]), ...placeOf(path[0]) }),
    ngettext("It has {count} letter.", "It has {count} letters.", path.length),
    _("It is {word}.", { word: shown(path) }),
  ].slice(0, given);
}

function drawHints() {
  if (!board.shortest.length) return;
  const isDeadEnd = wasAskedHere() && !canFinish(record.paths);
  const hinted = isDeadEnd ? [] : standingHints();
  const texts = [...hinted.map((hint) => wordHints(hint).join(" ")).reverse(), ...(wasAskedHere() ? [positionHint()] : [])];
  if (texts.join("") !== $("#hints").textContent) $("#hints").replaceChildren(...texts.map((text) => element("li", text)));
  cells.forEach((button) => delete button.dataset.hinted);
  hinted.forEach((hint) => (cells[hint.path[0]].dataset.hinted = hint === hinted.at(-1) ? "latest" : ""));
  const given = hinted.at(-1)?.given ?? HINTS_A_WORD;
  const isAllTold = given >= HINTS_A_WORD && maskOf(withHinted(hinted)) === EVERY_CELL;
  const label = { 1: _("Show a hint: its length"), 2: _("Show the word") }[given] ?? _("Show a hint");
  $("#next-hint").textContent = isAllTold ? _("No hints left") : label;
  $("#next-hint").disabled = isAllTold || isDeadEnd;
}

// The first hint, and any in a dead end, tells only of the position.
function giveHint() {
  if (record.hints && canFinish(record.paths)) {
    record.hinted = standingHints();
    const latest = record.hinted.at(-1);
    if (latest?.given < HINTS_A_WORD) latest.given += 1;
    else record.hinted.push({ path: longestFirst(shortestFinish(maskOf(withHinted(record.hinted))))[0], given: 1 });
  }
  record.hints += 1;
  record.askedAt = maskOf(record.paths);
  keep();
}

// A verdict, and cells on which the word does lead to a solution, if it is not there yet.
function judge(word) {
  const count = solutionCounts.get(word);
  const values = { word: inCapitals(word, board.letters) };
  if (count === undefined) return [_("No: {word} is not on this board, or not in the word list.", values)];
  if (!count) return [_("No: {word} is on the board, but in no solution.", values)];
  const isIt = (path) => spell(path) === word;
  const [placed, others] = [record.paths.filter(isIt), record.paths.filter((path) => !isIt(path))];
  const paths = [...pathsOf(word, tiles, board.sides)];
  const fitting = paths.find((path) => fits(path, others));
  const right = fitting ?? paths.find((path) => canFinish([path]));
  const own = isIt(trace) ? [trace] : placed;
  if (own.length && !canFinish(own)) return [_("No: {word} is in a solution, but not on these cells.", values), right];
  if (own.length ? !canFinish([...others, ...own]) : !fitting) {
    return [_("{word} is in a solution, but not together with your other words.", values), own.length ? fitting : right];
  }
  if (own.length) return [_("Yes: {word} is right on these cells.", values)];
  return [ngettext("Yes: {word} is in {count} solution.", "Yes: {word} is in {count} solutions.", count, values), fitting];
}

$("#next-hint").onclick = () => {
  if (performance.now() - lastHintAt < DOUBLE_TAP_MS) return;
  lastHintAt = performance.now();
  giveHint();
};

// With nothing typed, it judges the word that was placed last.
$("#ask").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#word").value.trim(), board.letters) || $("#word").placeholder;
  if (!word) return $("#word").focus();
  const [verdict, path] = judge(word);
  record.checks += 1;
  keep();
  $("#verdict").replaceChildren(verdict, " ");
  if (!path) return;
  const button = Object.assign(element("button", _("Place it on the right cells")), { type: "button", className: "plain" });
  button.onclick = () => {
    record.paths = record.paths.filter((other) => spell(other) !== word);
    place(path);
  };
  $("#verdict").append(button);
};

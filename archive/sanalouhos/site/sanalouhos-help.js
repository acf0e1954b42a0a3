// Hints that go on from the player's own position, and "is my word in a solution?".
//
// The record's `hinted` has the words that hints have pointed to: each one's path, and how many of its three
// hints were given. `helped` has all such words so far, and `told` those that were spelt out.
// `askedAt` has the cells that were covered at the last hint.
"use strict";

const isFirstTapOnHint = firstTaps();

// Those that still lead somewhere. In a dead end they stay, or their going would be a hint that nobody asked for.
function standingHints() {
  const { hinted, paths } = quilt.record;
  const free = hinted.filter(({ path }) => isWord(path) && !overlap(path, paths.flat()));
  if (!free.length || !canFinish(paths)) return free;
  return free.reduce((kept, hint) => (fits(hint.path, withHinted(kept)) ? kept.concat(hint) : kept), []);
}

const withHinted = (hinted) => [...quilt.record.paths, ...hinted.map(({ path }) => path)];
const wordsOf = (hinted) => hinted.map(({ path }) => spell(path));
const wasAskedHere = () => quilt.record.askedAt === maskOf(quilt.record.paths);

// The cells on which a word in the way would lead on, if it alone is in the way.
function otherCells() {
  const { paths } = quilt.record;
  for (const placed of [...paths].reverse()) {
    const others = paths.filter((path) => path !== placed);
    const better = [...pathsOf(spell(placed), tiles, board.sides)].find((path) => fits(path, others));
    if (better) return better;
  }
  return null;
}

function positionHint() {
  const { paths } = quilt.record;
  if (canFinish(paths)) {
    const count = wordsLeft(paths);
    if (!paths.length) return ngettext("It takes {count} word.", "It takes {count} words at least.", count);
    return ngettext(
      "You are on the right track. It takes {count} more word.",
      "You are on the right track. It takes {count} more words.",
      count,
    );
  }
  const better = otherCells();
  if (better)
    return _("{word}: right word, other cells. Take it back, and trace it on the marked cells.", {
      word: shown(better),
    });
  const words = wordsInTheWay(paths).map(shown);
  if (board.isThemed) return _("To find the theme's words, take back {words}.", { words: words.join(", ") });
  return ngettext(
    "No solution goes on from here. Take back {words}.",
    "No solution goes on from here. Take back these: {words}.",
    words.length,
    { words: words.join(", ") },
  );
}

function wordHints({ path, given }) {
  return [
    _("A word starts at the {letter} in row {row}, column {column}.", {
      letter: shown([path[0]]),
      ...tracer.placeOf(path[0]),
    }),
    ngettext("It has {count} letter.", "It has {count} letters.", path.length),
    _("It is {word}, on the marked cells.", { word: shown(path) }),
  ].slice(0, given);
}

function markCells(hinted) {
  for (const button of tracer.cells) delete button.dataset.hinted;
  for (const hint of hinted) {
    for (const cell of hint.given < HINTS_A_WORD ? hint.path.slice(0, 1) : hint.path) {
      tracer.cells[cell].dataset.hinted = hint === hinted.at(-1) ? "latest" : "";
    }
  }
}

function drawHints() {
  if (!board.shortest.length) return;
  const isDeadEnd = wasAskedHere() && !canFinish(quilt.record.paths);
  const hinted = isDeadEnd ? [] : standingHints();
  const texts = [
    ...hinted.map((hint) => wordHints(hint).join(" ")).reverse(),
    ...(wasAskedHere() && (isDeadEnd || !board.isThemed) ? [positionHint()] : []),
  ];
  if (texts.join("") !== $("#hints").textContent)
    $("#hints").replaceChildren(...texts.map((text) => element("li", text)));
  markCells(isDeadEnd && otherCells() ? quilt.record.hinted.slice(-1) : hinted);
  const given = hinted.at(-1)?.given ?? HINTS_A_WORD;
  const isAllTold = given >= HINTS_A_WORD && maskOf(withHinted(hinted)) === EVERY_CELL;
  const label = { 1: _("Hint: length"), 2: _("Hint: word") }[given] ?? _("Hint");
  $("#next-hint").textContent = isAllTold ? _("No hints left") : label;
  $("#next-hint").disabled = isAllTold || isDeadEnd;
}

// The first hint, and any in a dead end, tells of the position.
function giveHint() {
  const { record } = quilt;
  if (!canFinish(record.paths)) {
    const path = otherCells();
    if (path) record.hinted = [{ path, given: HINTS_A_WORD }];
  } else if (record.hints || board.isThemed) {
    record.hinted = standingHints();
    const latest = record.hinted.at(-1);
    if (latest?.given < HINTS_A_WORD) latest.given += 1;
    else record.hinted.push({ path: longestFirst(shortestFinish(maskOf(withHinted(record.hinted))))[0], given: 1 });
    record.told = union(record.told, wordsOf(record.hinted.filter(({ given }) => given === HINTS_A_WORD)));
  }
  record.helped = union(record.helped, wordsOf(record.hinted));
  record.hints += 1;
  record.askedAt = maskOf(record.paths);
  quilt.keep();
  $("#hints li")?.scrollIntoView({ block: "nearest" });
}

// Typing names no cells. So the letters go where a hint points, or else where the word leads to a solution.
function cellsForTyped(paths) {
  const { hinted, paths: placed } = quilt.record;
  const isHinted = (path) => hinted.some((hint) => path.every((cell, step) => hint.path[step] === cell));
  return paths.find(isHinted) ?? paths.find((path) => isWord(path) && fits(path, placed));
}

// A verdict, and cells on which the word does lead to a solution, if it is not there yet.
function judge(word) {
  const values = { word: inCapitals(word, board.letters) };
  if (!isPlaceable(board, word)) return [_("No: {word} is not on this board, or not in the word list.", values)];
  if (board.isThemed) return judgeByTheme(word, values);
  if (![...pathsOf(word, tiles, board.sides)].some((path) => canFinish([path]))) {
    return [_("No: {word} is on the board, but in no solution.", values)];
  }
  const isIt = (path) => spell(path) === word;
  const [placed, others] = [quilt.record.paths.filter(isIt), quilt.record.paths.filter((path) => !isIt(path))];
  const paths = [...pathsOf(word, tiles, board.sides)];
  const fitting = paths.find((path) => fits(path, others));
  const right = fitting ?? paths.find((path) => canFinish([path]));
  const own = isIt(tracer.path) ? [tracer.path] : placed;
  if (own.length && !canFinish(own)) return [_("No: {word} is in a solution, but not on these cells.", values), right];
  if (own.length ? !canFinish([...others, ...own]) : !fitting) {
    return [
      _("{word} is in a solution, but not together with your other words.", values),
      own.length ? fitting : right,
    ];
  }
  if (own.length) return [_("Yes: {word} is right on these cells.", values)];
  if (!board.tellsItsCount) return [_("Yes: {word} is in a solution.", values), fitting];
  const count = solutionCounts.get(word) ?? 1;
  return [
    ngettext("Yes: {word} is in {count} solution.", "Yes: {word} is in {count} solutions.", count, values),
    fitting,
  ];
}

function judgeByTheme(word, values) {
  const path = themePaths.find((own) => spell(own) === word);
  if (!path) return [_("No: {word} may be placed, but is not one of this board's theme words.", values)];
  const isPlaced = quilt.record.paths.map(themePlaceOf).includes(themePaths.indexOf(path));
  return [_("Yes: {word} is a theme word.", values), isPlaced ? null : path];
}

// With nothing typed, the check judges the word that was traced last.
function askAbout(path) {
  Object.assign($("#word"), { placeholder: spell(path), value: "" });
  $("#verdict").replaceChildren();
}

$("#next-hint").onclick = () => isFirstTapOnHint() && giveHint();

$("#ask").onsubmit = (event) => {
  event.preventDefault();
  const word = inLowerCase($("#word").value.trim(), board.letters) || $("#word").placeholder;
  if (!word) return $("#word").focus();
  const [verdict, path] = judge(word);
  quilt.record.checks += 1;
  quilt.keep();
  $("#verdict").replaceChildren(verdict, " ");
  if (path) $("#verdict").append(placingButton(word, path));
  $("#verdict").scrollIntoView({ block: "nearest" });
};

function placingButton(word, path) {
  const button = Object.assign(styled("button", "plain small", _("Place it on the right cells")), { type: "button" });
  button.onclick = () => {
    quilt.record.paths = quilt.record.paths.filter((other) => spell(other) !== word);
    place(path);
    $("#board").scrollIntoView({ block: "nearest" });
  };
  return button;
}

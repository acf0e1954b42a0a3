// A *result* is the best that a player has earned on a day. It only ever rises, whatever becomes of the puzzle.
"use strict";

/**
 * @typedef {object} Result
 * @property {number} [grade]
 * @property {number} [count]
 * @property {number} [total]
 * @property {string} [earnedOn] The date on which the three above were reached.
 * @property {boolean} [isDone] Nothing more can be earned.
 * @property {boolean} [isWon]
 * @property {string} [wonOn] The date on which the goal was reached.
 * @property {number} [seconds]
 * @property {string} [before] The last day before it that could be played then.
 * @property {boolean} [isEarlier] It was begun while any play counted in a streak.
 * @property {string} [state] The state of the puzzle and of the record that it has last taken in.
 */

// The grades of a game that is solved or not.
const BY_HELP = [_("Begun"), _("Much help"), _("Some help"), _("No help")];
const gradeByHelp = (isDone, isWon, hadHelp) => (isWon ? (hadHelp ? 2 : 3) : Number(isDone));

const resultsPrefix = (game) => `${prefixOf("result")}${game}/`;
const isTable = (value) => value?.constructor === Object;
const isDate = (text) => typeof text === "string" && /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) >= 0;

function isResult(value) {
  if (!isTable(value)) return false;
  const { grade = 0, count = 0, total = 0, seconds = 0, earnedOn, wonOn, before } = value;
  const areCountsSound = [grade, count, total, seconds].every((number) => Number.isInteger(number) && number >= 0);
  return areCountsSound && [earnedOn, wonOn, before].filter(Boolean).every(isDate);
}

/** @returns {Result | undefined} */
function resultOn(game, day) {
  const result = readStored(resultsPrefix(game) + day);
  return isResult(result) ? result : undefined;
}

/** @returns {Record<string, Result>} */
function resultsOf(game) {
  const days = keysAfter(resultsPrefix(game)).filter(isDate).sort();
  return Object.fromEntries(days.map((day) => [day, resultOn(game, day)]).filter(([, result]) => result));
}

function outranks({ grade = -1, count = 0 }, other) {
  const otherGrade = other.grade ?? -1;
  return grade === otherGrade ? count > (other.count ?? 0) : grade > otherGrade;
}

const least = (one, other) => (one === undefined || other < one ? other : one);

function addResult(game, day, more) {
  const stored = resultOn(game, day) ?? {};
  const { grade, count, total, earnedOn } = outranks(more, stored) ? more : stored;
  return writeStored(resultsPrefix(game) + day, {
    grade,
    count,
    total,
    earnedOn,
    isDone: stored.isDone || more.isDone || undefined,
    isWon: stored.isWon || more.isWon || undefined,
    isEarlier: stored.isEarlier || more.isEarlier || undefined,
    wonOn: least(stored.wonOn, more.wonOn),
    seconds: least(stored.seconds, more.seconds),
    before: least(stored.before, more.before),
    state: more.state,
  });
}

const stateOf = (version, record) => `${version} ${tagOf(JSON.stringify(record))}`;

/** `mark` has the puzzle's `day`, `before`, `zone` and `version`. */
function earn(game, mark, puzzle, record) {
  if (!games[game].isBegun(record)) return;
  const standing = games[game].standing(puzzle, record);
  const today = dateIn(mark.zone);
  const dates = { earnedOn: today, wonOn: standing.isWon ? today : undefined, before: mark.before };
  const isDone = standing.isDone || record.sawAnswers;
  addResult(game, mark.day, { ...standing, ...dates, isDone, state: stateOf(mark.version, record) });
}

// A record may be ahead of its result: it is from a file or an earlier release, or its puzzle has got easier.
async function settle(game, { days, zone }) {
  const earlier = earlierDays(game, days);
  const marks = [];
  let before = "";
  for (const [day, mark] of Object.entries(days)) {
    if (earlier.has(day) && !resultOn(game, day)?.isEarlier) addResult(game, day, earlierResult(game, day, before));
    marks.push({ ...mark, day, before, zone });
    if (!mark.flaw) before = day;
  }
  await Promise.all(marks.map((mark) => settleDay(game, mark)));
}

async function settleDay(game, mark) {
  const record = mark.version && recall(game, mark.id);
  if (!record || !games[game].isBegun(record)) return;
  if (resultOn(game, mark.day)?.state === stateOf(mark.version, record)) return;
  const puzzle = await puzzleOf(game, mark).catch(() => null);
  if (puzzle) earn(game, mark, puzzle, record);
}

async function puzzleOf(game, { day, version }) {
  const html = await (await fetch(new URL(`${game}/${day}.html?${version}`, siteRoot))).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  return $("#puzzle", page).dataset.version === version ? embedded("day", page) : null;
}

function labelOf(game, result) {
  return games[game].label?.(result) ?? (result.isWon ? _("Solved") : result.isDone ? _("Done") : _("Begun"));
}

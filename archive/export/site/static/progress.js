// A player's progress, in the browser's storage. That may be switched off, full or damaged.
// A *record* is the progress in one puzzle.
"use strict";

/**
 * How far a record has come in a puzzle as that is now.
 * @typedef {object} Standing
 * @property {number} grade A place among the game's `grades`.
 * @property {boolean} isDone Nothing is left to do.
 * @property {boolean} isWon The game's goal is reached.
 * @property {number} [count] The words found, in a game that counts them.
 * @property {number} [total]
 * @property {number} [seconds] The time of a finished game, if it may count among the best.
 * @property {string[]} [lost] Words of the player's that the puzzle no longer accepts.
 */

/**
 * What the shell must know of a game's records.
 * @typedef {object} Game
 * @property {() => any} fresh
 * @property {(record: any) => boolean} isSound Whether a value from the storage or from a file can be used.
 * @property {(record: any) => boolean} isBegun
 * @property {(mine: any, theirs: any) => any} merge One record with the progress of both.
 * @property {(puzzle: any, record: any) => Standing} standing
 * @property {string} goal What a player must do for a day to count in a streak.
 * @property {string[]} grades How well a day can go, from the least to the best.
 * @property {(result: Result) => string | undefined} [label] A few letters for a calendar, in place of the usual.
 * @property {(puzzle: any, record: any) => any} [resumed] A stored record, made fit for the puzzle.
 * @property {(puzzle: any, record: any) => any} [carried] The record of a puzzle that this one only corrects.
 */

/** @type {Record<string, Game>} */
const games = {};

const union = (one = [], other = []) => [...new Set([...one, ...other])];
const areWords = (words) => Array.isArray(words) && words.every((word) => typeof word === "string");

// The records of a game in which the player collects words. Hints have told the first letter of those in `begun`,
// and the whole of those in `given`.
const FOUND_WORDS = {
  fresh: () => ({ words: [] }),
  isBegun: (record) => record.words.length > 0,
  isSound: (record) => [record?.words, record?.begun ?? [], record?.given ?? []].every(areWords),
  merge: (mine, theirs) => ({
    words: union(mine.words, theirs.words),
    begun: union(mine.begun, theirs.begun),
    given: union(mine.given, theirs.given),
    sawHints: Boolean(mine.sawHints || theirs.sawHints),
    sawAnswers: Boolean(mine.sawAnswers || theirs.sawAnswers),
  }),
};

// Sites on one origin share the storage, so each key starts with the site's path.
const prefixOf = (game) => `${siteRoot.pathname}#${game}/`;

function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function writeStored(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function keysAfter(prefix) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
  } catch {
    return [];
  }
}

function recall(game, id) {
  const record = readStored(prefixOf(game) + id);
  return games[game].isSound(record) ? record : undefined;
}

function recordsOf(game) {
  const entries = keysAfter(prefixOf(game)).map((id) => [id, recall(game, id)]);
  return Object.fromEntries(entries.filter(([, record]) => record));
}

function remember(game, id, record) {
  const isKept = writeStored(prefixOf(game) + id, record);
  if (!isKept) tell(_("This browser does not let the page keep your progress."));
  return isKept;
}

// Another tab may have played on, also while the browser kept this page in its history.
function onProgressElsewhere(action) {
  addEventListener("storage", action);
  addEventListener("pageshow", ({ persisted }) => persisted && action({}));
}

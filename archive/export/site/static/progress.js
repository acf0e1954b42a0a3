// A player's progress, in the browser's storage. That may be switched off, full or damaged.
// A *record* is the progress in one puzzle.
"use strict";

/**
 * How far a record has come in a puzzle as that is now.
 * @typedef {object} Standing
 * @property {boolean} isDone Nothing is left to do.
 * @property {boolean} [isWon] The game's goal is reached, if that comes before the end.
 * @property {string} [text] For a calendar, in place of "Begun" or "Solved".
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
 * @property {(puzzle: any, record: any) => any} [resumed] A stored record, made fit for the puzzle.
 * @property {string} [goal] What the statistics call a win, if not "Solved".
 */

/** @type {Record<string, Game>} */
const games = {};

// The records of a game in which the player collects words.
const FOUND_WORDS = {
  fresh: () => ({ words: [] }),
  isBegun: (record) => record.words.length > 0,
  isSound: (record) => Array.isArray(record?.words) && record.words.every((word) => typeof word === "string"),
  merge: (mine, theirs) => ({
    words: [...new Set([...mine.words, ...theirs.words])],
    sawHints: Boolean(mine.sawHints || theirs.sawHints),
    sawAnswers: Boolean(mine.sawAnswers || theirs.sawAnswers),
    usedAnswers: Boolean(mine.usedAnswers || theirs.usedAnswers),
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

function remember(game, id, record) {
  const isKept = writeStored(prefixOf(game) + id, record);
  if (!isKept) $("#notice").textContent = _("This browser does not let the page keep your progress.");
  return isKept;
}

// The first sites kept their records under keys that name no site. Those are copied once, and left for any other
// site on the origin. `convert` takes a key and its value, and gives the id and the record.
function copyOldRecords(game, convert) {
  const done = prefixOf("copied") + game;
  const keys = readStored(done) ? [] : keysAfter(`${game}/`);
  const records = new Map();
  for (const key of keys) {
    const [id, record] = convert(key, readStored(`${game}/${key}`));
    if (recall(game, id) || !games[game].isSound(record)) continue;
    records.set(id, records.has(id) ? games[game].merge(records.get(id), record) : record);
  }
  if (keys.length && [...records].every(([id, record]) => writeStored(prefixOf(game) + id, record)))
    writeStored(done, true);
}

// Another tab may have played on, also while the browser kept this page in its history.
function onProgressElsewhere(action) {
  addEventListener("storage", action);
  addEventListener("pageshow", ({ persisted }) => persisted && action({}));
}

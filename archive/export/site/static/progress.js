// A player's progress, in the browser's storage. That may be switched off, full or damaged.
//
// A *record* is the progress in one puzzle. A game that keeps records adds itself to `games`, with:
//   isSound(record)           whether a value from the storage or from a file can be used
//   merge(mine, theirs)       one record with the progress of both
//   fromReleased(key, value)  [id, record] for what an earlier release stored under the game's own folder name
//   mark(link)                for a day's link: { text, isDone }, or nothing if the day is not begun
"use strict";

const games = {};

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

// The released keys name no site. They are only read, since another site may need them too.
function releasedRecords(game) {
  const { fromReleased, isSound, merge } = games[game];
  const records = new Map();
  for (const key of keysAfter(`${game}/`)) {
    const [id, record] = fromReleased(key, readStored(`${game}/${key}`));
    if (isSound(record)) records.set(id, records.has(id) ? merge(records.get(id), record) : record);
  }
  return records;
}

function recall(game, id) {
  const own = readStored(prefixOf(game) + id);
  return games[game].isSound(own) ? own : (games[game].released ??= releasedRecords(game)).get(id);
}

function remember(game, id, record) {
  const isKept = writeStored(prefixOf(game) + id, record);
  if (!isKept) $("#notice").textContent = _("This browser does not let the page keep your progress.");
  return isKept;
}

// Another tab may have played on, also while the browser kept this page in its history.
function onProgressElsewhere(action) {
  addEventListener("storage", action);
  addEventListener("pageshow", ({ persisted }) => persisted && action());
}

// What earlier releases stored, which is kept whole.
"use strict";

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

// The ids of the puzzles that were begun before results were stored. Each counted in a streak then, and still does.
function earlierIds(game) {
  const key = prefixOf("earlier") + game;
  const stored = readStored(key);
  if (areWords(stored)) return stored;
  const ids = begunIds(game, recordsOf(game));
  writeStored(key, ids);
  return ids;
}

const begunIds = (game, records) => Object.keys(records).filter((id) => games[game].isBegun(records[id]));
const addEarlierIds = (game, ids) => writeStored(prefixOf("earlier") + game, union(earlierIds(game), ids));

// Those releases noted how each begun day stood when a calendar last showed it.
const notesPrefix = (game) => `${prefixOf("standing")}${game}/`;

// A day may have got another puzzle since. Then its note tells of it, or the date that most ids begin with.
function earlierDays(game, days) {
  const ids = new Set(earlierIds(game));
  const unchanged = Object.keys(days).filter((day) => ids.has(days[day].id));
  const dated = [...ids].map((id) => id.split("/")[0]);
  return new Set([...unchanged, ...dated, ...keysAfter(notesPrefix(game))]);
}

function earlierResult(game, day, before) {
  const noted = readStored(notesPrefix(game) + day);
  return { isEarlier: true, before, isDone: Boolean(noted?.isDone), isWon: Boolean(noted?.isWon) };
}

// Saves all progress to a file, and merges such a file into this browser's.
"use strict";

const FILE_FORMAT = 1;
const MOST_MEGABYTES = 10;
const isTable = (value) => value?.constructor === Object;

function recordsOf(game) {
  return Object.fromEntries(
    keysAfter(prefixOf(game))
      .map((id) => [id, recall(game, id)])
      .filter(([, record]) => record),
  );
}

// Each game, id and record of a file, or null if any is damaged. Games that this site lacks are passed over.
function entriesOf(saved) {
  if (saved?.format !== FILE_FORMAT || !isTable(saved.games) || !Object.values(saved.games).every(isTable)) return null;
  const entries = Object.keys(games).flatMap((game) =>
    Object.entries(saved.games[game] ?? {}).map((entry) => [game, ...entry]),
  );
  return entries.every(([game, , record]) => games[game].isSound(record)) ? entries : null;
}

async function mergeFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    return _("This file is over {size} MB, so it is not saved progress. Nothing has changed.", {
      size: MOST_MEGABYTES,
    });
  const entries = entriesOf(
    await file
      .text()
      .then(JSON.parse)
      .catch(() => null),
  );
  if (!entries) return _("This file is damaged, or is not saved progress. Nothing has changed.");
  for (const [game, id, theirs] of entries) {
    const mine = recall(game, id);
    if (!remember(game, id, mine ? games[game].merge(mine, theirs) : theirs)) return $("#notice").textContent;
  }
  return ngettext("{count} game was read from the file.", "{count} games were read from the file.", entries.length);
}

$("#save").onclick = () => {
  const saved = {
    format: FILE_FORMAT,
    games: Object.fromEntries(Object.keys(games).map((game) => [game, recordsOf(game)])),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved)], { type: "application/json" }));
  Object.assign(element("a"), { href, download: `${_("progress")}.json` }).click();
  const count = Object.values(saved.games).flatMap(Object.keys).length;
  $("#notice").textContent = ngettext("The file holds {count} game.", "The file holds {count} games.", count);
};

$("#open").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  if (target.files.length) $("#notice").textContent = await mergeFile(target.files[0]);
  target.value = "";
};

// Saves all progress to a file, and merges such a file into this browser's.
"use strict";

const FILE_FORMAT = 1;
const MOST_MEGABYTES = 10;
const byGame = (read) => Object.fromEntries(Object.keys(games).map((game) => [game, read(game)]));

// What a file holds of a game, or null if that is damaged. A file of an earlier release has only records.
function partOf(saved, game) {
  const records = saved.games[game] ?? {};
  if (!isTable(records) || !Object.values(records).every(games[game].isSound)) return null;
  const results = saved.results?.[game] ?? {};
  const earlier = saved.results ? (saved.earlier?.[game] ?? []) : begunIds(game, records);
  const isSound = isTable(results) && Object.keys(results).every(isDate) && Object.values(results).every(isResult);
  return isSound && areWords(earlier) ? { game, records, results, earlier } : null;
}

// Games that this site lacks are passed over.
function partsOf(saved) {
  if (saved?.format !== FILE_FORMAT || !isTable(saved.games)) return null;
  const parts = Object.keys(games).map((game) => partOf(saved, game));
  return parts.every(Boolean) ? parts : null;
}

// False if the browser did not keep it all.
function mergePart({ game, records, results, earlier }) {
  const mergeRecord = ([id, theirs]) => {
    const mine = recall(game, id);
    return remember(game, id, mine ? games[game].merge(mine, theirs) : theirs);
  };
  return (
    addEarlierIds(game, earlier) &&
    Object.entries(results).every(([day, result]) => addResult(game, day, result)) &&
    Object.entries(records).every(mergeRecord)
  );
}

async function mergeFile(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    return _("This file is over {size} MB, so it is not saved progress. Nothing has changed.", {
      size: MOST_MEGABYTES,
    });
  const saved = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const parts = partsOf(saved);
  if (!parts) return _("This file is damaged, or is not saved progress. Nothing has changed.");
  if (!parts.every(mergePart)) return _("This browser does not let the page keep your progress.");
  const count = parts.flatMap(({ records }) => Object.keys(records)).length;
  return ngettext("{count} game was read from the file.", "{count} games were read from the file.", count);
}

$("#save").onclick = () => {
  const saved = {
    format: FILE_FORMAT,
    games: byGame(recordsOf),
    results: byGame(resultsOf),
    earlier: byGame(earlierIds),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(saved)], { type: "application/json" }));
  Object.assign(element("a"), { href, download: `${_("progress")}.json` }).click();
  const count = Object.values(saved.games).flatMap(Object.keys).length;
  tell(ngettext("The file holds {count} game.", "The file holds {count} games.", count));
};

$("#open").onclick = () => $("#file").click();
$("#file").onchange = async ({ target }) => {
  if (target.files.length) tell(await mergeFile(target.files[0]));
  target.value = "";
};

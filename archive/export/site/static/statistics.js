// How far the player has come on each day, and what that adds up to. All is worked out from the records.
"use strict";

// A standing needs the day's puzzle. So its page is read, once for each state of the record and of the day.
async function standingOn(game, day, { id, version }) {
  const record = recall(game, id);
  if (!record || !games[game].isBegun(record)) return null;
  const key = `${prefixOf("standing")}${game}/${day}`;
  const state = `${version} ${checksumOf(JSON.stringify(record))} ${document.documentElement.lang}`;
  if (readStored(key)?.state === state) return readStored(key);
  try {
    const { text, isDone, isWon = isDone } = games[game].standing(await puzzleOf(game, day, version), record);
    const standing = { state, text, isDone, isWon };
    writeStored(key, standing);
    return standing;
  } catch {
    return {};
  }
}

async function puzzleOf(game, day, version) {
  if (location.protocol === "file:") throw new Error("a file cannot be fetched");
  const html = await (await fetch(new URL(`${game}/${day}.html?${version}`, siteRoot))).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  if ($("#puzzle", page).dataset.version !== version) throw new Error("the day has changed");
  return embedded("day", page);
}

const checksumOf = (text) => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);

// A streak is the puzzles played in a row. The latest one does not break it, as there is still time.
async function statisticsOf(game, days) {
  const standings = await Promise.all(Object.entries(days).map(([day, mark]) => standingOn(game, day, mark)));
  const runs = [0];
  for (const standing of standings.at(-1) ? standings : standings.slice(0, -1)) {
    runs.push(standing ? runs.at(-1) + 1 : 0);
  }
  return {
    played: standings.filter(Boolean).length,
    won: standings.filter((standing) => standing?.isWon).length,
    streak: runs.at(-1),
    longestStreak: Math.max(...runs),
  };
}

function drawStatistics(list, game, { played, won, streak, longestStreak }) {
  const figures = [
    [_("Played"), played],
    [games[game].goal ?? _("Solved"), won],
    [_("Streak"), streak],
    [_("Longest streak"), longestStreak],
  ];
  list.replaceChildren(...figures.map(([name, count]) => element("div", element("dt", name), element("dd", count))));
}

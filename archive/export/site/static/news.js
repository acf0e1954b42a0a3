// What a day's page tells of the site: a newer day, a changed puzzle, and when the next one comes.
"use strict";

const QUARTER_HOUR_MS = 15 * 60_000; // every zone's midnight falls on one

const seenKey = (game) => `${prefixOf("seen")}${game}/${$("#puzzle").dataset.day}`;
const lastSeen = (game) => readStored(seenKey(game)) ?? { id: $("#puzzle").dataset.id };

// The page remembers each day as the player last saw it. What it says of a change stays until the player closes it.
function tellOfChange(game, puzzle) {
  const { id, version } = $("#puzzle").dataset;
  const seen = lastSeen(game);
  const notice = (seen.version !== version && changeSince(seen, game, puzzle)) || seen.notice;
  writeStored(seenKey(game), { id, version, notice });
  tell(notice ?? "");
}

function closeNotice(game) {
  tell("");
  if ($("#puzzle").dataset.day) writeStored(seenKey(game), { ...lastSeen(game), notice: undefined });
}

function changeSince(seen, game, puzzle) {
  const record = recall(game, seen.id);
  if (!record || !games[game].isBegun(record)) return "";
  if (seen.id !== $("#puzzle").dataset.id) {
    if (games[game].carried?.(puzzle, record)) return _("The editor has corrected this puzzle. Your letters are kept.");
    return _("The editor has replaced the puzzle that you played on this day.");
  }
  const { lost = [] } = games[game].standing(puzzle, record);
  if (lost.length) return _("The editor no longer accepts: {words}.", { words: lost.join(", ") });
  return seen.version ? _("The editor has changed this puzzle since you played it.") : "";
}

// Whoever asks for today's puzzle gets it. Only a game that is under way in an open page is left alone.
async function lookForNews(game, isUnderWay) {
  const site = await daysOf(game);
  if (!site) return;
  const { day, version, latest } = $("#puzzle").dataset;
  const newest = Object.keys(site.days).at(-1);
  if (newest > day && latest !== undefined) {
    const address = `${newest}.html${location.search}`;
    if (isForToday() && !isUnderWay) return reloadOnce(site.stamp) || location.replace(address);
    history.replaceState(null, "", `${day}.html${location.search}`);
    $("#new-day a").href = address;
    $("#new-day").hidden = false;
  }
  const now = site.days[day];
  if (!now || (now.version && now.version !== version)) reloadOnce(site.stamp);
}

const isForToday = () => /\/today(\.html)?$/.test(location.pathname);

function offerYesterday(game) {
  const link = $("#yesterday a");
  const result = link && resultOn(game, link.dataset.day);
  if (!result || result.isWon || result.isDone) return;
  link.search = location.search;
  $("#yesterday").hidden = false;
}

function timeOfNextPuzzle(zone, newest) {
  const now = Date.now();
  if (newest < dateIn(zone, now)) return _("The next puzzle is on its way.");
  let midnight = now - (now % QUARTER_HOUR_MS);
  while (dateIn(zone, midnight) === dateIn(zone, now)) midnight += QUARTER_HOUR_MS;
  const minutes = Math.ceil((midnight - now) / 60_000);
  return _("The next puzzle comes in {hours} h {minutes} min.", {
    hours: Math.floor(minutes / 60),
    minutes: minutes % 60,
  });
}

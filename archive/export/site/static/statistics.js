// What a player's results add up to.
"use strict";

const countsInStreak = (day, { isEarlier, wonOn }) => isEarlier || wonOn <= dayAfter(day);

// Each result names the day that it follows. So a streak outlives its pages, and a day added later cuts none.
function streaksOf(results, { days, zone }) {
  const counted = Object.keys(results).filter((day) => countsInStreak(day, results[day]));
  const runs = [0];
  let followed = counted.at(-1);
  for (const day of [...counted].reverse()) {
    if (day < followed) runs.push(0);
    runs[runs.length - 1] += 1;
    followed = least(followed, results[day].before);
  }
  const next = Object.keys(days).find((day) => day > counted.at(-1) && !days[day].flaw);
  const isTooLate = next && dayAfter(next) < dateIn(zone);
  return { streak: isTooLate ? 0 : runs[0], longestStreak: Math.max(...runs) };
}

async function statisticsOf(game, site) {
  await settle(game, site);
  const byDay = resultsOf(game);
  const results = Object.values(byDay);
  return {
    played: results.length,
    won: results.filter((result) => result.isWon).length,
    spread: games[game].grades.map((_name, grade) => results.filter((result) => result.grade === grade).length),
    times: results.flatMap((result) => result.seconds ?? []),
    ...streaksOf(byDay, site),
  };
}

const goalOf = (game) => _("The goal: {goal} Do it on the day or the next, and your streak grows.", games[game]);

function drawStatistics(part, game, { played, won, streak, longestStreak, spread, times }) {
  const figures = [
    [_("Played"), played],
    [_("Goals reached"), won],
    [_("Streak"), streak],
    [_("Longest streak"), longestStreak],
    ...timeFigures(times),
  ];
  const items = figures.map(([name, figure]) => element("div", element("dt", name), element("dd", figure)));
  part.replaceChildren(element("dl", ...items), styled("p", "quiet", goalOf(game)));
  if (played) part.append(spreadTable(games[game].grades, spread));
}

function timeFigures(times) {
  if (!times.length) return [];
  const mean = times.reduce((sum, seconds) => sum + seconds) / times.length;
  return [
    [_("Best time"), asClock(Math.min(...times))],
    [_("Mean time"), asClock(Math.round(mean))],
  ];
}

function spreadTable(names, counts) {
  const rows = counts.map((count, grade) => {
    const bar = element("i");
    bar.style.width = `${(100 * count) / Math.max(...counts, 1)}%`;
    const name = Object.assign(element("th", names[grade]), { scope: "row" });
    return element("tr", name, element("td", count), element("td", bar));
  });
  return styled("table", "spread", styled("caption", "unseen", _("Days by result")), ...rows.reverse());
}

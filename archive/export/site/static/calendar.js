// Home and the calendars: rings today, and marks how far the player has come on each day.
"use strict";

async function markDay(link) {
  const { game, day } = link.dataset;
  const today = new Intl.DateTimeFormat("sv").format(); // Swedish writes the year first
  link.setAttribute("aria-current", day === today ? "date" : "false");
  const standing = await standingOn(game, day, link.dataset);
  link.className = standing ? (standing.isWon ? "solved" : "begun") : "";
  $("small", link).textContent = standing ? standing.text || (standing.isDone ? _("Solved") : _("Begun")) : "";
}

async function renewSection(section) {
  const game = section.dataset.daysOf;
  if (!games[game]) return;
  await Promise.all($$("a[data-game]", section).map(markDay));
  const site = await daysOf(game);
  if (!site || (site.stamp !== section.dataset.stamp && reloadOnce(site.stamp))) return;
  const statistics = await statisticsOf(game, site.days);
  for (const list of $$(".statistics", section)) drawStatistics(list, game, statistics);
  for (const line of $$(".streak", section)) {
    line.textContent = statistics.streak > 1 ? _("Streak: {count}", { count: statistics.streak }) : "";
  }
}

const renewSections = () => $$("[data-days-of]").forEach(renewSection);
onProgressElsewhere(({ key }) => key?.includes("#standing/") || renewSections());
nowAndOnReturn(renewSections);

// Home and the calendars: rings today, and marks how far the player has come on each day.
"use strict";

function markDays(section) {
  const { daysOf: game, zone } = section.dataset;
  const today = dateIn(zone);
  for (const link of $$("a[data-game]", section)) {
    const result = resultOn(game, link.dataset.day);
    link.setAttribute("aria-current", link.dataset.day === today ? "date" : "false");
    link.className = result ? (result.isWon ? "solved" : "begun") : "";
    $("small", link).textContent = result ? labelOf(game, result) : "";
  }
  for (const button of $$(".play [data-day]", section)) {
    const result = resultOn(game, button.dataset.day);
    $("span", button).textContent = !result ? _("Play") : result.isDone ? _("Open") : _("Continue");
  }
}

async function renewSection(section) {
  const game = section.dataset.daysOf;
  if (!games[game]) return;
  markDays(section);
  const site = await daysOf(game);
  if (!site || (site.stamp !== section.dataset.stamp && reloadOnce(site.stamp))) return;
  const statistics = await statisticsOf(game, site);
  markDays(section);
  for (const part of $$(".statistics", section)) drawStatistics(part, game, statistics);
  for (const line of $$(".streak", section)) {
    line.textContent = statistics.streak > 1 ? _("Streak: {count}", { count: statistics.streak }) : "";
  }
}

const renewSections = () => $$("[data-days-of]").forEach(renewSection);
onProgressElsewhere(renewSections);
nowAndOnReturn(renewSections);

// On an iPhone's home screen, a site starts without what the browser has stored.
if ("standalone" in navigator && navigator.standalone && $("#bring-progress")) {
  $("#bring-progress").hidden = Object.keys(games).some((game) => keysAfter(prefixOf(game)).length);
}

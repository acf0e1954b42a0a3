// Rings today, and marks how far the player has come on each day.
"use strict";

async function markDays() {
  const today = new Intl.DateTimeFormat("sv").format(); // Swedish writes the year first
  for (const link of $$("a[data-game]")) {
    link.setAttribute("aria-current", link.dataset.day === today ? "date" : "false");
    const mark = await games[link.dataset.game]?.mark(link);
    link.className = mark ? (mark.isDone ? "solved" : "begun") : "";
    link.querySelector("small").textContent = mark?.text ?? "";
  }
}

onProgressElsewhere(markDays);
markDays();

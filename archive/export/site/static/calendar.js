// Rings today, and marks how far the player has come on each day.
"use strict";

const dayLinks = new Map($$("a[data-game]").map((link) => [link, link.getAttribute("aria-label")]));

async function markDays() {
  const today = new Intl.DateTimeFormat("sv").format(); // Swedish writes 2024-05-11
  for (const [link, label] of dayLinks) {
    link.setAttribute("aria-current", link.dataset.day === today ? "date" : "false");
    const mark = await games[link.dataset.game]?.mark(link);
    link.className = mark ? (mark.isDone ? "solved" : "begun") : "";
    link.querySelector("small").textContent = mark?.text ?? "";
    link.setAttribute("aria-label", mark ? `${label}, ${mark.text}` : label);
  }
}

onProgressElsewhere(markDays);
markDays();

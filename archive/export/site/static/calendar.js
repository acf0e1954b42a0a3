// Marks today, and the days that this browser has solved.
"use strict";

const zone = $(".months").dataset.zone || undefined;
const today = new Intl.DateTimeFormat("sv", { timeZone: zone }).format();
$(`[data-day="${today}"]`)?.setAttribute("aria-current", "date");

// Also on coming back to the page, which a browser may have kept as it was.
window.onpageshow = () => {
  for (const link of $$("a[data-letters]:not(.solved)")) {
    const kept = recall(`sanalouhos/${link.parentElement.dataset.day}`);
    if (kept?.isSolved && kept.letters === link.dataset.letters) {
      link.classList.add("solved");
      link.setAttribute("aria-label", `${link.getAttribute("aria-label")}, solved`);
    }
  }
};

// The timer runs only while the player can see the grid or its clues.
"use strict";

const SECONDS_BETWEEN_SAVES = 5;

let isPuzzleOnScreen = false;
new IntersectionObserver((changes) => {
  isPuzzleOnScreen = changes.at(-1).isIntersecting;
}).observe($("#puzzle"));

const isTimerResting = () =>
  document.hidden || !isPuzzleOnScreen || solving.standing.isDone || $("#how[open], #standing[open], #paused[open]");

let hasUnsavedTime = false;

function saveTime() {
  if (hasUnsavedTime) solving.save();
  hasUnsavedTime = false;
}

setInterval(() => {
  if (isTimerResting()) return saveTime();
  solving.record.seconds += 1;
  hasUnsavedTime = true;
  drawTime();
  if (solving.record.seconds % SECONDS_BETWEEN_SAVES === 0) saveTime();
}, 1000);
document.addEventListener("visibilitychange", saveTime);
addEventListener("pagehide", saveTime);
$("#pause").onclick = () => $("#paused").showModal();

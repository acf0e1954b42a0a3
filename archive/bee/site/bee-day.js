// A day's page holds its own puzzle, with the answers as they were published.
"use strict";

play(embedded("day"));
if (location.hash === "#answers") {
  $("#answers").open = true;
  drawAnswers();
  $("#answers").scrollIntoView();
}

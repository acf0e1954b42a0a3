// A day's page holds its own puzzle, with the answers as they were published.
"use strict";

setUpHive(embedded("day"));
bee.openDay();
openAnswersIfAsked();

// A Bee's record is kept under the puzzle's letters: the words found, and what help was used.
"use strict";

// No rank but the first is had without a word.
const ranksOf = (puzzle) =>
  puzzle.ranks.map(({ rank, needed }, place) => ({ rank: _(rank), needed: place ? Math.max(needed, 1) : 0 }));

// Genius, the rank before the last, is the day's goal. Without ranks, the goal is every word.
function standingIn(puzzle, { words }) {
  const answers = puzzle.answers.filter((answer) => words.includes(answer.word));
  const score = answers.reduce((sum, answer) => sum + answer.points, 0);
  const ranks = ranksOf(puzzle);
  const reached = ranks.filter(({ needed }) => needed <= score);
  return {
    answers,
    score,
    reached,
    next: ranks[reached.length],
    text: reached.at(-1)?.rank ?? "",
    isDone: answers.length === puzzle.answers.length,
    isWon: score >= (ranks.at(-2)?.needed ?? puzzle.points),
    lost: words.filter((word) => !answers.some((answer) => answer.word === word)),
  };
}

games.bee = { ...FOUND_WORDS, goal: _("Genius"), standing: standingIn };

copyOldRecords("bee", (key, words) => [key.split("/").pop(), { words }]); // NAME, or LIST/RULES/NAME

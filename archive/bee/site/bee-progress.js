// A Bee's record is kept under the puzzle's letters: the words found, and what help was used.
"use strict";

// A day has ranks of our own. Only a puzzle that is looked up names its ranks, which are the real game's.
const OWN_RANKS = [
  _("Seed"),
  _("Sprout"),
  _("Shoot"),
  _("Leaf"),
  _("Stem"),
  _("Bud"),
  _("Flower"),
  _("Bunch"),
  _("Garden"),
  _("Eden"),
];
const GOAL_RANK = 6;

// No rank but the first is had without a word.
function ranksOf(puzzle) {
  return puzzle.ranks.map(({ rank, needed }, place) => ({
    rank: rank ? _(rank) : OWN_RANKS[place],
    needed: place ? Math.max(needed, 1) : 0,
  }));
}

// An answer or a bonus word, with its points. A refused word has none.
function entryOf(puzzle, word) {
  const answer = puzzle.answers.find((one) => one.word === word);
  const points = puzzle.bonusPoints[tagOf(word)];
  const fits = word.includes([...puzzle.name][0]) && [...word].every((letter) => puzzle.name.includes(letter));
  if (answer || !points || !fits) return answer;
  return { word, points, isPangram: new Set(word).size === [...puzzle.name].length, isBonus: true };
}

// Without ranks, the goal is every word.
function standingIn(puzzle, { words }) {
  const accepted = words.map((word) => entryOf(puzzle, word)).filter(Boolean);
  const answers = accepted.filter((entry) => !entry.isBonus);
  const score = accepted.reduce((sum, entry) => sum + entry.points, 0);
  const ranks = ranksOf(puzzle);
  const reached = ranks.filter(({ needed }) => needed <= score);
  return {
    accepted,
    answers,
    score,
    reached,
    next: ranks[reached.length],
    grade: reached.length - 1,
    isDone: answers.length === puzzle.answers.length,
    isWon: score >= (ranks[GOAL_RANK]?.needed ?? puzzle.points),
    lost: words.filter((word) => !entryOf(puzzle, word)),
  };
}

games.bee = {
  ...FOUND_WORDS,
  goal: _("Reach the rank {rank}.", { rank: OWN_RANKS[GOAL_RANK] }),
  grades: OWN_RANKS,
  label: ({ grade }) => OWN_RANKS[grade],
  standing: standingIn,
};

copyOldRecords("bee", (key, words) => [key.split("/").pop(), { words }]); // NAME, or LIST/RULES/NAME

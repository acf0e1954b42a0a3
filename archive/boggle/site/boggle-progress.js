// A board's record has the words found, needed or bonus, and what help was used.
"use strict";

const isAccepted = ({ needed, bonus, unlisted }, word) =>
  needed.includes(word) || bonus.includes(word) || unlisted.includes(tagOf(word));

// The shares of the needed words at which a day gets its next grade.
const MILESTONES = [0, 0.25, 0.5, 0.75, 1];
const GOAL_MILESTONE = 1;

games.boggle = {
  ...FOUND_WORDS,
  goal: _("Find a quarter of the words yourself."),
  grades: [_("Begun"), _("A quarter"), _("Half"), _("Three quarters"), _("Every word")],
  label: ({ count, total }) => (count < total ? `${count}/${total}` : undefined),
  // A word that a hint has given fills its place, but earns nothing.
  standing(puzzle, { words, given = [] }) {
    const found = puzzle.needed.filter((word) => words.includes(word));
    const count = found.filter((word) => !given.includes(word)).length;
    const total = puzzle.needed.length;
    const grade = MILESTONES.filter((share) => count >= share * total).length - 1;
    return {
      grade,
      count,
      total,
      isDone: found.length === total,
      isWon: grade >= GOAL_MILESTONE,
      lost: words.filter((word) => !isAccepted(puzzle, word)),
    };
  },
};

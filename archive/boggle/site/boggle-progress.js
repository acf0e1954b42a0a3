// A board's record has the words found, needed or bonus, and what help was used.
"use strict";

const isAccepted = ({ needed, bonus, unlisted }, word) =>
  needed.includes(word) || bonus.includes(word) || unlisted.includes(tagOf(word));

games.boggle = {
  ...FOUND_WORDS,
  standing(puzzle, { words }) {
    const { needed } = puzzle;
    const count = needed.filter((word) => words.includes(word)).length;
    return {
      text: count < needed.length ? `${count}/${needed.length}` : "",
      isDone: count === needed.length,
      lost: words.filter((word) => !isAccepted(puzzle, word)),
    };
  },
};

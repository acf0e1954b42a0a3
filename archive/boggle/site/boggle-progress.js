// A board's record has the words found, needed or bonus, and what help was used.
"use strict";

games.boggle = {
  ...FOUND_WORDS,
  standing({ needed, bonus }, { words }) {
    const count = needed.filter((word) => words.includes(word)).length;
    return {
      text: count < needed.length ? `${count}/${needed.length}` : "",
      isDone: count === needed.length,
      lost: words.filter((word) => !needed.includes(word) && !bonus.includes(word)),
    };
  },
};

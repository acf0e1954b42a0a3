// A Bee's record is kept under the puzzle's letters: the words found, and what help was used.
"use strict";

// No rank but the first is had without a word.
const ranksOf = (puzzle) => puzzle.ranks.map(({ rank, needed }, place) => ({ rank: _(rank), needed: place ? Math.max(needed, 1) : 0 }));

function standingIn(puzzle, words) {
  const answers = puzzle.answers.filter((answer) => words.includes(answer.word));
  const score = answers.reduce((sum, answer) => sum + answer.points, 0);
  const ranks = ranksOf(puzzle);
  const rank = ranks.filter(({ needed }) => needed <= score).pop()?.rank ?? "";
  return { answers, score, rank, next: ranks.find(({ needed }) => needed > score), isDone: answers.length === puzzle.answers.length };
}

// A rank needs the day's answers. So its page is read, once for each state of the words and of the day.
async function standingOnDay(link, words) {
  const key = prefixOf("bee-rank") + link.dataset.day;
  const state = `${link.dataset.version} ${words.length} ${document.documentElement.lang}`;
  if (readStored(key)?.state === state) return readStored(key);
  const page = new DOMParser().parseFromString(await (await fetch(link.href)).text(), "text/html");
  const { rank, isDone } = standingIn(JSON.parse(page.getElementById("day").textContent), words);
  writeStored(key, { state, rank, isDone });
  return { rank, isDone };
}

games.bee = {
  isSound: (record) => Array.isArray(record?.words) && record.words.every((word) => typeof word === "string"),
  merge: (mine, theirs) => ({
    words: [...new Set([...mine.words, ...theirs.words])],
    sawHints: Boolean(mine.sawHints || theirs.sawHints),
    sawAnswers: Boolean(mine.sawAnswers || theirs.sawAnswers),
    usedAnswers: Boolean(mine.usedAnswers || theirs.usedAnswers),
  }),
  async mark(link) {
    const words = recall("bee", link.dataset.letters)?.words;
    if (!words?.length) return null;
    const { rank, isDone } = await standingOnDay(link, words).catch(() => ({}));
    return { text: rank || (isDone ? _("Solved") : _("Begun")), isDone };
  },
};

copyOldRecords("bee", (key, words) => [key.split("/").pop(), { words }]); // NAME, or LIST/RULES/NAME

// Looks a puzzle up in the exported shards. Points, validity and ranks all come from the export.
"use strict";

const settings = embedded("settings");
const exportedFiles = new Set(settings.files);

// The sorted letters, rotated to start at the centre. Throws a message for the player.
function puzzleName(typed) {
  const centreFirst = typed.replace(/^(.*)\[(.)\]/u, "$2$1");
  const letters = [
    ...inLowerCase(centreFirst, settings.rarestFirst)
      .replaceAll("/", "")
      .replace(/[\s,]+/g, ""),
  ];
  const stray = letters.find((letter) => !settings.rarestFirst.includes(letter));
  if (stray) throw new Error(_("“{letter}” is not a letter of this word list.", { letter: stray }));
  if (letters.length !== settings.size || new Set(letters).size !== settings.size) {
    throw new Error(_("A puzzle has {size} different letters.", settings));
  }
  const sorted = [...letters].sort();
  const centre = sorted.indexOf(letters[0]);
  return [...sorted.slice(centre), ...sorted.slice(0, centre)].join("");
}

async function loadFile(name) {
  if (!exportedFiles.has(name)) return null;
  const response = await fetch(`${settings.folder}/${name}.json`).catch(() => null);
  if (response?.status === 404) {
    reloadOnce(settings.folder); // the page is older than the word list
    throw new Error(_("The word list has changed. Reload the page."));
  }
  const data = await response?.json().catch(() => null);
  if (!data) throw new Error(_("The puzzle could not be loaded. Check your connection, and reload the page."));
  return data;
}

async function loadShards(letters) {
  const alphabet = [...settings.rarestFirst];
  const places = letters.map((letter) => alphabet.indexOf(letter)).sort((a, b) => a - b);
  const names = places.flatMap((first, i) => [
    `${first}`,
    ...places.slice(i + 1).map((second) => `${first}-${second}`),
  ]);
  return (await Promise.all(names.map(loadFile))).filter(Boolean);
}

async function loadRanks(points) {
  const file = await loadFile(`ranks-${Math.floor(points / settings.totalsPerFile)}`);
  const needs = file?.[points % settings.totalsPerFile] ?? [];
  return needs.map((needed, i) => ({ rank: settings.ranks[i], needed }));
}

async function loadPuzzle(name) {
  const letters = [...name];
  const shards = await loadShards(letters);
  const answers = shards
    .flatMap((shard) => Object.entries(shard.points))
    .filter(([word]) => word.includes(letters[0]) && [...word].every((letter) => letters.includes(letter)))
    .map(([word, points]) => ({ word, points, isPangram: new Set(word).size === letters.length }))
    .sort((a, b) => (a.word < b.word ? -1 : 1));
  const points = answers.reduce((sum, answer) => sum + answer.points, 0);
  const hive = [...letters].sort().join("");
  const isValid = shards.some((shard) => shard.centres[hive]?.includes(letters[0]));
  const { shortestWord, rarestFirst: alphabet } = settings;
  const tags = shards.flatMap((shard) => Object.entries(shard.bonusPoints));
  const bonusPoints = Object.fromEntries(tags);
  return {
    name,
    answers,
    bonus: [],
    bonusPoints,
    points,
    isValid,
    ranks: await loadRanks(points),
    shortestWord,
    alphabet,
  };
}

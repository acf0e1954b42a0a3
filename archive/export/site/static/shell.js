// What every game's page does: it keeps the record, tells of new and changed days, and shares the result.
"use strict";

const isEmbedded = document.documentElement.classList.contains("embed");
const CONFETTI_PIECES = 60;

/** One game in play. `draw` is the game's own, and may get a message for the player. */
class Play {
  /** @type {any} */ puzzle = null;
  /** @type {any} */ record = null;
  id = "";
  wasWon = false;

  constructor(game, draw) {
    this.game = game;
    this.rules = games[game];
    this.draw = draw;
    onProgressElsewhere(({ key }) => this.puzzle && (!key || key === prefixOf(game) + this.id) && this.resume());
    $("#print").onclick = () => print();
    $("#open-how").onclick = () => $("#how").showModal();
    $("#open-result").onclick = () => this.openResult();
    showHowToPlayOnce(game);
  }

  /** The puzzle that the page itself holds. */
  openDay() {
    const puzzle = embedded("day");
    tellOfChange(this.game, puzzle);
    this.open($("#puzzle").dataset.id, puzzle);
    nowAndOnReturn(() => this.lookForNews());
  }

  open(id, puzzle) {
    Object.assign(this, { id, puzzle, record: this.rules.fresh() });
    this.resume();
  }

  get standing() {
    return this.rules.standing(this.puzzle, this.record);
  }

  resume() {
    const stored = recall(this.game, this.id) ?? this.record;
    this.record = this.rules.resumed?.(this.puzzle, stored) ?? stored;
    this.wasWon = this.standing.isWon ?? this.standing.isDone;
    this.drawAll();
  }

  keep(message = "") {
    remember(this.game, this.id, this.record);
    const { isDone, isWon = isDone } = this.standing;
    const hasJustEnded = isDone && !$("#puzzle").matches(".won");
    this.drawAll(message);
    if (hasJustEnded || (isWon && !this.wasWon)) celebrate();
    if (hasJustEnded) $("#won").focus();
    this.wasWon = isWon;
  }

  /** For records that only grow. Another tab may have added to this one. */
  add(more, message = "") {
    const stored = recall(this.game, this.id) ?? this.record;
    this.record = [stored, { ...this.rules.fresh(), ...more }].reduce(this.rules.merge, this.record);
    this.keep(message);
  }

  // Once the game has ended, its result stands in the page.
  drawAll(message = "") {
    const { isDone } = this.standing;
    $("#puzzle").classList.toggle("won", isDone);
    $(isDone ? "#won" : "#standing-title").after($("#result"));
    this.draw(message);
    if (isDone) this.drawFigures();
  }

  openResult() {
    if (!this.puzzle) return;
    if (this.standing.isDone) return $("#share").focus();
    this.drawFigures();
    $("#standing").showModal();
  }

  async drawFigures() {
    const { day, zone } = $("#puzzle").dataset;
    if (!day) return;
    $("#next-puzzle").textContent = timeOfNextPuzzle(zone);
    const site = await daysOf(this.game);
    if (site) drawStatistics($("#statistics"), this.game, await statisticsOf(this.game, site.days));
  }

  async lookForNews() {
    const site = await daysOf(this.game);
    if (!site) return;
    const { day, version, latest } = $("#puzzle").dataset;
    const newest = Object.keys(site.days).at(-1);
    const isUnderWay = this.rules.isBegun(this.record) && !this.standing.isDone;
    const isForToday = !location.pathname.includes(day);
    if (newest > day && latest !== undefined) {
      if (isForToday && !isUnderWay && reloadOnce(site.stamp)) return;
      $("#new-day a").href = `${newest}.html${location.search}`;
      $("#new-day").hidden = false;
    } else if (site.days[day]?.version !== version) {
      reloadOnce(site.stamp);
    }
  }
}

// In an article the dialog would pull the page to itself, so there it waits to be asked for.
function showHowToPlayOnce(game) {
  const key = prefixOf("visited") + game;
  const hasPlayed = readStored(key) || keysAfter(prefixOf(game)).length;
  if (!hasPlayed && !isEmbedded && writeStored(key, true)) $("#how").showModal();
}

// The page remembers each day as the player last saw it.
function tellOfChange(game, puzzle) {
  const { day, id, version } = $("#puzzle").dataset;
  const key = `${prefixOf("seen")}${game}/${day}`;
  const seen = readStored(key) ?? { id };
  if (seen.version === version) return;
  writeStored(key, { id, version });
  const record = recall(game, seen.id);
  if (!record || !games[game].isBegun(record)) return;
  const lost = seen.id === id ? (games[game].standing(puzzle, record).lost ?? []) : [];
  if (seen.id !== id) {
    $("#notice").textContent = _("The editor has replaced the puzzle that you played on this day.");
  } else if (lost.length) {
    $("#notice").textContent = _("The editor no longer accepts: {words}.", { words: lost.join(", ") });
  } else if (seen.version) {
    $("#notice").textContent = _("The editor has changed this puzzle since you played it.");
  }
}

function timeOfNextPuzzle(timeZone) {
  const dateAt = new Intl.DateTimeFormat("sv", { timeZone: timeZone || undefined }).format;
  const quarterHour = 15 * 60_000; // every zone's midnight falls on one
  const now = Date.now();
  let midnight = now - (now % quarterHour);
  while (dateAt(midnight) === dateAt(now)) midnight += quarterHour;
  const minutes = Math.ceil((midnight - now) / 60_000);
  return _("The next puzzle comes in {hours} h {minutes} min.", {
    hours: Math.floor(minutes / 60),
    minutes: minutes % 60,
  });
}

function celebrate() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const shower = styled("div", "confetti");
  for (let piece = 0; piece < CONFETTI_PIECES; piece++) {
    const paper = styled("i", `word-${piece % 8}`);
    for (const name of ["--across", "--wait", "--spin"]) paper.style.setProperty(name, Math.random());
    shower.append(paper);
  }
  document.body.append(shower);
  setTimeout(() => shower.remove(), 3000);
}

function helpUsed({ usedAnswers, sawHints }) {
  if (usedAnswers) return _("I looked at the answers.");
  return sawHints ? _("I used the hints.") : _("No hints.");
}

// A row of squares, of which `count` in `total` are coloured.
function squares(count, total, colour, length = 10) {
  const coloured = count === total ? length : Math.min(length - 1, Math.ceil((length * count) / total));
  return colour.repeat(coloured) + "⬜".repeat(length - coloured);
}

// A result names no word. Its address is that of the day's own page, also on today.html and in an iframe.
function drawResult(lines) {
  const page = $("link[rel=canonical]")?.href ?? new URL(document.documentElement.dataset.route, siteRoot).href;
  const address = $("#puzzle").dataset.day ? page : page + location.hash;
  const title = `${$("#game-title").textContent} · ${$("#subtitle").textContent}`;
  $("#result-text").replaceChildren([title, ...lines.filter(Boolean), ""].join("\n"), element("small", address));
  $("#on-site").href = address;
  $("#shared").textContent = "";
}

$("#share").onclick = async () => {
  const text = $("#result-text").textContent;
  try {
    return await navigator.share({ text });
  } catch (error) {
    if (error.name === "AbortError") return; // the player changed their mind
  }
  try {
    await navigator.clipboard.writeText(text);
    $("#shared").textContent = _("Copied. Paste it where you like.");
  } catch {
    getSelection().selectAllChildren($("#result-text"));
    $("#shared").textContent = _("Copy the text above to share it.");
  }
};

// A key is for the game, unless a dialog or a text field has it.
const isForTheGame = (event) =>
  !($("dialog[open]") || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey);

// A click leaves the focus off a button, or the next Enter would press it again.
$("main").addEventListener("click", ({ target, detail }) => {
  const pressed = target.closest(".controls button, #hive button, summary");
  if (detail && pressed === document.activeElement) pressed.blur();
});
for (const dialog of $$("dialog")) {
  dialog.addEventListener("close", () => $(".title-bar :focus:not(:focus-visible)")?.blur());
}

function drawBonusWords(words) {
  const isShown = $("#answers").open && words.length > 0;
  $("#listed-bonus").textContent = isShown ? _("Some of the bonus words: {words}.", { words: words.join(", ") }) : "";
}

// Answers show only once asked for, so that a search of the page spoils nothing. The missed come first.
function drawAnswers(answers, found, itemOf) {
  const shown = $("#answers").open ? answers : [];
  const missed = shown.filter((word) => !found.includes(word));
  $("#answers p").textContent = ngettext(
    "You missed {count} word, shown in a frame.",
    "You missed {count} words, shown in frames.",
    missed.length,
  );
  const marked = (word, className, remark) => {
    const item = itemOf(word);
    item.classList.add(className);
    item.append(styled("span", "unseen", ` (${remark})`));
    return item;
  };
  $("#answers ul").replaceChildren(
    ...missed.map((word) => marked(word, "missed", _("missed"))),
    ...shown.filter((word) => found.includes(word)).map((word) => marked(word, "found", _("found"))),
  );
}

function openAnswersIfAsked() {
  if (location.hash !== "#answers") return;
  $("#answers").open = true;
  $("#answers").scrollIntoView();
}

// What every game's page does: it keeps the record and the result, and draws what belongs to no one game.
"use strict";

const isEmbedded = document.documentElement.classList.contains("embed");

/** One game in play. `draw` is the game's own, and may get a message for the player. */
class Play {
  /** @type {any} */ puzzle = null;
  /** @type {any} */ record = null;
  id = "";
  wasWon = false;
  /** It has no `day` on a page that opens any puzzle. */
  mark = $("#puzzle").dataset;

  constructor(game, draw) {
    this.game = game;
    this.rules = games[game];
    this.draw = draw;
    earlierIds(game); // they must be noted before any new record is stored
    onProgressElsewhere(({ key }) => this.puzzle && (!key || key === prefixOf(game) + this.id) && this.resume());
    $("#print").onclick = () => print();
    $("#open-how").onclick = () => $("#how").showModal();
    $("#open-result").onclick = () => this.openResult();
    $("#close-notice").onclick = () => closeNotice(game);
    $("#goal").textContent = this.mark.day ? goalOf(game) : "";
    showHowToPlayOnce(game);
  }

  /** The puzzle that the page itself holds. */
  openDay() {
    const puzzle = embedded("day");
    this.carryOver(puzzle);
    tellOfChange(this.game, puzzle);
    this.open(this.mark.id, puzzle);
    if (!this.rules.isBegun(this.record)) offerYesterday(this.game);
    earn(this.game, this.mark, puzzle, this.record);
    nowAndOnReturn((hasJustCome) => lookForNews(this.game, !hasJustCome && this.isUnderWay));
  }

  /** A corrected puzzle has another id than the one that the player began. */
  carryOver(puzzle) {
    const { day, id } = this.mark;
    if (!this.rules.carried || recall(this.game, id)) return;
    const others = keysAfter(`${prefixOf(this.game)}${day}/`).map((rest) => `${day}/${rest}`);
    const records = [lastSeen(this.game).id, ...others].flatMap((other) => recall(this.game, other) ?? []);
    const carried = records.map((record) => this.rules.carried(puzzle, record)).find(Boolean);
    if (carried) remember(this.game, id, carried);
  }

  open(id, puzzle) {
    Object.assign(this, { id, puzzle, record: this.rules.fresh() });
    this.resume();
  }

  get standing() {
    return this.rules.standing(this.puzzle, this.record);
  }

  get isUnderWay() {
    return this.rules.isBegun(this.record) && !this.standing.isDone;
  }

  resume() {
    const stored = recall(this.game, this.id) ?? this.record;
    this.record = this.rules.resumed?.(this.puzzle, stored) ?? stored;
    this.wasWon = this.standing.isWon;
    this.drawAll();
  }

  save() {
    remember(this.game, this.id, this.record);
    if (this.mark.day) earn(this.game, this.mark, this.puzzle, this.record);
  }

  keep(message = "") {
    this.save();
    const { isDone, isWon } = this.standing;
    const hasJustEnded = isDone && !$("#puzzle").matches(".won");
    this.drawAll(message);
    if (isWon && (hasJustEnded || !this.wasWon)) celebrate();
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
    this.drawEarned();
    this.draw(message);
    if (isDone) this.drawFigures();
  }

  /** The puzzle may have changed, or been cleared, since the player did better. */
  drawEarned() {
    const result = this.mark.day && resultOn(this.game, this.mark.day);
    const isBetter = result && (result.grade || result.count) && outranks(result, this.standing);
    $("#earned").textContent = "";
    if (!isBetter) return;
    $("#earned").textContent = _("You keep your earlier result: {result}.", { result: labelOf(this.game, result) });
  }

  openResult() {
    if (!this.puzzle) return;
    if (this.standing.isDone) return $("#share").focus();
    this.drawFigures();
    $("#standing").showModal();
  }

  async drawFigures() {
    const site = this.mark.day && (await daysOf(this.game));
    if (!site) return;
    $("#next-puzzle").textContent = timeOfNextPuzzle(site.zone, Object.keys(site.days).at(-1));
    drawStatistics($("#statistics"), this.game, await statisticsOf(this.game, site));
  }
}

// In an article the dialog would pull the page to itself, so there it waits to be asked for.
function showHowToPlayOnce(game) {
  const key = prefixOf("visited") + game;
  const hasPlayed = readStored(key) || keysAfter(prefixOf(game)).length;
  if (!hasPlayed && !isEmbedded && writeStored(key, true)) $("#how").showModal();
}

// A key is for the game, unless a dialog or a text field has it.
const isForTheGame = (event) =>
  !($("dialog[open]") || event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey);

// A click leaves the focus off a button, or the next Enter would press it again.
$("main").addEventListener("click", ({ target, detail }) => {
  const pressed = target.closest(".field button:not(#board *), summary");
  if (detail && pressed === document.activeElement) pressed.blur();
});

// A closed dialog keeps the focus until the next frame, and its `close` event is as late. A key may come sooner.
function releaseFocus() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (focused.closest("dialog[open]")) return;
  if (focused.matches("dialog *, :is(button, summary):focus:not(:focus-visible)")) focused.blur();
}

const dialogWatcher = new MutationObserver(releaseFocus);
for (const dialog of $$("dialog")) dialogWatcher.observe(dialog, { attributeFilter: ["open"] });

// Tracing a word along touching cells, by drags, taps and keys.
"use strict";

/**
 * What a game tells its tracer.
 * @typedef {object} Traced
 * @property {string[]} tiles
 * @property {number[]} sides
 * @property {(path: number[]) => boolean} isWord
 * @property {(path: number[]) => void} submit
 * @property {(message?: string) => void} draw After each change to the trace.
 * @property {(paths: number[][]) => number[] | undefined} [choose] The cells on which a typed text should lie.
 * @property {(cell: number) => boolean} [isTaken] No trace may enter such a cell.
 * @property {(cell: number) => void} [tapTaken]
 * @property {() => void} [backPastStart]
 */

class Tracer {
  /** @type {number[]} */ path = [];
  /** What was typed is kept whole, although it may have no path. */
  typed = "";
  cells = $$("#board button");
  press = null;
  lastSubmit = { cell: null, at: 0 };

  /** @param {Traced} game */
  constructor(game) {
    this.game = game;
    this.cells[0].tabIndex = 0;
    const board = $("#board");
    board.onpointerdown = (event) => this.startPress(event);
    board.onpointermove = (event) => this.movePress(event);
    board.onpointerup = (event) => this.endPress(event);
    board.onpointercancel = () => {
      this.press = null;
    };
    // Chromium takes a quick drag for a fling even here, and would spend the next tap on stopping it.
    board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    // A click without a pointer comes from the space bar or a screen reader.
    board.onclick = ({ target, detail }) => {
      if (!detail && this.cells.includes(target)) this.tap(this.cells.indexOf(target));
    };
    document.addEventListener("keydown", (event) => isForTheGame(event) && this.pressKey(event));
  }

  spell(path = this.path) {
    return path.map((cell) => this.game.tiles[cell]).join("");
  }

  get text() {
    return inCapitals(this.typed || this.spell(), this.game.tiles.join(""));
  }

  /** As the player sees it, however the board is turned. */
  placeOf(cell) {
    const button = this.cells[cell];
    const row = button.parentElement;
    const layer = row.parentElement;
    return {
      layer: $$("#board .layer").indexOf(layer) + 1,
      row: [...layer.children].indexOf(row) + 1,
      column: [...row.children].indexOf(button) + 1,
    };
  }

  /** By a quarter, clockwise. */
  turn() {
    for (const layer of $$("#board .layer")) {
      const rows = [...layer.children].map((row) => [...row.children]).reverse();
      const columns = rows[0].map((_button, column) => element("div", ...rows.map((row) => row[column])));
      layer.replaceChildren(...columns);
    }
    this.game.draw();
  }

  isTaken(cell) {
    return Boolean(this.game.isTaken?.(cell));
  }

  canFollow(path, cell) {
    return !this.isTaken(cell) && !path.includes(cell) && (!path.length || touches(path.at(-1), cell, this.game.sides));
  }

  traceAs(path, typed = "") {
    Object.assign(this, { path, typed });
    this.game.draw();
  }

  clear() {
    Object.assign(this, { path: [], typed: "" });
  }

  submit() {
    const { path, typed, text } = this;
    const isTraced = !typed || typed === this.spell();
    this.clear();
    if (!isTraced) this.refuse(_("{word} cannot be traced here.", { word: text }));
    else if (path.length) this.game.submit(path);
  }

  refuse(message) {
    this.game.draw(message);
    shake($("#state"));
  }

  stepBack() {
    if (this.typed) this.traceText([...this.typed].slice(0, -1).join(""));
    else if (this.path.length) this.traceAs(this.path.slice(0, -1));
    else this.game.backPastStart?.();
  }

  // In a cube it is easy to miss a tile, and that must not cost the word so far.
  isSlip(cell) {
    const isInReach = this.path.includes(cell) || this.canFollow(this.path, cell);
    return this.game.sides.length === 3 && this.path.length > 1 && !isInReach;
  }

  tap(cell) {
    if (cell === this.lastSubmit.cell && performance.now() - this.lastSubmit.at < DOUBLE_TAP_MS) return;
    if (this.isTaken(cell)) {
      if (!this.path.length) this.game.tapTaken(cell);
    } else if (this.isSlip(cell)) {
      this.refuse(_("{word}: that tile does not touch the last.", { word: this.text }));
    } else if (cell !== this.path.at(-1)) {
      this.traceAs([...this.tracedBefore(cell), cell]);
    } else if (this.path.length === 1) {
      this.stepBack();
    } else {
      this.submit();
      this.lastSubmit = { cell, at: performance.now() };
    }
  }

  // The letters already traced that a tap or a drag at this cell goes on from.
  tracedBefore(cell) {
    if (this.path.includes(cell)) return this.path.slice(0, this.path.indexOf(cell));
    return this.canFollow(this.path, cell) ? [...this.path] : [];
  }

  type(letter) {
    this.traceText((this.typed || this.spell()) + inLowerCase(letter, this.game.tiles.join("")));
  }

  // The text goes on from the trace if it can. It may end inside a tile, as Q does in Qu.
  traceText(text) {
    const { tiles, sides, choose } = this.game;
    const rests = new Set(["", ...tiles.map((tile) => tile.slice(1))]);
    const spelt = [...rests].map((rest) => [...pathsOf(text + rest, tiles, sides)]);
    const isFree = (path) => !path.some((cell) => this.isTaken(cell));
    const paths = (text && spelt.map((some) => some.filter(isFree)).find((some) => some.length)) || [];
    const goesOn = (path) => this.path.every((cell, step) => (path[step] ?? cell) === cell);
    const inTurn = [...paths.filter(goesOn), ...paths];
    this.traceAs(choose?.(inTurn) ?? inTurn[0] ?? [], text);
  }

  // The cell that an arrow leads to, if the key is one.
  cellBeside(cell, key) {
    const inView = $$("#board button");
    const place = inView.indexOf(this.cells[cell]);
    const width = inView[0].parentElement.children.length;
    const step = {
      ArrowLeft: place % width ? -1 : 0,
      ArrowRight: (place + 1) % width ? 1 : 0,
      ArrowUp: -width,
      ArrowDown: width,
    }[key];
    return step === undefined ? -1 : this.cells.indexOf(inView[place + step] ?? inView[place]);
  }

  pressKey(event) {
    const cell = this.cells.indexOf(event.target);
    const beside = cell < 0 ? -1 : this.cellBeside(cell, event.key);
    const hasAWord = this.typed || this.path.length > 1;
    const isOnAnotherControl = cell < 0 && event.target.matches("a, button, summary");
    if (beside >= 0) this.focus(beside);
    else if (event.key === "Enter" && hasAWord && !isOnAnotherControl) this.submit();
    else if (event.key === "Backspace") this.stepBack();
    else if (event.key === "Escape") this.traceAs([]);
    else if (/^\p{L}$/u.test(event.key)) this.type(event.key);
    else return;
    event.preventDefault();
  }

  focus(cell) {
    for (const button of this.cells) button.tabIndex = button === this.cells[cell] ? 0 : -1;
    this.cells[cell].focus({ preventScroll: Boolean(this.press) });
  }

  startPress(event) {
    const cell = this.cells.indexOf(event.target);
    if (cell < 0 || event.button || !event.isPrimary) return;
    this.press = { cell, isDrag: false, before: this.tracedBefore(cell), path: [cell] };
    $("#board").setPointerCapture(event.pointerId);
  }

  movePress(event) {
    const { press } = this;
    if (!press || !event.isPrimary || (!press.isDrag && this.isSlip(press.cell))) return;
    for (const cell of [...(event.getCoalescedEvents?.() ?? []), event].map((point) => this.cellUnder(point))) {
      if (cell < 0 || (cell === press.cell && !press.isDrag)) continue;
      press.isDrag = true;
      if (!this.isTaken(press.cell)) this.dragTo(cell);
    }
  }

  dragTo(cell) {
    const { before, path } = this.press;
    if (cell === path.at(-2)) path.pop();
    else if (this.canFollow(path, cell)) path.push(cell);
    this.traceAs(path.some((dragged) => before.includes(dragged)) ? [...path] : [...before, ...path]);
  }

  // In a cube a drag that spells no word stays, as the word may go on in another layer.
  endPress({ isPrimary }) {
    const { press, game } = this;
    if (!press || !isPrimary) return;
    this.focus(press.cell);
    if (!press.isDrag) {
      this.tap(press.cell);
    } else if (!this.isTaken(press.cell)) {
      if (!game.isWord(this.path) && game.isWord(press.path)) this.path = press.path; // after a stray tap
      if (game.sides.length < 3 || game.isWord(this.path)) this.submit();
    }
    this.press = null;
  }

  // Only a cell's middle counts during a drag, or a diagonal would catch the cells beside it.
  cellUnder({ clientX, clientY }) {
    return this.cells.findIndex((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return Math.hypot((clientX - x) / width - 0.5, (clientY - y) / height - 0.5) < 0.48;
    });
  }

  /** `remarksOn` gives what a screen reader hears of a cell besides its place. `lines` are the game's own. */
  drawBoard(remarksOn, lines = []) {
    this.cells.forEach((button, cell) => {
      const place = { letter: this.game.tiles[cell], ...this.placeOf(cell) };
      const layer = this.game.sides.length === 3 && _("layer {layer}", place);
      const label = [_("{letter}, row {row}, column {column}", place), layer, ...remarksOn(cell)];
      button.setAttribute("aria-label", label.filter(Boolean).join(", "));
      button.setAttribute("aria-pressed", this.path.includes(cell));
      button.toggleAttribute("data-next", this.path.length > 0 && this.canFollow(this.path, cell));
    });
    $("#board").classList.toggle("is-traced", this.path.length > 0);
    $("#board svg").replaceChildren(...lines, this.line(this.path, "traced"));
  }

  // In hundredths of the board, so it holds at any size.
  line(path, className) {
    const board = $("#board").getBoundingClientRect();
    const points = (board.width ? path : []).map((cell) => {
      const { x, y, width, height } = this.cells[cell].getBoundingClientRect();
      return [(100 * (x + width / 2 - board.x)) / board.width, (100 * (y + height / 2 - board.y)) / board.height];
    });
    return polyline(points, className);
  }
}

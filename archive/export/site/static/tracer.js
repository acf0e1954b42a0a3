// Tracing a word along touching cells, by drags, taps and keys.
"use strict";

/**
 * What a game tells its tracer.
 * @typedef {object} Traced
 * @property {string[]} tiles
 * @property {number[]} sides
 * @property {(path: number[]) => boolean} isWord
 * @property {(path: number[]) => void} submit
 * @property {() => void} draw After each change to the trace.
 * @property {(cell: number) => boolean} [isTaken] No trace may enter such a cell.
 * @property {(cell: number) => void} [tapTaken]
 * @property {() => void} [backPastStart]
 */

class Tracer {
  /** @type {number[]} */ path = [];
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

  placeOf(cell) {
    const [rows, columns] = this.game.sides.slice(-2);
    return {
      layer: Math.floor(cell / (rows * columns)) + 1,
      row: (Math.floor(cell / columns) % rows) + 1,
      column: (cell % columns) + 1,
    };
  }

  isTaken(cell) {
    return Boolean(this.game.isTaken?.(cell));
  }

  canFollow(path, cell) {
    return !this.isTaken(cell) && !path.includes(cell) && (!path.length || touches(path.at(-1), cell, this.game.sides));
  }

  traceAs(path) {
    this.path = path;
    this.game.draw();
  }

  submit() {
    const path = this.path;
    this.path = [];
    if (path.length) this.game.submit(path);
  }

  stepBack() {
    if (this.path.length) this.traceAs(this.path.slice(0, -1));
    else this.game.backPastStart?.();
  }

  tap(cell) {
    if (cell === this.lastSubmit.cell && performance.now() - this.lastSubmit.at < DOUBLE_TAP_MS) return;
    if (this.isTaken(cell)) {
      if (!this.path.length) this.game.tapTaken(cell);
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

  // A typed letter goes on from the trace if it can. Otherwise the whole trace moves to where it can.
  type(letter) {
    const { tiles, sides } = this.game;
    const text = this.spell() + inLowerCase(letter, tiles.join(""));
    const paths = [...pathsOf(text, tiles, sides)].filter((path) => !path.some((cell) => this.isTaken(cell)));
    const path = paths.find((one) => this.path.every((cell, step) => one[step] === cell)) ?? paths[0];
    if (path) return this.traceAs(path);
    this.path = [];
    this.game.draw();
    $("#state").textContent = _("{word} cannot be traced here.", { word: inCapitals(text, tiles.join("")) });
  }

  pressKey(event) {
    const cell = this.cells.indexOf(event.target);
    const width = this.game.sides.at(-1);
    const step = {
      ArrowLeft: cell % width ? -1 : 0,
      ArrowRight: (cell + 1) % width ? 1 : 0,
      ArrowUp: -width,
      ArrowDown: width,
    }[event.key];
    const isOnAnotherControl = cell < 0 && event.target.matches("a, button, summary");
    if (step !== undefined && cell >= 0) this.focus(this.cells[cell + step] ? cell + step : cell);
    else if (event.key === "Enter" && this.path.length > 1 && !isOnAnotherControl) this.submit();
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
    if (!press || !event.isPrimary) return;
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

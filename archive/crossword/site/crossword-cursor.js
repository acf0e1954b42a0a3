// Where the next letter goes: a cell, and the entry through it. It knows nothing of the page.
"use strict";

class Cursor {
  constructor({ width, solution, entries }, isEmpty) {
    this.width = width;
    this.solution = solution;
    this.entries = entries;
    this.isEmpty = isEmpty;
    this.enter(entries[0]);
  }

  /** @type {any} */ entry;
  cell = 0;

  /** The entry's first empty cell, or else its first. */
  enter(entry) {
    this.entry = entry;
    this.cell = entry.cells.find(this.isEmpty) ?? entry.cells[0];
  }

  goTo(cell, direction = this.entry.direction) {
    const through = this.entries.filter((entry) => entry.cells.includes(cell));
    this.cell = cell;
    this.entry = through.find((entry) => entry.direction === direction) ?? through[0];
  }

  turn() {
    this.goTo(this.cell, this.entry.direction === "across" ? "down" : "across");
  }

  /** An arrow first turns the cursor its way, and then moves it, over any blocks. */
  arrow(direction, sign) {
    const before = this.entry;
    this.goTo(this.cell, direction);
    if (this.entry !== before) return;
    const step = direction === "across" ? sign : sign * this.width;
    const rowOf = (cell) => Math.floor(cell / this.width);
    const isInLine = (cell) => cell in this.solution && (direction === "down" || rowOf(cell) === rowOf(this.cell));
    let next = this.cell + step;
    while (isInLine(next) && !this.solution[next]) next += step;
    if (isInLine(next)) this.goTo(next, direction);
  }

  entryAfter(step) {
    return this.entries[this.entries.indexOf(this.entry) + step];
  }

  /** The entry through the cursor's cell that runs the other way, if there is one. */
  get crossing() {
    return this.entries.find((entry) => entry !== this.entry && entry.cells.includes(this.cell));
  }

  /** The entries that a skip may go to, in its order: the unfinished ones, or all once the grid is full. */
  stops(step) {
    const inOrder = step > 0 ? this.entries : [...this.entries].reverse();
    const isFull = !inOrder.some((entry) => entry.cells.some(this.isEmpty));
    const isStop = (entry) => isFull || entry.cells.some(this.isEmpty);
    const ahead = inOrder.slice(inOrder.indexOf(this.entry) + 1);
    return { next: ahead.find(isStop), first: inOrder.find(isStop) };
  }

  /** Past the last entry comes the first. */
  skip(step) {
    const { next, first } = this.stops(step);
    this.enter(next ?? first);
  }

  /** After a letter, to the next empty cell. Whoever types over a letter goes on over the next ones too. */
  advance(hasTypedOver = false) {
    const { cells } = this.entry;
    const ahead = cells.slice(cells.indexOf(this.cell) + 1);
    const next = hasTypedOver ? ahead[0] : ahead.find(this.isEmpty);
    const place = this.entries.indexOf(this.entry);
    const inTurn = [...this.entries.slice(place), ...this.entries.slice(0, place)];
    const unfinished = inTurn.find((entry) => entry.cells.some(this.isEmpty));
    if (next !== undefined) this.cell = next;
    else if (unfinished) this.enter(unfinished);
  }

  /** From an entry's first cell, to the last of the entry before it. */
  retreat() {
    const previous = this.entry.cells[this.entry.cells.indexOf(this.cell) - 1];
    if (previous !== undefined) {
      this.cell = previous;
    } else if (this.entryAfter(-1)) {
      this.entry = this.entryAfter(-1);
      this.cell = this.entry.cells.at(-1);
    }
  }
}

// Choosing a word numbers its path on the board.
"use strict";

for (const card of $$(".boggle")) {
  const cells = [...card.querySelectorAll("td")];
  const [tiles, sides] = [JSON.parse(card.dataset.tiles), JSON.parse(card.dataset.sides)];
  card.querySelector(".words").onclick = ({ target }) => {
    const button = target.closest("button");
    if (!button) return;
    const word = button.firstChild.textContent.trim();
    const path = findPath(word, tiles, sides);
    card.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    button.setAttribute("aria-pressed", true);
    cells.forEach((cell) => delete cell.dataset.step);
    path.forEach((cell, step) => (cells[cell].dataset.step = step + 1));
    card.querySelector("[role=status]").textContent = `${word}: cells ${path.map((cell) => cell + 1).join(", ")}`;
  };
}

// A day's page: "is my word in a solution?", and the hints one at a time.
"use strict";

const solutionCounts = new Map(Object.entries(JSON.parse(document.getElementById("words").textContent)));

function verdict(word) {
  const count = solutionCounts.get(word);
  if (count === undefined) return `No: ${word} is not on this board, or not in the word list.`;
  if (count === 0) return `No: ${word} is on the board, but in no solution.`;
  return `Yes: ${word} is in ${count.toLocaleString("en")} solution${count === 1 ? "" : "s"}.`;
}

document.getElementById("ask").onsubmit = (event) => {
  event.preventDefault();
  const word = document.getElementById("word").value.trim().toLowerCase().normalize("NFC");
  document.getElementById("verdict").textContent = verdict(word);
};

document.getElementById("next-hint")?.addEventListener("click", ({ target }) => {
  const [next, ...others] = document.querySelectorAll("#hints [hidden]");
  next.hidden = false;
  target.textContent = others.length ? "Show the next hint" : "No hints left";
  target.disabled = !others.length;
});

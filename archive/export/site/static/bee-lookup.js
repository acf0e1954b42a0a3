// Opens the puzzle that the address's fragment names.
"use strict";

async function telling(action, where = "#notice") {
  $("#mistake").textContent = "";
  try {
    await action();
  } catch (error) {
    $(where).textContent = error instanceof URIError ? "This address names no puzzle. Type its letters below." : error.message;
  }
}

async function openFromAddress() {
  const fragment = location.hash;
  $("#puzzle").hidden = true;
  $("#notice").textContent = "";
  if (fragment.length < 2) return;
  const name = puzzleName(decodeURIComponent(fragment.slice(1)));
  $("#notice").textContent = "Loading the puzzle…";
  const loaded = await loadPuzzle(name);
  if (fragment !== location.hash) return; // another puzzle was asked for meanwhile
  $("#letters").value = name;
  $("#notice").textContent = loaded.isValid ? "" : "These letters make no valid puzzle here, but you can play their words.";
  play(loaded);
  document.activeElement.blur();
  scrollTo(0, 0);
}

function goTo(name) {
  const fragment = `#${encodeURIComponent(name)}`;
  if (fragment === location.hash) return openFromAddress();
  location.hash = fragment;
}

$("#lookup").onsubmit = (event) => {
  event.preventDefault();
  telling(() => goTo(puzzleName($("#letters").value)), "#mistake");
};
$("#suggest")?.addEventListener("click", () =>
  telling(async () => {
    $("#notice").textContent = "Loading the puzzle…";
    const names = await loadFile("suggestions");
    await goTo(names[Math.floor(Math.random() * names.length)]);
  }),
);
window.onhashchange = () => telling(openFromAddress);
telling(openFromAddress);

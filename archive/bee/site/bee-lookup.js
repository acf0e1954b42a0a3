// Opens the puzzle that the address's fragment names.
"use strict";

const [plainTitle, plainSubtitle] = [document.title, $("#subtitle").textContent];

function showLetters(letters) {
  $("#subtitle").textContent = letters || plainSubtitle;
  document.title = letters ? `${$("#game-title").textContent}: ${letters} · ${$("#lookup").dataset.site}` : plainTitle;
  $(".sides").hidden = true;
}

async function telling(action, where = "#notice") {
  $("#mistake").textContent = "";
  try {
    await action();
  } catch (error) {
    $(where).textContent =
      error instanceof URIError ? _("This address names no puzzle. Type its letters below.") : error.message;
  }
}

async function openFromAddress() {
  const fragment = location.hash;
  tell("");
  bee.puzzle = null;
  showLetters("");
  if (fragment.length < 2) return;
  const name = puzzleName(decodeURIComponent(fragment.slice(1)));
  tell(_("Loading the puzzle…"));
  const loaded = await loadPuzzle(name);
  if (fragment !== location.hash) return; // another puzzle was asked for meanwhile
  $("#letters").value = name;
  showLetters(inCapitals(name, loaded.alphabet));
  if (!loaded.answers.length) throw new Error(_("These letters make no word. Try others."));
  tell(loaded.isValid ? "" : _("These letters make no valid puzzle here, but you can play their words."));
  setUpHive(loaded);
  bee.open(name, loaded);
  $("#lookup :focus")?.blur();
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
    tell(_("Loading the puzzle…"));
    const names = await loadFile("suggestions");
    await goTo(names[Math.floor(Math.random() * names.length)]);
  }),
);
window.onhashchange = () => telling(openFromAddress);
telling(openFromAddress);
nowAndOnReturn(async () => {
  const folder = await freshFile("bee/data/folder.json");
  if (folder && folder !== settings.folder) reloadOnce(folder);
});

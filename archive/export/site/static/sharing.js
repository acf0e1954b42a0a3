// The result as a player shares it.
"use strict";

// `lines` name each kind of help, and are false for those that were not used.
const helpLines = (...lines) => (lines.some(Boolean) ? lines : [_("No hints.")]);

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

// A game's end, and a result to share. It names no word and no cell.
"use strict";

function drawResult(lines, isWon) {
  $("#result-text").textContent = [$("h1").textContent, ...lines.filter(Boolean)].join("\n");
  $("#shared").textContent = "";
  $("#puzzle").classList.toggle("won", isWon);
}

// That of the day's own page, also on today.html and in an iframe.
function addressToShare() {
  const own = $("link[rel=canonical]")?.href ?? new URL(document.documentElement.dataset.route, siteRoot).href;
  return $("#lookup") ? own + location.hash : own;
}

$("#share").onclick = async () => {
  const text = `${$("#result-text").textContent}\n${addressToShare()}`;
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

// A page may be older than the site: the browser has kept it, or it has stood open over midnight.
"use strict";

const MINUTES_BETWEEN_LOOKS = 5;

// A JSON file as the site has it now, or null if that cannot be told.
async function freshFile(name) {
  if (location.protocol === "file:") return null;
  try {
    return await (await fetch(new URL(name, siteRoot), { cache: "no-cache" })).json();
  } catch {
    return null;
  }
}

const daysOf = (game) => freshFile(`${game}/days.json`);

// False if that was tried for this reason already. The host may go on serving the old page for a while.
function reloadOnce(reason) {
  const key = `${prefixOf("reloaded")}${reason} ${location.pathname}`;
  try {
    if (sessionStorage.getItem(key)) return false;
    sessionStorage.setItem(key, "yes");
  } catch {
    return false;
  }
  location.reload();
  return true;
}

// `look` is told whether the player has just come to the page.
function nowAndOnReturn(look) {
  const lookIfSeen = () => document.hidden || look();
  document.addEventListener("visibilitychange", lookIfSeen);
  addEventListener("pageshow", ({ persisted }) => persisted && look());
  setInterval(lookIfSeen, MINUTES_BETWEEN_LOOKS * 60_000);
  look(true);
}

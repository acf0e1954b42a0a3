// With ?embed, a game stands alone in another page's iframe, and tells that page its height.
"use strict";

// Chromium reports no resizing in a frame that is off the screen, so changes to the page are watched too.
function tellHeight() {
  const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
  parent.postMessage({ type: "puzzle-height", height }, "*");
}

if (new URLSearchParams(location.search).has("embed")) {
  document.documentElement.classList.add("embed");
  addEventListener("load", () => {
    new ResizeObserver(tellHeight).observe(document.documentElement);
    new MutationObserver(tellHeight).observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["hidden"],
    });
    tellHeight();
  });
}

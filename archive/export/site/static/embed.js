// With ?embed, a game stands alone in another page's iframe, and tells that page its height.
"use strict";

if (new URLSearchParams(location.search).has("embed")) {
  const page = document.documentElement;
  const tell = () => parent.postMessage({ type: "puzzle-height", height: Math.ceil(page.getBoundingClientRect().height) }, "*");
  page.classList.add("embed");
  new ResizeObserver(tell).observe(page);
}

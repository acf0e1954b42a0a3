// The desk works without this. It adds the arrow keys, and keeps a form from being sent twice.
"use strict";

const STEPS = { ArrowLeft: "prev", ArrowRight: "next" };

addEventListener("keydown", (event) => {
  const isTyping = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), textarea, select");
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
  const link = document.querySelector(`a[rel=${STEPS[event.key]}]`);
  if (link instanceof HTMLElement && isPlain && !isTyping) link.click();
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.ariaBusy) event.preventDefault();
  if (form.method === "post") form.ariaBusy = "true";
});

addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

addEventListener("input", (event) => {
  /** @type {Element} */ (event.target).closest("form")?.classList.add("edited");
});

// What the pages' scripts share: finding and making elements, and the browser's storage.
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Turkish has two letters I.
const localeOf = (alphabet) => (alphabet.includes("ı") ? "tr" : "en");
const inLowerCase = (text, alphabet) => text.toLocaleLowerCase(localeOf(alphabet)).normalize("NFC");
const inCapitals = (text, alphabet) => text.toLocaleUpperCase(localeOf(alphabet));

// Storage may be switched off, full or damaged. Then a game only lasts until a reload.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    $("#notice").textContent = "This browser does not let the page keep your progress.";
  }
}

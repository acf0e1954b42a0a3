// What the pages' scripts share: finding and making elements, and the reader's language.
"use strict";

/** @type {(selector: string, within?: ParentNode) => any} */
const $ = (selector, within = document) => within.querySelector(selector);
/** @type {(selector: string, within?: ParentNode) => any[]} */
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const embedded = (id, page = document) => JSON.parse(page.getElementById(id).textContent);
const siteRoot = new URL(document.documentElement.dataset.root, location.href);
const DOUBLE_TAP_MS = 500;

// Gives a test that is true for a tap, but not for the second half of a double tap.
function firstTaps() {
  let lastAt = -Infinity;
  return () => {
    const now = performance.now();
    const isFirst = now - lastAt >= DOUBLE_TAP_MS;
    lastAt = now;
    return isFirst;
  };
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

const styled = (tag, className, ...children) => Object.assign(element(tag, ...children), { className });

function tell(notice) {
  $("#notice").textContent = notice;
}

// Swedish writes the year first. Without a zone, the date is the device's.
const dateIn = (zone, time = Date.now()) => new Intl.DateTimeFormat("sv", { timeZone: zone || undefined }).format(time);
const dayAfter = (day) => dateIn("UTC", Date.parse(day) + 24 * 3_600_000);
const asClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

// A phone may have no room for the whole menu.
$("header nav").scrollLeft = ($("header [aria-current]")?.offsetLeft ?? 0) - innerWidth / 3;

// As in archive/translation.py. Each catalogue is its translations, and the plural form of each count.
function ngettext(singular, plural, count, values = {}) {
  const [forms, formByCount] = CATALOGUES.find(([forms]) => Object.hasOwn(forms, singular)) ?? [];
  const form = formByCount?.[Math.min(count, 100 + (count % 100))] ?? 0;
  const text = forms ? (forms[singular][form] ?? forms[singular][0]) : count === 1 ? singular : plural;
  return text.replace(/\{(\w+)\}/g, (_whole, name) =>
    ({ count, ...values })[name].toLocaleString(document.documentElement.lang),
  );
}

function _(message, values = {}) {
  return ngettext(message, message, NaN, values);
}

// Turkish has two letters I.
const wordsLanguage = $("#puzzle")?.dataset.lang ?? "";
const localeOf = (alphabet) => (alphabet.includes("ı") || ["tr", "az"].includes(wordsLanguage) ? "tr" : "en");
const inLowerCase = (text, alphabet) => text.toLocaleLowerCase(localeOf(alphabet)).normalize("NFC");

// Letter for letter, so ß stays as it is.
function inCapitals(text, alphabet) {
  const capital = (letter) => letter.toLocaleUpperCase(localeOf(alphabet));
  return [...text].map((letter) => (capital(letter).length === letter.length ? capital(letter) : letter)).join("");
}

const inWords = (count) => ngettext("{count} word", "{count} words", count);
const wordElement = (word) => Object.assign(element("span", word), { lang: wordsLanguage });

// The word, as a link to its meaning if the site has a dictionary.
function answerElement(word) {
  const { dictionary } = $("#puzzle").dataset;
  if (!dictionary) return wordElement(word);
  const href = dictionary.replaceAll("{word}", encodeURIComponent(word));
  return Object.assign(element("a", word), { href, lang: wordsLanguage, target: "_blank", rel: "noreferrer" });
}

// A day knows the bonus words that it never lists only by their tags.
const tagOf = (word) =>
  [...word].reduce((tag, letter) => Math.imul(tag ^ letter.codePointAt(0), 0x01000193) >>> 0, 0x811c9dc5);

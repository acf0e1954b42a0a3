// What the pages' scripts share: finding and making elements, and the reader's language.
"use strict";

const $ = (selector) => document.querySelector(selector);
const $$ = (selector) => [...document.querySelectorAll(selector)];
const embedded = (id) => JSON.parse(document.getElementById(id).textContent);
const siteRoot = new URL(document.documentElement.dataset.root, location.href);
const DOUBLE_TAP_MS = 500;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// As in archive/translation.py. Each catalogue is its translations, and the plural form of each count.
function ngettext(singular, plural, count, values = {}) {
  const [forms, formByCount] = CATALOGUES.find(([forms]) => Object.hasOwn(forms, singular)) ?? [];
  const form = formByCount?.[Math.min(count, 100 + (count % 100))] ?? 0;
  const text = forms ? (forms[singular][form] ?? forms[singular][0]) : count === 1 ? singular : plural;
  return text.replace(/\{(\w+)\}/g, (whole, name) => ({ count, ...values })[name].toLocaleString(document.documentElement.lang));
}

function _(message, values) {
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

function wordElement(word) {
  return Object.assign(element("span", word), { lang: wordsLanguage });
}

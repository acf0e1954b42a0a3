// A Bee's hints: much about the answers that are left, and none of them.
"use strict";

function tableRows(heading, rows) {
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  return [row("th", heading), ...rows.map((cells) => row("td", cells))];
}

// Letters go across and lengths down, since there are few letters, and a phone is narrow.
function drawHints({ name, answers: all, alphabet }, found) {
  const size = [...name].length;
  const answers = all.filter((answer) => !found.includes(answer.word));
  const words = answers.map((answer) => [...answer.word]);
  const distinct = (values) => [...new Set(values)];
  const count = (start, length) =>
    words.filter((word) => word.join("").startsWith(start) && (!length || word.length === length)).length;
  const lengths = distinct(words.map((word) => word.length)).sort((a, b) => a - b);
  const firsts = distinct(words.map((word) => word[0]));
  const pangrams = answers.filter((answer) => answer.isPangram);
  const perfect = pangrams.filter((answer) => [...answer.word].length === size).length;
  const bingo =
    distinct(all.map(({ word }) => [...word][0])).length === size ? _("Bingo: every letter starts a word.") : "";
  $("#hints p").textContent =
    `${_("Pangrams left: {all}. With each letter just once: {perfect}.", { all: pangrams.length, perfect })} ${bingo}`;
  const rows = [...lengths, 0].map((length) => [
    length || _("Total"),
    ...[...firsts, ""].map((first) => count(first, length) || "–"),
  ]);
  $("#hints table").replaceChildren(
    ...tableRows([_("Length"), ...firsts.map((first) => inCapitals(first, alphabet)), _("Total")], rows),
  );
  const starts = distinct(words.map((word) => word[0] + word[1]));
  $("#hints ul").replaceChildren(
    ...starts.map((start) => element("li", `${inCapitals(start, alphabet)} ${count(start)}`)),
  );
}

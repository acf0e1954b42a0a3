// A puzzle's answers, which show only once the player has asked for them and agreed to what that costs.
"use strict";

// The panel's content is hidden by the styles until then, as a search of the page may open it too.
function guardAnswers(panel, question, hasSeen, see) {
  panel.ontoggle = () => {
    if (panel.open && !hasSeen()) {
      panel.open = false;
      return askFirst(question, _("Show the answers"), () => {
        see();
        panel.open = true;
        panel.scrollIntoView({ block: "nearest" });
      });
    }
    panel.classList.toggle("told", panel.open);
  };
}

// For a game in which the player collects words.
function offerWordLists(play) {
  const question = _("This ends the game. Your result stays as it is, and no more words will count.");
  const hasSeen = () => play.record.sawAnswers;
  guardAnswers($("#answers"), question, hasSeen, () => play.add({ sawAnswers: true }));
  $("#open-found").onclick = () => {
    const list = $("#found").cloneNode(true);
    list.removeAttribute("id");
    $("#words div").replaceChildren(element("p", $("#totals").textContent), list);
    $("#words").showModal();
    $("#words-title").focus();
  };
}

function drawBonusWords({ sawAnswers }, words) {
  const isShown = sawAnswers && words.length > 0;
  $("#listed-bonus").textContent = isShown ? _("Some of the bonus words: {words}.", { words: words.join(", ") }) : "";
}

// The missed come first.
function drawAnswers({ sawAnswers, words: found }, answers, itemOf) {
  const shown = sawAnswers ? answers : [];
  const missed = shown.filter((word) => !found.includes(word));
  $("#answers p").textContent = ngettext(
    "You missed {count} word, shown in a frame.",
    "You missed {count} words, shown in frames.",
    missed.length,
  );
  const marked = (word, className, remark) => {
    const item = itemOf(word);
    item.classList.add(className);
    item.append(styled("span", "unseen", ` (${remark})`));
    return item;
  };
  $("#answers ul").replaceChildren(
    ...missed.map((word) => marked(word, "missed", _("missed"))),
    ...shown.filter((word) => found.includes(word)).map((word) => marked(word, "found", _("found"))),
  );
}

function openAnswersIfAsked() {
  if (location.hash !== "#answers" || $("#puzzle").matches(".won")) return;
  $("#answers").open = true;
  $("#answers").scrollIntoView();
}

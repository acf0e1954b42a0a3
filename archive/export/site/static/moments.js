// What a page does to mark a win, a miss and a question.
"use strict";

const CONFETTI_PIECES = 60;
const SHAKE = ["0", "-0.4rem", "0.4rem", "-0.3rem", "0.3rem", "0"];

const wantsCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

function celebrate() {
  if (wantsCalm()) return;
  const shower = styled("div", "confetti");
  for (let piece = 0; piece < CONFETTI_PIECES; piece++) {
    const paper = styled("i", `word-${piece % 8}`);
    for (const name of ["--across", "--wait", "--spin"]) paper.style.setProperty(name, Math.random());
    shower.append(paper);
  }
  document.body.append(shower);
  setTimeout(() => shower.remove(), 3000);
}

function shake(part) {
  if (!wantsCalm()) part.animate({ translate: SHAKE }, { duration: 350, id: "shake" });
}

function swell(part, scale) {
  if (!wantsCalm()) part.animate({ scale: [1, scale, 1] }, { duration: 600, id: "swell" });
}

// `action` runs if the player agrees to something that cannot be taken back.
function askFirst(question, agreement, action) {
  $("#question p").textContent = question;
  $("#agree").textContent = agreement;
  $("#agree").onclick = () => {
    $("#question").close();
    action();
  };
  $("#question").showModal();
  $("#question .plain").focus();
}

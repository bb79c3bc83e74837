// A checked answer: its wrong words marked, and each claim's evidence a click away.

import { box, button, card, element, fill, press, reveal, soft } from "../dom.js";
import { tone } from "../labels.js";
import { marked, pieces } from "../marks.js";
import { CLAIM_NAMES, evidenceView } from "./evidence.js";

const HEADLINES = {
  supported: "Every claim is supported",
  unsupported: "Not every claim is supported",
  no_claims: "Nothing was checked, since the answer makes no claim",
};

export function checkedView(answer, { outcome, score, claims }) {
  const spans = new Map();
  const detail = card();
  let chosen;

  function choose(claim) {
    const span = spans.get((chosen = claim));
    press(span, spans.values());
    const back = button("Back to the answer", () => span.scrollIntoView({ block: "center" }), { class: "narrow" });
    fill(detail, evidenceView(claim), back);
  }

  function claimSpan(_, [claim]) {
    const onclick = () => {
      choose(claim);
      reveal(detail);
    };
    const onkeydown = (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      onclick();
    };
    const look = `claim ${tone(claim.label)} ${claim.spans.length ? "" : "whole"}`;
    // A real button would not flow with the text across lines.
    const attributes = { role: "button", tabindex: 0, class: look, title: CLAIM_NAMES[claim.label], onclick, onkeydown };
    return spans.set(claim, element("span", attributes, wrongWords(claim))).get(claim);
  }

  // Each press leads to the next of these claims.
  function countButton(own, name, look) {
    const next = () => {
      choose(own[(own.indexOf(chosen) + 1) % own.length]);
      spans.get(chosen).scrollIntoView({ block: "center" });
      spans.get(chosen).focus();
    };
    return own.length && button(`${own.length} ${name}`, next, { class: `count ${look}` });
  }

  const counts = [
    Object.entries(CLAIM_NAMES).map(([label, name]) => countButton(claims.filter((x) => x.label === label), name, tone(label))),
    countButton(claims.filter(({ citations }) => citations.some((x) => !x.supports)), "wrongly cited", "unsure"),
  ];
  const isChecked = outcome !== "no_claims";
  const summary = card(
    element("h2", { class: `verdict ${tone(outcome)}` }, HEADLINES[outcome]),
    isChecked && score != null && soft(`The chance that all of it is supported is ${Math.round(100 * score)}%.`),
    isChecked && box("legend counts", counts),
    marked(answer, claims, claimSpan),
  );
  if (!isChecked) return summary;
  const labelled = (...labels) => claims.find(({ label }) => labels.includes(label));
  choose(labelled("contradiction", "neutral") ?? labelled("entailment"));
  detail.classList.add("evidence-card");
  return box("columns", summary, detail);
}

function wrongWords({ start, text, spans }) {
  const own = (span) => ({ start: span.start - start, end: span.end - start, look: `fault ${tone(span.label)}` });
  return pieces(text, spans.map(own));
}

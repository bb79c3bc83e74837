// Why a system says what it says: one plain sentence, and the words that decided, in both texts.

import { box, element, soft } from "../dom.js";
import { tone } from "../labels.js";
import { excerpted } from "../marks.js";

const looking = (spans, look) => (spans ?? []).map((span) => ({ ...span, look }));

export function pairView(pair, spans) {
  const side = (name, title) => box("side", element("small", {}, title), excerpted(pair[name], spans[name]));
  return [side("premise", "Premise"), side("hypothesis", "Hypothesis")];
}

export function reasonView(pair, { label, evidence, explanation }) {
  const { reason, matches = [] } = explanation ?? {};
  const matched = (name) => looking(reason ? [] : matches.map((each) => each[name]), "match");
  const faults = (reason?.hypothesis ?? []).map((span) => ({ ...span, look: `fault ${tone(span.label)}` }));
  const spans = {
    premise: [...looking(evidence, "evidence"), ...looking(reason?.premise, `fault ${tone(label)}`), ...matched("premise")],
    hypothesis: [...faults, ...matched("hypothesis")],
  };
  const legend = [
    evidence?.length && element("mark", { class: "evidence" }, "the passage that decided"),
    !reason && matches.length && element("mark", { class: "match" }, "words that the two share"),
  ].filter(Boolean);
  return [
    reason ? element("p", { class: "reason" }, reason.sentence) : soft("This system gives no reason in words."),
    pairView(pair, spans),
    legend.length && box("legend", legend),
  ];
}

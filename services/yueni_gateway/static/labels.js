// What each label means, and how it is coloured.

import { box, element } from "./dom.js";
import { percent } from "./wording.js";

export const MEANINGS = {
  entailment: "The hypothesis follows from the premise.",
  neutral: "The premise does not settle the hypothesis.",
  contradiction: "The two cannot both be true.",
  no_entailment: "The hypothesis does not follow from the premise.",
  forward: "The hypothesis follows from the premise, but not the other way round.",
  reverse: "The premise follows from the hypothesis, but not the other way round.",
  bidirectional: "Each follows from the other.",
  independence: "The hypothesis neither follows from the premise nor conflicts with it.",
};

export const isEntailment = (label) => ["entailment", "forward", "bidirectional"].includes(label);
export const isDirected = (scheme) => ["four-way", "five-way"].includes(scheme);
export const spoken = (label) => (["no_entailment", "no_claims"].includes(label) ? label.replace("_", " ") : label);

export function tone(label) {
  if (isEntailment(label) || label === "supported") return "yes";
  if (["contradiction", "unsupported"].includes(label)) return "no";
  return !label || label.startsWith("no_claim") ? "plain" : "unsure";
}

export const tag = (label) => element("b", { class: `tag ${tone(label)}` }, spoken(label));

export function bars(probabilities, name = spoken, meanings = MEANINGS) {
  const rows = Object.entries(probabilities ?? {}).map(([label, share]) => [
    element("span", {}, name(label)),
    element("span", { class: `bar ${tone(label)}`, style: `--share: ${percent(share)}` }),
    element("span", { class: "share" }, percent(share)),
    meanings[label] && element("small", {}, meanings[label]),
  ]);
  return box("bars", rows);
}

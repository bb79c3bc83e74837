// The prover's steps from premise to hypothesis, and the constructions that they rest on.

import { post } from "../api.js";
import { box, element, soft } from "../dom.js";
import { isEntailment } from "../labels.js";
import { pairView } from "./reason.js";

const CONSTRUCTIONS = {
  r_modification: "a modifier that can be dropped",
  apposition: "two names for one thing",
  title: "a title before a name",
  rel_clause: "a relative clause",
  conjunction: "parts joined by “and”",
};

export async function proofView(pair) {
  const [{ label, explanation }, { annotations }] = await Promise.all([
    post("judge", { ...pair, system: "proof", language: "en", explain: true }),
    post("annotate", { ...pair, language: "en" }).catch(() => ({ annotations: [] })),
  ]);
  const outcome = isEntailment(label) ? "It found a proof." : "It found no proof that holds.";
  const spans = (name) =>
    annotations.map((each) => ({ ...each[name], look: `construction ${each.phenomenon} c${each.construction_id}` }));
  return [
    soft("A prover rewrites the premise, rule by rule, into the hypothesis. It misses many true inferences, so go by the verdict above."),
    element("h4", {}, outcome),
    element("ol", { class: "steps" }, explanation.steps.map(stepView)),
    annotations.length && [
      pairView(pair, { premise: spans("premise"), hypothesis: spans("hypothesis") }),
      box("legend", annotations.map(constructionLink)),
    ],
  ];
}

function stepView({ text, guess, blocks }) {
  return element("li", { class: blocks ? "no" : "" }, text, guess && element("small", {}, " (a guess)"));
}

// Pointing at it, or reaching it by keyboard, lights the construction in both texts.
function constructionLink({ phenomenon, type, construction_id: id }) {
  const light = (on) => () => {
    for (const span of document.querySelectorAll(`.construction.c${id}`)) span.classList.toggle("linked", on);
  };
  const events = { onmouseenter: light(true), onfocus: light(true), onmouseleave: light(false), onblur: light(false) };
  return element("button", { class: phenomenon, ...events }, CONSTRUCTIONS[type]);
}

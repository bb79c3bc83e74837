// A verdict: the label and what it means, then its reason, and all else behind folds.

import { post } from "../api.js";
import { box, card, element, soft } from "../dom.js";
import { MEANINGS, bars, isDirected, spoken, tag, tone } from "../labels.js";
import { fold, later } from "../output.js";
import { systemsFor } from "../systems.js";
import { languageName } from "../wording.js";
import { numbersView } from "./numbers.js";
import { proofView } from "./proof.js";
import { reasonView } from "./reason.js";
import { votesView } from "./votes.js";

// `scheme` is the one that the user chose, if any.
export function verdictView(pair, scheme, verdict) {
  const why = isDirected(scheme) ? later(() => bothDirections(pair, verdict)) : reasonView(pair, verdict);
  const numbers = () => [numbersView(verdict), soft(verdict.signature.replaceAll("|", " · "))];
  return [
    box("columns", labelCard(verdict), card(element("h3", {}, "Why"), why)),
    fold("What other systems say", () => votesView(pair, scheme, verdict), "card"),
    verdict.language === "en" && fold("A step-by-step proof", () => proofView(pair), "card"),
    fold("The numbers behind this verdict", numbers, "card"),
  ];
}

function labelCard({ label, probabilities, system, language }) {
  const by = element("small", {}, ` ${system} · ${languageName(language)}`);
  return card(
    element("h2", { class: `verdict ${tone(label)}` }, spoken(label), by),
    probabilities ? bars(probabilities) : [element("p", {}, MEANINGS[label]), soft("This system has rules, and no probabilities.")],
  );
}

async function bothDirections(pair, verdict) {
  const { system, language } = verdict;
  const systems = await systemsFor("judge", language);
  // A system that was trained on these labels does not come to them by two judgements.
  if (systems.find(({ name }) => name === system)?.scheme !== "three-way") return reasonView(pair, verdict);
  const converse = { premise: pair.hypothesis, hypothesis: pair.premise };
  const direction = async (heading, texts) => {
    const each = await post("judge", { ...texts, system, language, explain: true });
    return box("direction stack", element("h4", {}, `${heading}: `, tag(each.label)), reasonView(texts, each));
  };
  return Promise.all([direction("As written", pair), direction("With the two texts swapped", converse)]);
}

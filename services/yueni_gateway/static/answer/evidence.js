// One claim: its label, the passages that decided it, and how its citations hold up.

import { element, notice, soft } from "../dom.js";
import { bars, tone } from "../labels.js";

export const CLAIM_NAMES = {
  contradiction: "contradicted",
  neutral: "unsupported",
  entailment: "supported",
  no_claim: "no claim",
};

const MEANINGS = {
  contradiction: "A source says otherwise.",
  neutral: "No source says this.",
  entailment: "The sources say this.",
  no_claim: "This states nothing that a source could support, so it was not checked.",
};

// A document with no id goes by its position.
const named = (document) => (/^\d+$/.test(document) ? `Source ${document}` : document);

export function evidenceView({ text, label, probabilities, evidence, citations }) {
  return [
    element("h2", { class: `verdict ${tone(label)}` }, CLAIM_NAMES[label], element("small", {}, ` ${MEANINGS[label]}`)),
    element("p", {}, text),
    citations.map(citationView),
    evidence.length && element("h3", {}, label === "neutral" ? "The closest passages" : "Evidence"),
    evidence.map((passage) => quoteView(passage, label)),
    bars(probabilities, (each) => CLAIM_NAMES[each], {}),
  ];
}

function citationView({ document, exists, supports }) {
  if (supports) return soft(`It cites ${named(document)}, which supports it.`);
  return notice(`It cites ${named(document)}, which ${exists ? "does not support it" : "is not among the sources"}.`);
}

function quoteView({ document, page, sheet, text, contradicts }, label) {
  const place = [named(document), page && `page ${page}`, sheet && `sheet ${sheet}`].filter(Boolean).join(", ");
  const look = { class: tone(contradicts ? "contradiction" : label) };
  return element("blockquote", look, element("small", {}, contradicts ? `${place} disagrees` : place), element("p", {}, text));
}

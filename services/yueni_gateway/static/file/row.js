// One row of a job: its texts, its gold label and each run's result. An answer opens to its claims.

import { checkedView } from "../answer/claims.js";
import { box, element, soft } from "../dom.js";
import { tag } from "../labels.js";
import { excerpted } from "../marks.js";
import { fold } from "../output.js";
import { inPageTerms, percent } from "../wording.js";

export function rowView({ id, line, texts, gold, results }, runs) {
  const place = element("small", {}, `id ${id} · line ${line}`);
  const labels = box(
    "outcomes",
    gold && box("", element("small", {}, "gold"), tag(gold)),
    results.map((result, at) => resultView(result, runs[at])),
  );
  if (!("answer" in texts)) {
    const pair = [box("soft", excerpted(texts.premise, [])), excerpted(texts.hypothesis, [])];
    return box("entry", box("", place, pair), labels);
  }
  const opened = ({ label, score, claims }, at) =>
    claims && [runs.length > 1 && element("h4", {}, runs[at]), checkedView(texts.answer, { outcome: label, score, claims })];
  const start = box("", place, texts.question && box("soft cell", texts.question), box("cell", texts.answer));
  return fold(box("entry", start, labels), () => results.map(opened), "answer");
}

function resultView({ label, score, correct, error }, run) {
  if (error) return box("", element("small", {}, run), soft(inPageTerms(error)));
  const facts = [score !== undefined && label !== "no_claims" && percent(score), { true: "✓ right", false: "✗ wrong" }[correct]];
  return box("", element("small", {}, run), tag(label), element("small", {}, facts.filter(Boolean).join(" · ")));
}

// What a file of checked answers comes to, with or without labels.

import { CLAIM_NAMES } from "../answer/evidence.js";
import { call } from "../api.js";
import { box, card, element, soft } from "../dom.js";
import { tone } from "../labels.js";
import { count, counted, percent } from "../wording.js";

export async function summaryView(jobs, { runs }) {
  const summaries = await Promise.all(jobs.map(({ id }) => call(`jobs/${id}/summary`)));
  return box("columns", summaries.map((summary, at) => summaryCard(summary, jobs.length > 1 && runs[at])));
}

function summaryCard({ answers, supported, supported_share: share, no_claims: empty, errors, claims }, run) {
  const remarks = [
    `${count(supported)} of ${counted(answers, "answer")} passed.`,
    empty && `${count(empty)} of those made no claim, so nothing in them was checked.`,
    errors && `${count(errors)} could not be checked, and did not pass.`,
  ];
  const counts = Object.entries(CLAIM_NAMES).map(([label, name]) =>
    element("span", { class: `count ${tone(label)}` }, `${count(claims[label])} ${name}`),
  );
  return card(
    element("h2", { class: "figure" }, percent(share), element("small", {}, ` supported${run ? ` in “${run}”` : ""}`)),
    soft(remarks.filter(Boolean).join(" ")),
    box("legend", element("small", {}, "Claims"), counts),
  );
}

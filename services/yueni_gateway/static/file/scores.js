// Scores against the gold labels: one run's, or two side by side with their paired test.

import { call, query, send } from "../api.js";
import { box, button, card, element, soft, table } from "../dom.js";
import { fold, showIn } from "../output.js";
import { count, percent } from "../wording.js";
import { downloadReport, reportPath } from "./downloads.js";

const MEASURES = {
  accuracy: "Accuracy",
  macro_f1: "Macro-F1",
  precision: "Precision",
  recall: "Recall",
  f1: "F1",
  balanced_accuracy: "Balanced accuracy",
  auc: "AUC",
  span_f1: "Span F1",
};
const SIGNIFICANT = 0.05;

const points = (share) => `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
const chance = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);

export async function scoresView(jobs) {
  const { runs } = await call(`jobs/${jobs[0].id}/comparison?${query({ against: jobs[1]?.id })}`);
  const outcome = box("");
  const save = button("Save the report", () => showIn(outcome, () => downloadReport(jobs)));
  return card(
    box("heading", element("h3", {}, "Scores against your labels"), save),
    outcome,
    runs.length > 1 ? [element("p", { class: "reason" }, finding(runs)), comparisonTable(runs)] : figures(runs[0]),
    soft(caveats(runs, jobs[0].task)),
    fold("The full report", () => reportFrame(jobs)),
  );
}

function estimateView({ value, lower, upper, p_value: p }, show = percent) {
  const interval = element("small", {}, `${show(lower)} to ${show(upper)}`);
  return box("estimate", element("b", {}, show(value)), interval, p !== undefined && element("small", {}, chance(p)));
}

function figures({ intervals }) {
  const figure = ([name, each]) => box("", element("small", {}, MEASURES[name]), estimateView(each));
  return box("figures", Object.entries(intervals).map(figure));
}

function comparisonTable([first, second]) {
  const rows = Object.entries(second.differences).map(([name, gain]) => [
    MEASURES[name],
    estimateView(first.intervals[name]),
    estimateView(second.intervals[name]),
    estimateView(gain, points),
  ]);
  return box("comparison", table(["", first.run, second.run, "Gain"], rows));
}

function finding([first, second]) {
  const measure = "accuracy" in second.differences ? "accuracy" : "balanced_accuracy";
  const [name, { value, p_value: p }] = [MEASURES[measure].toLowerCase(), second.differences[measure]];
  if (Math.abs(value) < 1e-9) return `The two are level in ${name}.`;
  const lead = `“${(value > 0 ? second : first).run}” is ${Math.abs(100 * value).toFixed(1)} points ahead in ${name}`;
  return `${lead}, ${p < SIGNIFICANT ? "and chance is an unlikely cause" : "but chance could explain that"} (paired test, ${chance(p)}).`;
}

function caveats(runs, task) {
  const failures = runs.map((each) => [each.run, each.errors ?? each.unchecked]).filter(([, number]) => number);
  const sentences = [
    task === "check" && "Precision and recall are of finding the unsupported answers.",
    runs.length > 1 && "The gain is the second's over the first, in points.",
    "The ranges are 95% intervals.",
    ...failures.map(([run, number]) => `Rows with no result from ${run} count as wrong: ${count(number)}.`),
    runs[0].unlabelled && `Rows with no gold label are not scored: ${count(runs[0].unlabelled)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

async function reportFrame(jobs) {
  const srcdoc = await (await send(reportPath(jobs))).text();
  const onload = ({ target: frame }) => {
    const { body } = frame.contentDocument;
    // The page lists all the mistakes below, and the report only the first of them.
    for (const each of body.querySelectorAll(".cards:has(> details)")) each.remove();
    new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 2}px`)).observe(body);
  };
  return element("iframe", { title: "Report", sandbox: "allow-same-origin", srcdoc, onload });
}

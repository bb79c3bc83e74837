// One job in the list: how far it is, and what can be done with it.

import { send } from "../api.js";
import { box, button, element, fill, soft } from "../dom.js";
import { showIn } from "../output.js";
import { count, inPageTerms } from "../wording.js";
import { downloadResults } from "./downloads.js";

const NOUNS = { judge: "pairs", check: "answers" };

export const startedAt = (job) => new Date(job.created).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

// Gives a function that draws the job's latest state, and gives its node.
export function jobCard(changed) {
  const [heading, progress, line, outcome] = [box("heading"), element("progress"), soft(), box("")];
  const node = box("card job", heading, progress, line, outcome);
  const action = (name, work) => button(name, () => showIn(outcome, async () => void (await work())));
  const timeLeft = estimator();
  let state;

  function actions(job) {
    const path = `jobs/${job.id}`;
    const remove = () =>
      confirm(`Delete ${job.filename} and its results from the gateway?`) && send(path, { method: "DELETE" }).then(changed);
    if (!job.finished) return action("Cancel", () => send(`${path}/cancel`, { method: "POST" }).then(changed));
    const downloads = job.state === "done" ? job.formats : [];
    return [
      job.task in NOUNS
        ? button("Results", () => (location.hash = `#/file/${job.id}`))
        : downloads.map((format) => action(`↓ ${format}`, () => downloadResults(job, format))),
      action("Delete", remove),
    ];
  }

  return (job) => {
    const { done, total, step } = job.progress ?? job;
    Object.assign(progress, { max: total, value: done, hidden: Boolean(job.finished) });
    const trouble = job.error?.message ?? job.waiting_for;
    const facts = [
      job.system,
      step ?? job.state,
      `${count(done)} of ${count(total)} ${NOUNS[job.task] ?? `(${job.task})`}`,
      job.errors && `${count(job.errors)} with errors`,
      job.finished ? startedAt(job) : timeLeft(job),
      trouble && inPageTerms(trouble),
    ];
    line.textContent = facts.filter(Boolean).join(" · ");
    if (state !== (state = job.state)) fill(heading, element("h3", {}, job.filename), actions(job));
    return node;
  };
}

// Measures the rate from the first progress that it sees.
function estimator() {
  let start;
  return ({ done, total }) => {
    if (done) start ??= { done, time: Date.now() };
    if (!start || done === start.done) return "";
    const seconds = ((total - done) * (Date.now() - start.time)) / (done - start.done) / 1000;
    return `about ${seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`} left`;
  };
}

// A finished job's results, alone or beside another's: downloads, scores, and then its rows.

import { call, query } from "../api.js";
import { box, button, card, element, list, notice, soft } from "../dom.js";
import { fold, later, showIn } from "../output.js";
import { count, counted, inPageTerms, joined } from "../wording.js";
import { downloadResults } from "./downloads.js";
import { startedAt } from "./job.js";
import { rowsView } from "./rows.js";
import { scoresView } from "./scores.js";
import { summaryView } from "./summary.js";

const OWN_TABLES = { "table.xlsx": "Excel", "table.csv": "CSV" };

export async function resultsView(ids) {
  const { jobs: all } = await call("jobs");
  const jobs = ids.map((id) => all.find((job) => job.id === id));
  if (!jobs.every(Boolean)) throw new Error("This job is no longer on the gateway.");
  const [job, other] = jobs;
  const heading = (whole) =>
    card(
      box("heading", element("h2", {}, job.filename), comparisonList(job, other, all)),
      whole && soft(describe(job, whole)),
      jobs.map((each, at) => downloadsView(each, other && (whole?.runs[at] ?? each.system))),
    );
  try {
    const whole = await call(`jobs/${job.id}/rows?${query({ against: other?.id, limit: 1 })}`);
    const isWhole = jobs.every(({ state }) => state === "done");
    return [
      heading(whole),
      jobs.filter(({ state }) => state !== "done").map(unfinishedNotice),
      isWhole && job.task === "check" && later(() => summaryView(jobs, whole)),
      isWhole && whole.labelled && later(() => scoresView(jobs, whole)),
      rowsView(jobs, whole),
    ];
  } catch (error) {
    return [heading(), notice(error.message)];
  }
}

function describe(job, { runs, scheme, counts }) {
  const work = job.task === "check" ? `${counted(job.total, "answer")}, checked` : `${counted(job.total, "pair")}, judged`;
  const differing = runs.length > 1 ? ` They differ on ${count(counts.differences)}.` : "";
  return `${work} by ${joined(runs.map((name) => `“${name}”`))}${scheme ? `, in ${scheme} labels` : ""}.${differing}`;
}

function unfinishedNotice({ state, done, total, error }) {
  const what = state === "failed" ? `failed. ${inPageTerms(error.message)}` : `was cancelled after ${count(done)} of ${count(total)}.`;
  return notice(`This job ${what} It has no scores, since they would not be those of the whole file.`);
}

function comparisonList(job, other, all) {
  const isAlike = (each) => each !== job && each.task === job.task && each.total === job.total && each.state === "done";
  const choices = all.filter(isAlike).map((each) => [each.id, `${each.system} · ${each.filename} · ${startedAt(each)}`]);
  const choose = (id) => (location.hash = ["#/file", job.id, id].filter(Boolean).join("/"));
  return job.state === "done" && choices.length && list("Compare with", [["", "no other job"], ...choices], other?.id, choose);
}

function downloadsView(job, run) {
  const outcome = box("");
  const offer = (format, name) => button(`↓ ${name}`, () => showIn(outcome, () => downloadResults(job, format)));
  const others = () => box("buttons", job.formats.filter((each) => !(each in OWN_TABLES)).map((each) => offer(each, each)));
  const title = run ? `Your table with the results of “${run}”` : "Your table with the results";
  const own = Object.entries(OWN_TABLES).map(([format, name]) => offer(format, name));
  return [box("buttons downloads", element("span", {}, title), own, fold("Formats for programs", others)), outcome];
}

// "Run a file": files that wait to be run and the list of jobs, or else one job's results.

import { box, button, fill } from "../dom.js";
import { wireDropping } from "../dropping.js";
import { showIn } from "../output.js";
import { draftCard } from "./draft.js";
import { wireJobs } from "./jobs.js";
import { resultsView } from "./results.js";

// Gives the function that shows the results of these jobs or, for none, the list.
export function wireFile(panel) {
  const [home, drafts, results] = [".home", ".drafts", ".results"].map((each) => panel.querySelector(each));
  const jobs = wireJobs(panel.querySelector(".jobs"));
  let shown;

  async function started(ids) {
    const ended = await jobs.untilEnded(ids);
    // Only while the user has nothing else in hand.
    const isIdle = !panel.hidden && !home.hidden && !drafts.children.length && !jobs.isBusy();
    const isWhole = ended.every((job) => job?.state === "done" && ["judge", "check"].includes(job.task));
    if (isIdle && isWhole) location.hash = `#/file/${ids.join("/")}`;
  }

  function take(files) {
    location.hash = "#/file";
    drafts.append(...files.map((file) => draftCard(file, started)));
  }

  const example = (name) => async () => take([new File([await (await fetch(`static/examples/${name}`)).blob()], name)]);
  panel.querySelector(".examples").append(...["pairs.csv", "answers.csv"].map((name) => button(name, example(name))));
  wireDropping(panel, take);

  return (ids) => {
    [home.hidden, results.hidden] = [ids.length > 0, ids.length === 0];
    if (!ids.length) jobs.refresh();
    if (shown === (shown = ids.join())) return;
    const content = box("");
    fill(results, ids.length && [button("← All jobs", () => (location.hash = "#/file")), content]);
    if (ids.length) showIn(content, () => resultsView(ids));
  };
}

// The list of jobs, newest first, which follows them while any is under way.

import { call } from "../api.js";
import { alert, box, button, element, fill } from "../dom.js";
import { count } from "../wording.js";
import { jobCard } from "./job.js";

const PAGE = 20;
const POLL_MILLISECONDS = 700;

export function wireJobs(node) {
  const search = element("input", { type: "search", placeholder: "Find by file or system", "aria-label": "Find a job", oninput: draw });
  const heading = box("heading", element("h2", {}, "Jobs"), search);
  const [trouble, shown] = [box(""), box("")];
  const more = button("", () => draw((most += PAGE)), { class: "more", hidden: true });
  const cards = new Map();
  let [jobs, most, waiting, timer, turn] = [[], PAGE, [], null, 0];
  heading.hidden = true;
  fill(node, heading, trouble, shown, more);

  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = jobs.filter(({ filename, system }) => `${filename} ${system}`.toLowerCase().includes(wanted));
    const nodes = found.slice(0, most).map((job) => {
      if (!cards.has(job.id)) cards.set(job.id, jobCard(refresh));
      return cards.get(job.id)(job);
    });
    // Moving a card would take the focus from its buttons.
    if (nodes.length !== shown.children.length || nodes.some((each, at) => each !== shown.children[at])) fill(shown, nodes);
    heading.hidden = !jobs.length;
    more.hidden = found.length <= most;
    more.textContent = `Show older jobs (${count(found.length - most)} more)`;
  }

  const isBusy = () => jobs.some((job) => !job.finished);

  async function refresh() {
    const mine = ++turn;
    clearTimeout(timer);
    const answer = await call("jobs").catch((error) => ({ error }));
    if (mine !== turn) return;
    fill(trouble, answer.error && alert(answer.error.message));
    if (answer.jobs) {
      draw((jobs = answer.jobs));
      waiting = waiting.filter((hasEnded) => !hasEnded());
    }
    if (answer.error || isBusy()) timer = setTimeout(refresh, POLL_MILLISECONDS * (answer.error ? 5 : 1));
  }

  // Gives their last states. One that was deleted has none.
  function untilEnded(ids) {
    const { promise, resolve } = Promise.withResolvers();
    waiting.push(() => {
      const states = ids.map((id) => jobs.find((job) => job.id === id));
      const hasEnded = states.every((job) => !job || job.finished);
      if (hasEnded) resolve(states);
      return hasEnded;
    });
    refresh();
    return promise;
  }

  return { refresh, untilEnded, isBusy };
}

// "Run a file": jobs, their progress, their results and their reports.

import { call, send } from "./api.js";
import { element, fill, showIn, soft } from "./dom.js";

const SHOWN_JOBS = 20;
const count = (number) => number.toLocaleString("en");

export function wireFile(panel) {
  const form = panel.querySelector("form");
  const drop = panel.querySelector(".drop");
  const add = (job, announce) => panel.querySelector(".jobs").prepend(jobCard(panel, job, announce));
  const submit = (file) =>
    showIn(panel, async () => {
      const body = new FormData();
      for (const [name, value] of [["file", file], ...options(form.elements)]) body.set(name, value);
      add(await call("jobs", { method: "POST", body }), true);
    });

  form.addEventListener("submit", (event) => event.preventDefault());
  form.elements.file.addEventListener("change", ({ target }) => {
    [...target.files].forEach(submit);
    target.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    panel.addEventListener(name, (event) => {
      event.preventDefault();
      drop.classList.toggle("over", name === "dragover");
      if (name === "drop") [...event.dataTransfer.files].forEach(submit);
    });
  }
  showIn(panel, async () => {
    const { jobs } = await call("jobs");
    for (const job of jobs.slice(0, SHOWN_JOBS).reverse()) add(job, false);
  });
}

function options({ system, scheme, options: typed }) {
  const stated = typed.value.split(/;\s+/).map((part) => part.trim().split(/=(.*)/s));
  return [["system", system.value], ["scheme", scheme.value], ...stated].filter(([, value]) => value);
}

// With `announce`, the job's report opens as soon as it is done.
function jobCard(panel, first, announce) {
  const node = element("div", { class: "card job" });
  const [actions, progress, line] = [element("div", { class: "row" }), element("progress"), soft()];
  const path = `jobs/${first.id}`;
  const timeLeft = estimator();
  const button = (name, action) => element("button", { onclick: () => showIn(panel, action) }, name);
  const report = () => showReport(panel, path);
  const remove = async () => {
    if (!confirm(`Delete ${first.filename} and its results from the gateway?`)) return;
    await send(path, { method: "DELETE" });
    node.remove();
    fill(panel.querySelector(".report"));
  };

  function draw(job) {
    const { done, total, step } = job.progress ?? job;
    Object.assign(progress, { max: total, value: done, hidden: Boolean(job.finished) });
    const facts = [
      job.system,
      step ?? job.state,
      `${count(done)} of ${count(total)}`,
      job.errors && `${count(job.errors)} with errors`,
      job.error?.message ?? job.waiting_for ?? (!job.finished && timeLeft(job)),
    ];
    line.textContent = facts.filter(Boolean).join(" · ");
    if (!job.finished) return setTimeout(follow, 500, job);
    fill(
      actions,
      element("h3", {}, job.filename),
      ["judge", "check"].includes(job.task) && button("Scores", report),
      job.formats.map((format) => button(`↓ ${format}`, () => download(job, format))),
      button("Delete", remove),
    );
    // A file with no labels has no report, which is no failure here.
    if (announce && job.state === "done") report().catch(() => {});
  }

  async function follow(job) {
    const meanwhile = (error) => (error.cause === 404 ? node.remove() : { ...job, waiting_for: error.message });
    const latest = await call(path).catch(meanwhile);
    if (latest) draw(latest);
  }

  const cancel = async () => void (await send(`${path}/cancel`, { method: "POST" }));
  fill(actions, element("h3", {}, first.filename), button("Cancel", cancel));
  fill(node, actions, progress, line);
  draw(first);
  return node;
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

async function download({ id, filename }, format) {
  const blob = await (await send(`jobs/${id}/results?format=${format}`)).blob();
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `${filename.replace(/\.[^.]*$/, "")}.results.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function showReport(panel, path) {
  const srcdoc = await (await send(`${path}/report`)).text();
  const onload = ({ target: frame }) => {
    const { body } = frame.contentDocument;
    new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 2}px`)).observe(body);
    frame.scrollIntoView({ block: "nearest" });
  };
  const attributes = { title: "Scores", sandbox: "allow-same-origin", srcdoc, onload };
  fill(panel.querySelector(".report"), element("iframe", attributes));
}

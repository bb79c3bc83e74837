// A file that waits to be run. Its options are its own, and start afresh with the next file.

import { upload } from "../api.js";
import { alert, box, button, element, fill, soft, table } from "../dom.js";
import { showIn } from "../output.js";
import { systemPicker } from "../systems.js";
import { CONTROLS, counted, inPageTerms } from "../wording.js";
import { FileOptions } from "./options.js";

// `started` gets the ids of the jobs that the file becomes.
export function draftCard(file, started) {
  const options = new FileOptions(look);
  const picker = systemPicker({ withSecond: true, changed: allowRun });
  const [reading, outcome] = [box("stack"), box("")];
  const run = button("Run", () => showIn(outcome, submit), { class: "primary", disabled: true });
  const heading = box("heading", element("h3", {}, file.name), button("Remove", () => node.remove()));
  const node = box("card draft", heading, reading, box("row", run, picker.node), picker.note, outcome);
  let preview, latest;

  function allowRun() {
    const isOwnLabel = preview?.problem?.code === "unknown_label" && picker.hasOwnLabels();
    run.disabled = !preview || !(isOwnLabel || (!preview.problem && options.isSettled(preview)));
  }

  async function look() {
    const focused = node.contains(document.activeElement) && document.activeElement.ariaLabel;
    const asked = (latest = upload("previews", { file, ...options.fields() }));
    preview = null;
    allowRun();
    fill(outcome);
    await showIn(reading, async () => {
      const found = await asked;
      if (asked !== latest) return null;
      await picker.offer({ task: found.task === "check" ? "check" : "judge", language: found.language });
      if (asked === latest) preview = found;
      return [problemView(found), rowsView(found), options.view(found)];
    });
    allowRun();
    [...reading.querySelectorAll("select, input")].find(({ ariaLabel }) => ariaLabel === focused)?.focus({ preventScroll: true });
  }

  async function submit() {
    run.disabled = true;
    const { system, second, scheme, language } = picker.read();
    const fields = { file, ...options.fields(), task: preview.task, language, scheme: preview.task === "judge" && scheme };
    const ids = [];
    try {
      for (const name of [system, second].filter(Boolean)) ids.push((await upload("jobs", { ...fields, system: name })).id);
      node.remove();
    } finally {
      allowRun();
      if (ids.length) started(ids);
    }
  }

  look();
  return node;
}

function problemView({ problem, task, total, scheme, labels, sheets, sheet }) {
  const mayHoldAnswers = problem?.code === "missing_column" && task === "judge";
  const hint = mayHoldAnswers ? ` If these are answers with their sources, say so under “${CONTROLS.task}”.` : "";
  if (problem) return alert(inPageTerms(problem.message) + hint);
  if (task === "corpus") return soft("This is a corpus of TAC's RTE-6 or RTE-7.");
  const isLabelled = Object.values(labels).some((meaning) => meaning !== "none");
  const gold = isLabelled ? `with ${scheme ?? "gold"} labels, so it will be scored` : "with no gold labels";
  const holder = sheets.length > 1 ? `Its sheet “${sheet}”` : "It";
  return soft(`${holder} has ${counted(total, task === "check" ? "answer" : "pair")} ${gold}. These are its first rows, as they were read.`);
}

function rowsView({ columns, rows, roles }) {
  const heading = (name) => {
    const played = Object.keys(roles).filter((role) => roles[role].includes(name));
    return [name, element("b", { class: "role" }, played.join(", ").replace("documents", "sources") || "\u00a0")];
  };
  const cells = (row) => row.map((text) => box("cell", text));
  return columns.length && box("preview", table(columns.map(heading), rows.map(cells)));
}

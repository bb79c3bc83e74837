// The lists of systems, labels and languages, which offer only what can work together.

import { call } from "./api.js";
import { box, list, setChoices, soft } from "./dom.js";
import { isDirected } from "./labels.js";
import { languageName } from "./wording.js";

const FRESH_MILLISECONDS = 5000;
const LANGUAGES = [["", "detect"], ["en", "English"], ["ja", "Japanese"]];
let latest = { time: 0 };

// Those that can do `task`, in `language` if that is known. Workers come and go, so it asks anew.
export async function systemsFor(task, language) {
  if (Date.now() - latest.time > FRESH_MILLISECONDS) latest = { time: Date.now(), listed: call("systems") };
  const reads = ({ languages }) => !language || languages.includes(language) || languages.includes("*");
  const fits = (system) => (task === "check" ? system.schemes.length : !system.checks_only && reads(system));
  return (await latest.listed).systems.filter((system) => system.kind !== "untrained" && fits(system));
}

// `changed` is called when the lists themselves have altered a choice.
export function systemPicker({ withSecond = false, changed = () => {} } = {}) {
  const chosen = { system: "default", second: "", scheme: "", language: "" };
  const names = { system: "System", second: "Compare with", scheme: "Labels", language: "Language" };
  const labels = Object.fromEntries(
    Object.entries(names).map(([name, text]) => [name, list(text, [], "", (value) => choose(name, value))]),
  );
  const note = soft();
  let [circumstances, systems, pending] = [{ task: "judge" }, null, null];

  function choose(name, value) {
    chosen[name] = value;
    if (chosen.second === chosen.system) chosen.second = "";
    note.textContent = "";
    changed();
    offer(circumstances);
  }

  function draw(name, choices, why) {
    const select = labels[name].lastChild;
    // Redrawing would close a list that is open.
    if (select.drawn !== (select.drawn = JSON.stringify([choices, chosen[name]]))) {
      setChoices(select, choices, chosen[name]);
    }
    if (select.value === chosen[name]) return;
    note.textContent = `${chosen[name]} ${why}, so ${names[name]} is now ${select.selectedOptions[0].text}.`;
    chosen[name] = select.value;
    changed();
  }

  function drawAll() {
    const { task, language, isReversible = true } = circumstances;
    const isOffered = ({ name, ready }) => ready || ["default", chosen.system, chosen.second].includes(name);
    const offered = systems?.filter(isOffered).map(({ name }) => name) ?? [chosen.system];
    const known = chosen.language || language;
    const why = task === "judge" && known ? `does not read ${languageName(known)}` : "cannot do this";
    draw("system", offered.map((name) => [name, name]), why);
    const others = offered.filter((name) => name !== chosen.system);
    draw("second", [["", "no other"], ...others.map((name) => [name, name])], why);

    const used = systems?.filter(({ name }) => [chosen.system, chosen.second].includes(name));
    const fits = (scheme) => used.every((x) => x.schemes.includes(scheme)) && (isReversible || !isDirected(scheme));
    const schemes = used ? (used[0]?.schemes.filter(fits) ?? []) : [chosen.scheme].filter(Boolean);
    draw("scheme", [["", "automatic"], ...schemes.map((each) => [each, each])], "is not possible here");
    draw("language", LANGUAGES);
    labels.scheme.hidden = task !== "judge";
  }

  // `next` has the `task` and, for pairs, their detected `language` and whether each `isReversible`.
  function offer(next) {
    circumstances = next;
    // A failure shows when the user asks for something, with its message.
    const mine = (pending = systemsFor(next.task, chosen.language || next.language).catch(() => null));
    return mine.then((found) => {
      if (mine !== pending) return;
      systems = found;
      drawAll();
    });
  }

  drawAll();
  return {
    node: box("picker", labels.system, withSecond && labels.second, labels.scheme, labels.language),
    note,
    offer,
    hasOwnLabels: () => systems?.find(({ name }) => name === chosen.system)?.scheme === null,
    read: () => ({ ...chosen }),
    write: (values) => {
      Object.assign(chosen, values);
      drawAll();
    },
  };
}

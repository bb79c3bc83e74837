// What every other system says of the pair, in the chosen labels, and how far to trust each.

import { post } from "../api.js";
import { box, element, soft } from "../dom.js";
import { isEntailment, tag } from "../labels.js";
import { fold, later } from "../output.js";
import { systemsFor } from "../systems.js";
import { joined, percent } from "../wording.js";
import { numbersView } from "./numbers.js";
import { reasonView } from "./reason.js";

const GROUPS = [
  {
    heading: "Neural models",
    remark: "Trust these. Where they differ, go by accurate, and then by default.",
    holds: ({ name }) => ["default", "accurate", "neural"].includes(name),
  },
  {
    heading: "Systems that you trained",
    remark: "Each is as good as its training's report says, on pairs like those that it learned from.",
    holds: ({ kind }) => kind === "trained",
  },
  {
    heading: "Simpler systems, for comparison",
    remark: "These count shared words or follow rules. They are wrong far more often, so even together they do not outvote a neural model.",
    holds: () => true,
  },
];

export async function votesView(pair, scheme, verdict) {
  const others = (await systemsFor("judge", verdict.language)).filter(({ name }) => name !== verdict.system);
  const standing = ({ ready, schemes }) => (scheme && !schemes.includes(scheme) ? "unable" : ready ? "able" : "unready");
  const { able = [], unable, unready } = Object.groupBy(others, standing);
  const names = (systems) => joined(systems.map(({ name }) => name));
  const grouped = Map.groupBy(able, (system) => GROUPS.find((group) => group.holds(system)));
  const ask = ({ name }) =>
    post("judge", { ...pair, system: name, scheme: scheme || null, language: verdict.language, explain: true });
  return [
    GROUPS.filter((group) => grouped.has(group)).map((group) => [
      box("", element("h4", {}, group.heading), soft(group.remark)),
      box("votes", grouped.get(group).map((x) => later(async () => voteView(pair, x, await ask(x), verdict)))),
    ]),
    unable && soft(`Left out, since they cannot give ${scheme} labels: ${names(unable)}.`),
    unready && soft(`Not ready just now: ${names(unready)}.`),
  ];
}

function agrees(vote, verdict) {
  const isCoarser = [vote, verdict].some(({ label }) => label === "no_entailment");
  return isCoarser ? isEntailment(vote.label) === isEntailment(verdict.label) : vote.label === verdict.label;
}

function voteView(pair, { description }, vote, verdict) {
  const facts = [vote.confidence !== null && percent(vote.confidence), agrees(vote, verdict) ? "agrees" : "differs"];
  const summary = [
    element("span", { class: "name" }, vote.system),
    tag(vote.label),
    element("small", {}, ` ${facts.filter(Boolean).join(" · ")}`),
  ];
  return fold(summary, () => [soft(description), reasonView(pair, vote), numbersView(vote)], "vote");
}

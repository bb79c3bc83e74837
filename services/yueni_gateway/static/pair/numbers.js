// Shows the figures in any system's explanation: lists become tables, and the rest lines.

import { box, element, table } from "../dom.js";
import { spoken } from "../labels.js";

function cell(value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(cell).join(", ");
  if ("start" in value) return value.text;
  return Object.entries(value).map(([name, item]) => `${name} ${cell(item)}`).join(", ");
}

function partView([name, part]) {
  if (Array.isArray(part) && typeof part[0] === "object") {
    const headings = Object.keys(part[0]);
    return table(headings, part.map((row) => headings.map((heading) => cell(row[heading]))));
  }
  if (part?.constructor === Object) return table([name, ""], Object.entries(part).map((row) => row.map(cell)));
  return element("p", {}, element("span", { class: "soft" }, `${name}: `), cell(part));
}

export function numbersView({ explanation, votes }) {
  // These are drawn in the texts themselves.
  const { matches, reason, ...parts } = explanation ?? {};
  const members = (votes ?? []).map((vote) => [
    element("h4", {}, `Its member ${vote.system} says ${spoken(vote.label)}`),
    numbersView(vote),
  ]);
  return box("numbers stack", Object.entries(parts).map(partView), members);
}

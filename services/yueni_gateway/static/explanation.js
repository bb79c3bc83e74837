// Shows any system's explanation: lists become tables, and the rest lines.

import { element } from "./dom.js";

function cell(value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(cell).join(", ");
  if ("start" in value) return value.text;
  return Object.entries(value).map(([name, item]) => `${name} ${cell(item)}`).join(", ");
}

function table(headings, rows) {
  const line = (tag, cells) => element("tr", {}, cells.map((text) => element(tag, {}, text)));
  const lines = [line("th", headings), rows.map((row) => line("td", row.map(cell)))];
  return element("div", { class: "scroll" }, element("table", {}, lines));
}

export function explanationParts(explanation) {
  // Matches are drawn in the texts themselves.
  const { matches, reason, ...parts } = explanation ?? {};
  const details = Object.entries(parts).map(([name, part]) => {
    if (Array.isArray(part) && typeof part[0] === "object") {
      const headings = Object.keys(part[0]);
      return table(headings, part.map((row) => headings.map((heading) => row[heading])));
    }
    if (part?.constructor === Object) return table([name, ""], Object.entries(part));
    return element("p", {}, element("span", { class: "soft" }, `${name}: `), cell(part));
  });
  return reason ? [element("p", {}, reason.sentence), ...details] : details;
}

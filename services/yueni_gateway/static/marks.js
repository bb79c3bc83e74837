// Marks stretches of a text. The API counts code points, and JavaScript's strings do not.

import { box, element } from "./dom.js";
import { fold } from "./output.js";
import { counted } from "./wording.js";

const SHORT = 700;
const CONTEXT = 120;

// Cuts the characters at the edges of `spans`, which may overlap. `wrap` makes each covered piece.
function cut(characters, spans, wrap, from = 0, to = characters.length) {
  const inside = spans.flatMap(({ start, end }) => [start, end]).filter((at) => from < at && at < to);
  const cuts = [...new Set([from, to, ...inside])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const piece = characters.slice(cuts[index], end).join("");
    const covering = spans.filter((span) => span.start <= cuts[index] && end <= span.end);
    return covering.length ? wrap(piece, covering) : piece;
  });
}

const byLook = (piece, covering) => element("mark", { class: covering.map(({ look }) => look).join(" ") }, piece);
const paragraph = (...content) => element("p", { class: "text" }, content);

export const pieces = (text, spans, wrap = byLook) => cut(Array.from(text), spans, wrap);
export const marked = (text, spans, wrap) => paragraph(pieces(text, spans, wrap));

// Of a long text, only what surrounds the spans, with the whole of it behind a fold.
export function excerpted(text, spans) {
  const characters = Array.from(text);
  if (characters.length <= SHORT) return marked(text, spans);
  const windows = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const [from, to] = [Math.max(start - CONTEXT, 0), Math.min(end + CONTEXT, characters.length)];
    const last = windows.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else windows.push({ from, to });
  }
  const excerpts = (windows.length ? windows : [{ from: 0, to: 2 * CONTEXT }]).map(({ from, to }) =>
    paragraph(from && "… ", cut(characters, spans, byLook, from, to), to < characters.length && " …"),
  );
  const whole = fold(`Show all ${counted(characters.length, "character")}`, () => marked(text, spans));
  return box("stack", excerpts, whole);
}

// Builds the page from nodes, never from markup, so that users' text stays text.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
}

export const card = (...children) => element("div", { class: "card" }, ...children);
export const soft = (text) => element("p", { class: "soft" }, text);
export const percent = (share) => `${(100 * share).toFixed(1)}%`;
export const failure = (error) =>
  element("p", { class: "card alert no", role: "alert" }, error.message);

export function tone(label) {
  if (["entailment", "forward", "bidirectional"].includes(label)) return "yes";
  return { contradiction: "no", no_claim: "plain" }[label] ?? "unsure";
}

export function bars(probabilities) {
  const rows = Object.entries(probabilities ?? {}).map(([label, share]) => [
    element("span", {}, label),
    element("span", { class: `bar ${tone(label)}`, style: `--share: ${percent(share)}` }),
    element("span", {}, percent(share)),
  ]);
  return element("div", { class: "bars" }, rows);
}

// Cuts `text` at the edges of `spans`, which may overlap, and has `wrap` make each covered piece.
export function marked(text, spans, wrap) {
  // The API counts code points, and JavaScript's strings do not.
  const characters = Array.from(text);
  const edges = new Set([0, characters.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, index) => {
    const piece = characters.slice(cuts[index], end).join("");
    const covering = spans.filter((span) => span.start <= cuts[index] && end <= span.end);
    return covering.length ? wrap(piece, covering) : piece;
  });
  return element("p", { class: "text" }, pieces);
}

export function press(chosen, group) {
  for (const each of group) each.setAttribute("aria-pressed", each === chosen);
}

// Shows what `work` gives, or its error, in the panel's output. A later call wins over an earlier.
export async function showIn(panel, work) {
  const output = panel.querySelector(".output");
  const turn = (output.turn = Symbol());
  output.ariaBusy = "true";
  const content = await work().catch(failure);
  if (output.turn !== turn) return;
  fill(output, content);
  output.ariaBusy = "false";
}

// Sends the panel's form to `work`, and offers `examples` of its fields.
export function wireForm(panel, examples, work) {
  const form = panel.querySelector("form");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showIn(panel, () => work(new FormData(form)));
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  for (const [name, values] of Object.entries(examples)) {
    const onclick = () => {
      for (const field of form.querySelectorAll("textarea, input")) field.value = "";
      for (const [field, value] of Object.entries(values)) {
        form.querySelector(`[name=${field}]`).value = value;
      }
      form.requestSubmit();
    };
    form.querySelector(".examples").append(element("button", { type: "button", onclick }, name));
  }
}

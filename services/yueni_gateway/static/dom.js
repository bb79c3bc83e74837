// Builds the page from nodes, never from markup, so that users' text stays text.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean") node.toggleAttribute(name, value);
    else node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) node.append(child);
}

export const box = (look, ...children) => element("div", { class: look }, ...children);
export const card = (...children) => box("card", ...children);
export const soft = (...children) => element("p", { class: "soft" }, ...children);
export const alert = (text) => element("p", { class: "alert no", role: "alert" }, text);
export const notice = (...children) => element("p", { class: "alert unsure" }, ...children);

export const button = (name, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, name);

// Each of `choices` is a value and its wording.
export function setChoices(select, choices, chosen) {
  fill(select, choices.map(([value, text]) => element("option", { value }, text)));
  select.value = choices.some(([value]) => value === chosen) ? chosen : choices[0]?.[0];
}

export function list(name, choices, chosen, choose) {
  const onchange = () => choose(select.value);
  const select = element("select", { "aria-label": name, onchange });
  setChoices(select, choices, chosen);
  return element("label", {}, element("span", {}, name), select);
}

export function table(headings, rows) {
  const line = (tag, cells) => element("tr", {}, cells.map((cell) => element(tag, {}, cell)));
  const lines = [line("th", headings), rows.map((row) => line("td", row))];
  return element("div", { class: "scroll", tabindex: 0 }, element("table", {}, lines));
}

export function press(chosen, group) {
  for (const each of group) each.ariaPressed = each === chosen;
}

// Scrolls only if the node's top is out of sight, or too low to be read.
export function reveal(node) {
  const { top } = node.getBoundingClientRect();
  if (top < 0 || top > 0.7 * innerHeight) node.scrollIntoView({ block: "start" });
}

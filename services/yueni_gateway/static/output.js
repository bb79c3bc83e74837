// Shows work that takes a while, and may fail.

import { alert, box, element, fill } from "./dom.js";

// Shows what `work` gives, or its error, in `node`. A later call wins over an earlier.
export async function showIn(node, work) {
  const turn = (node.turn = Symbol());
  node.ariaBusy = "true";
  const content = await work().catch((error) => alert(error.message));
  if (node.turn !== turn) return;
  fill(node, content);
  node.ariaBusy = "false";
}

export function later(work) {
  const node = box("stack");
  showIn(node, work);
  return node;
}

// Its content is not worked out until it is first opened.
export function fold(summary, work, look = "") {
  const node = element("details", { class: look }, element("summary", {}, summary));
  node.addEventListener("toggle", () => node.append(later(async () => work())), { once: true });
  return node;
}

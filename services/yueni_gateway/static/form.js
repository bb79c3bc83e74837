// A form whose text outlives examples and visits to other pages, and whose result knows its age.

import { button, notice, reveal } from "./dom.js";
import { showIn } from "./output.js";
import { recall, remember } from "./storage.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

// `texts` and `options` each read and write one part of the form as plain values.
export function wireForm(panel, { texts, options, examples, work }) {
  const [form, output] = [panel.querySelector("form"), panel.querySelector(".output")];
  const read = () => ({ texts: texts.read(), options: options.read() });
  const blank = texts.read();
  const saved = recall(panel.id);
  // The user's own texts that examples have replaced, the latest last.
  const setAside = saved?.setAside ?? [];
  let example = saved?.example;
  let sent;

  const stale = notice("The form has changed since this result. ", button("Update it", () => form.requestSubmit()));
  const restore = button("Bring back my text", () => write(setAside.pop()), { class: "restore" });

  function changed() {
    remember(panel.id, { ...read(), setAside, example });
    restore.hidden = !setAside.length;
    stale.hidden = !sent || same(sent, read());
    output.classList.toggle("stale", !stale.hidden);
  }

  function write(values) {
    texts.write(values);
    form.dispatchEvent(new Event("input"));
  }

  function tryExample(values) {
    if (!same(texts.read(), blank) && !same(texts.read(), example)) setAside.push(texts.read());
    write(values);
    example = texts.read();
    form.requestSubmit();
  }

  form.addEventListener("input", changed);
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await showIn(output, async () => {
      await Promise.all([texts.settle?.(), options.settle?.()]);
      sent = read();
      changed();
      return work(sent.texts, sent.options);
    });
    if (form.parentElement.checkVisibility() && document.querySelector("#key").hidden) reveal(output);
  });

  const offers = Object.entries(examples).map(([name, values]) => button(name, () => tryExample(values)));
  form.querySelector(".examples").append(...offers, restore);
  output.before(stale);
  if (saved) {
    texts.write(saved.texts);
    options.write(saved.options);
  }
  form.dispatchEvent(new Event("input"));
}

// The sources of a check: texts that are typed, and documents that are dropped in.

import { upload } from "../api.js";
import { alert, box, button, element, fill, notice, soft } from "../dom.js";
import { wireDropping } from "../dropping.js";
import { marked } from "../marks.js";
import { fold } from "../output.js";
import { counted } from "../wording.js";

const isBlank = ({ id, text }) => !id && !text.trim();

export function wireSources(panel) {
  const [form, shown, readings] = ["form", ".sources", ".readings"].map((each) => panel.querySelector(each));
  // A document has its file's name as `id`, and a typed text has none.
  let sources;
  let reading = Promise.resolve();

  function write(next) {
    sources = next.length ? structuredClone(next) : [{ text: "" }];
    fill(shown, sources.map(sourceView));
  }

  function change(next) {
    write(next);
    form.dispatchEvent(new Event("input"));
  }

  function sourceView(source, index) {
    const name = `Source ${index + 1}`;
    const remove = button("Remove", () => change(sources.toSpliced(index, 1)), { "aria-label": `Remove source ${index + 1}` });
    const oninput = ({ target }) => (source.text = target.value);
    const rows = sources.length > 1 ? 3 : 5;
    const content = source.id
      ? fold([source.id, element("small", {}, ` ${counted(source.text.length, "character")}`)], () => marked(source.text, []))
      : element("textarea", { name: "source", rows, "aria-label": name, oninput }, source.text);
    return box("source", box("heading", element("small", {}, name), remove), content, source.notices?.map((each) => notice(each)));
  }

  // Each file is sent alone, so that one that is refused costs none of the others.
  async function add(file, status) {
    try {
      const { documents, notices } = await upload("documents", { file });
      status.remove();
      change([...sources.filter((each) => !isBlank(each)), { ...documents[0], notices }]);
    } catch ({ message }) {
      // This tab has no list of encodings.
      const advised = message.replace(/[^.]*“Encoding”\./, " Save it as UTF-8.");
      const named = advised.includes(file.name) ? advised : `${file.name}: ${advised}`;
      fill(status, alert(named), button("Dismiss", () => status.remove()));
    }
  }

  wireDropping(panel, (files) => {
    for (const file of files) {
      const status = readings.appendChild(box("heading", soft(`Reading ${file.name}…`)));
      reading = reading.then(() => add(file, status));
    }
  });
  form.elements.add.addEventListener("click", () => {
    change([...sources, { text: "" }]);
    shown.lastChild.querySelector("textarea").focus();
  });
  write([]);

  return {
    read: () => structuredClone(sources),
    write,
    // Empty boxes go, so that a citation's number is the one on screen.
    async settle() {
      await reading;
      if (sources.some(isBlank)) write(sources.filter((each) => !isBlank(each)));
    },
  };
}

// How one file is to be read: every option is a list of what the file itself offers.

import { box, element, list } from "../dom.js";
import { spoken } from "../labels.js";
import { CONTROLS } from "../wording.js";

const TASKS = [["judge", "pairs to judge"], ["check", "answers to check"]];
const ROLES = {
  judge: { needed: ["premise", "hypothesis"], others: ["label", "id", "category", "question"] },
  check: { needed: ["answer", "documents"], others: ["question", "label", "spans", "id"] },
};
const MEANINGS = {
  judge: "entailment neutral contradiction no_entailment forward reverse bidirectional independence".split(" "),
  check: ["supported", "unsupported"],
};
const TEXT_OPTIONS = {
  encoding: ["UTF-8", "UTF-16", "Shift_JIS", "EUC-JP", "Windows-1252", "Windows-1251", "GB18030", "EUC-KR"].map((x) => [x, x]),
  separator: [[",", "comma"], ["tab", "tab"], [";", "semicolon"], ["|", "bar"], [" ", "space"]],
  quoting: [["standard", "standard"], ["none", "none"]],
};
const UNCHOSEN = ["", "choose…"];

export class FileOptions {
  // A choice undoes those that rest on it: another table has other columns, and those other labels.
  #table = {};
  #columns = {};
  #meanings = new Map();
  // Whether the labels' usual meanings may be the wrong way round, as under "hallucinated".
  #areDoubted = false;
  #isOpen = false;
  #changed;

  constructor(changed) {
    this.#changed = changed;
  }

  fields() {
    // A comma parts the entries, and does not count in a label.
    const labels = [...this.#meanings].map(([written, meaning]) => `${written.replaceAll(",", " ")}=${meaning}`);
    return { ...this.#table, ...this.#columns, labels: labels.join() };
  }

  isSettled(preview) {
    return !this.#areDoubted || Object.keys(preview.labels).every((written) => this.#meanings.has(written));
  }

  view(preview) {
    if (preview.task === "corpus" || (!preview.format && preview.problem.code === "unsupported_format")) return [];
    const isUnexplained = Object.values(preview.labels).includes(null);
    this.#areDoubted ||= preview.task === "check" && preview.problem?.code === "unknown_label" && !isUnexplained;
    const meanings = Object.keys(preview.labels).map((written) => this.#meaningList(preview, written));
    const lists = [
      box("row", this.#tableLists(preview)),
      preview.columns.length && box("row", this.#columnLists(preview)),
      meanings.length && element("fieldset", { class: "row" }, element("legend", {}, CONTROLS.labels), meanings),
    ];
    this.#isOpen ||= Boolean(preview.problem);
    const attributes = { open: this.#isOpen, ontoggle: ({ target }) => (this.#isOpen = target.open) };
    return element("details", attributes, element("summary", {}, "Choose the columns, sheet and labels"), box("stack", lists));
  }

  #tableLists({ task, format, sheets, sheet, columns }) {
    const choose = (name) => (value) => {
      if (name === "sheet") delete this.#table.header;
      this.#table[name] = value;
      this.#columns = {};
      this.#forgetMeanings();
      this.#changed();
    };
    const textList = (name) => list(CONTROLS[name], [["", "detect"], ...TEXT_OPTIONS[name]], this.#table[name], choose(name));
    const numbered = columns.map((_, index) => `Column ${index + 1}`).join();
    const onchange = ({ target }) => choose("header")(target.checked ? numbered : "");
    const attributes = { type: "checkbox", "aria-label": CONTROLS.header, checked: Boolean(this.#table.header), onchange };
    const isTable = ["csv", "xlsx"].includes(format) && (columns.length || this.#table.header);
    return [
      list(CONTROLS.task, TASKS, task, choose("task")),
      sheets.length > 1 && list(CONTROLS.sheet, [UNCHOSEN, ...sheets.map((x) => [x, x])], sheet ?? this.#table.sheet, choose("sheet")),
      format !== "xlsx" && textList("encoding"),
      format === "csv" && [textList("separator"), textList("quoting")],
      isTable && element("label", { class: "tick" }, element("input", attributes), CONTROLS.header),
    ];
  }

  #columnLists({ task, columns, roles }) {
    const { needed, others } = ROLES[task];
    return [...needed, ...others].map((role) => {
      const [name, found, isNeeded] = [`${role}_column`, roles[role], needed.includes(role)];
      const read = found.length === 1 ? found[0] : found.length || isNeeded ? "" : "none";
      const chosen = this.#columns[name] || read;
      const choices = [
        !chosen && UNCHOSEN,
        !isNeeded && ["none", "none"],
        ...[...new Set(columns)].map((column) => [column, column]),
        role === "documents" && found.length > 1 && [found.join(), found.join(" and ")],
      ];
      return list(CONTROLS[name], choices.filter(Boolean), chosen, (value) => {
        this.#table.task = task;
        this.#columns[name] = value;
        if (role === "label") this.#forgetMeanings();
        this.#changed();
      });
    });
  }

  #meaningList({ task, labels }, written) {
    const chosen = this.#meanings.get(written) ?? (this.#areDoubted ? null : labels[written]);
    const choices = [!chosen && UNCHOSEN, ...MEANINGS[task].map((each) => [each, spoken(each)]), ["none", "no label"]];
    return list(`“${written}” means`, choices.filter(Boolean), chosen, (meaning) => {
      this.#meanings.set(written, meaning);
      this.#changed();
    });
  }

  #forgetMeanings() {
    this.#meanings.clear();
    this.#areDoubted = false;
  }
}

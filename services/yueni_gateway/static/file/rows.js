// Every row of a job, to be filtered, sorted and paged through.

import { call, query } from "../api.js";
import { box, button, card, element, list, press, reveal, soft } from "../dom.js";
import { spoken } from "../labels.js";
import { showIn } from "../output.js";
import { count } from "../wording.js";
import { rowView } from "./row.js";

const PAGE = 25;
const PAUSE_MILLISECONDS = 250;
const ORDERS = {
  judge: [["highest", "most confident first"], ["lowest", "least confident first"], ["file", "as in the file"]],
  check: [["lowest", "lowest score first"], ["highest", "highest score first"], ["file", "as in the file"]],
};

// `whole` is what holds for all the rows.
export function rowsView([job, other], whole) {
  const { counts, labelled, labels, runs } = whole;
  const kinds = [
    other && ["differences", "Where they differ"],
    labelled && ["mistakes", "Mistakes"],
    ["all", "All"],
    counts.errors && ["errors", "Errors"],
  ].filter(Boolean);
  const isChecked = job.task === "check";
  const show = isChecked && !other ? "all" : kinds.find(([kind]) => counts[kind])[0];
  const asked = { against: other?.id, show, order: isChecked || show === "mistakes" ? ORDERS[job.task][0][0] : "file" };
  const page = box("stack");

  function load(offset) {
    const turn = (to) => () => load(to).then(() => reveal(node));
    return showIn(page, async () => {
      const { rows, found } = await call(`jobs/${job.id}/rows?${query({ ...asked, offset, limit: PAGE })}`);
      if (!found) return soft("No row matches.");
      const pager = box(
        "buttons",
        soft(`${count(offset + 1)} to ${count(offset + rows.length)} of ${count(found)}`),
        offset && button("Previous", turn(offset - PAGE)),
        offset + PAGE < found && button("Next", turn(offset + PAGE)),
      );
      return [box("", rows.map((row) => rowView(row, runs))), pager];
    });
  }

  const ask = (name) => (value) => {
    asked[name] = value;
    load(0);
  };
  const tabs = kinds.map(([kind, name]) => {
    const choose = ({ target }) => {
      press(target, tabs);
      ask("show")(kind);
    };
    return button(`${name} (${count(counts[kind])})`, choose, { "aria-pressed": String(kind === show) });
  });
  const among = (names) => [["", "any"], ...names.map((label) => [label, spoken(label)])];
  let pause;
  const oninput = ({ target }) => {
    clearTimeout(pause);
    pause = setTimeout(ask("search"), PAUSE_MILLISECONDS, target.value);
  };
  const filters = box(
    "row",
    labelled && list("Gold label", among(labels.filter((label) => label !== "no_claims")), "", ask("gold")),
    list(other ? `Result of ${runs[0]}` : "Result", among(labels), "", ask("label")),
    list("Order", ORDERS[job.task], asked.order, ask("order")),
    element("label", { class: "wide" }, "Words or id", element("input", { type: "search", oninput })),
  );
  const node = card(box("buttons", tabs), filters, page);
  load(0);
  return node;
}

// "Check an answer": its form.

import { post } from "../api.js";
import { list, setChoices } from "../dom.js";
import { wireForm } from "../form.js";
import { systemsFor } from "../systems.js";
import { checkedView } from "./claims.js";
import { wireSources } from "./sources.js";

const EXAMPLES = {
  English: {
    sources: [
      {
        text:
          "The Portville harbour bridge opened in March 1932, after eight years of work. " +
          "It carries six lanes of road and two railway lines. " +
          "The bridge was closed for repairs for most of 1988. Crossing it has been free since then.",
      },
    ],
    question: "What should I know about the harbour bridge?",
    answer:
      "Happy to help! The bridge opened in 1932. It carries both cars and trains. " +
      "It has never been closed. Its architect won a national prize.",
  },
  日本語: {
    sources: [
      {
        text:
          "みなと大橋は八年の工事を経て、1932年3月に開通した。橋には六車線の道路と二本の線路がある。" +
          "1988年には修理のため通行止めになった。",
      },
    ],
    question: "",
    answer: "みなと大橋は1932年に開通しました。通行止めになったことは一度もありません。設計者は賞を受けました。",
  },
};

export function wireAnswer(panel) {
  const form = panel.querySelector("form");
  const { question, answer } = form.elements;
  const sources = wireSources(panel);
  wireForm(panel, {
    examples: EXAMPLES,
    texts: {
      read: () => ({ sources: sources.read(), question: question.value, answer: answer.value }),
      write(values) {
        sources.write(values.sources);
        [question.value, answer.value] = [values.question, values.answer];
      },
      settle: sources.settle,
    },
    options: checkerPicker(form),
    async work(values, { system }) {
      const documents = values.sources
        .filter(({ text }) => text.trim())
        .map(({ notices, ...source }, index) => ({ id: `Source ${index + 1}`, ...source }));
      if (!documents.length) throw new Error("There is no source to check against. Paste one, or drop a document.");
      const asked = { documents, answer: values.answer, question: values.question.trim() || null, system };
      return checkedView(values.answer, await post("check", asked));
    },
  });
}

// It shows only where a checker has been adapted, since there is else nothing to choose.
function checkerPicker(form) {
  const label = list("Checker", [["default", "default"]], "default", () => {});
  const select = label.lastChild;
  let wanted;
  label.hidden = true;
  form.querySelector(".primary").after(label);
  systemsFor("check").then(
    (systems) => {
      const names = ["default", ...systems.filter((each) => each.checks_only).map(({ name }) => name)];
      setChoices(select, names.map((name) => [name, name]), wanted);
      label.hidden = names.length === 1;
    },
    () => {},
  );
  return { read: () => ({ system: select.value }), write: ({ system }) => (wanted = system) };
}

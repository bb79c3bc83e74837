// "Judge a pair": its form, which keeps its choices to those that fit the texts.

import { post } from "../api.js";
import { wireForm } from "../form.js";
import { systemPicker } from "../systems.js";
import { verdictView } from "./verdict.js";

const EXAMPLES = {
  Apposition: {
    premise: "Ann Lee, the mayor of Portville, opened a new bridge and a school on Monday.",
    hypothesis: "The mayor of Portville opened a bridge.",
  },
  Number: {
    premise: "The harbour bridge opened in 1932, after eight years of work.",
    hypothesis: "The harbour bridge opened in 1952.",
  },
  含意: {
    premise: "花子は京都の大学で化学を教えている。",
    hypothesis: "花子は化学を教えている。",
  },
  矛盾: {
    premise: "太郎は駅前の店で新しい傘を買った。",
    hypothesis: "太郎は傘を買わなかった。",
  },
};
const PAUSE_MILLISECONDS = 300;
// The language shows in the start of a text.
const SAMPLE = 2000;

export function wirePair(panel) {
  const form = panel.querySelector("form");
  const { premise, hypothesis } = form.elements;
  const picker = systemPicker({ changed: () => form.dispatchEvent(new Event("input")) });
  form.querySelector(".primary").after(picker.node);
  form.append(picker.note);

  let pause;
  async function fitChoices() {
    clearTimeout(pause);
    const [first, second] = [premise, hypothesis].map(({ value }) => value.trim().slice(0, SAMPLE).toWellFormed());
    const asked = (first || second) && post("language", { premise: first, hypothesis: second }).catch(() => null);
    const isReversible = premise.value.length <= Number(hypothesis.dataset.limit);
    await picker.offer({ task: "judge", language: (await asked)?.language, isReversible });
  }
  form.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(fitChoices, PAUSE_MILLISECONDS);
  });

  wireForm(panel, {
    examples: EXAMPLES,
    texts: {
      read: () => ({ premise: premise.value, hypothesis: hypothesis.value }),
      write: (pair) => ([premise.value, hypothesis.value] = [pair.premise, pair.hypothesis]),
    },
    options: { ...picker, settle: fitChoices },
    async work(pair, { system, scheme, language }) {
      const options = { system, scheme: scheme || null, language: language || null, explain: true };
      return verdictView(pair, scheme, await post("judge", { ...pair, ...options }));
    },
  });
}

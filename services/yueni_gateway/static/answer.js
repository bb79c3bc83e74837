// "Check an answer": each claim coloured, with its evidence a click away.

import { post } from "./api.js";
import { bars, card, element, fill, marked, press, soft, tone, wireForm } from "./dom.js";

const MEANINGS = {
  entailment: "supported",
  contradiction: "contradicted",
  neutral: "unsupported",
  no_claim: "no claim",
};

const HEADLINES = {
  supported: ["Every claim is supported", "yes"],
  unsupported: ["Not every claim is supported", "no"],
  no_claims: ["Nothing was checked, since the answer makes no claim", "plain"],
};

const EXAMPLES = {
  English: {
    source:
      "The Portville harbour bridge opened in March 1932, after eight years of work. " +
      "It carries six lanes of road and two railway lines. " +
      "The bridge was closed for repairs for most of 1988. Crossing it has been free since then.",
    question: "What should I know about the harbour bridge?",
    answer:
      "Happy to help! The bridge opened in 1932. It carries both cars and trains. " +
      "It has never been closed. Its architect won a national prize.",
  },
  日本語: {
    source:
      "みなと大橋は八年の工事を経て、1932年3月に開通した。橋には六車線の道路と二本の線路がある。" +
      "1988年には修理のため通行止めになった。",
    answer: "みなと大橋は1932年に開通しました。通行止めになったことは一度もありません。設計者は賞を受けました。",
  },
};

export function wireAnswer(panel) {
  const sources = panel.querySelector(".sources");
  panel.querySelector("[name=add]").addEventListener("click", () => {
    const field = element("textarea", { name: "source", rows: 4 });
    sources.append(element("label", {}, `Source ${sources.children.length + 1}`, field));
    field.focus();
  });
  wireForm(panel, EXAMPLES, async (form) => {
    const documents = form
      .getAll("source")
      .map((text, index) => ({ id: `Source ${index + 1}`, text }))
      .filter(({ text }) => text.trim());
    const [answer, question] = [form.get("answer"), form.get("question").trim() || null];
    return view(answer, await post("check", { documents, answer, question }));
  });
}

function view(answer, { outcome, score, claims }) {
  const detail = card(soft("The answer makes no claim."));
  const buttons = new Map();
  const choose = (claim) => {
    press(buttons.get(claim), buttons.values());
    fill(detail, claimView(claim));
  };
  const text = marked(answer, claims, (_, [claim]) => {
    const onkeydown = (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      choose(claim);
    };
    // A real button would not flow with the text across lines.
    const attributes = { role: "button", tabindex: 0, onclick: () => choose(claim), onkeydown };
    const look = { class: `claim ${tone(claim.label)}`, title: MEANINGS[claim.label] };
    return buttons.set(claim, element("span", { ...attributes, ...look }, wrongWords(claim))).get(claim);
  });
  const first = claims.find(({ label }) => !["entailment", "no_claim"].includes(label)) ?? claims[0];
  if (first) choose(first);

  const legend = Object.entries(MEANINGS).map(([label, meaning]) => {
    const count = claims.filter((claim) => claim.label === label).length;
    return count && element("span", { class: `claim ${tone(label)}` }, `${count} ${meaning}`);
  });
  const [headline, mood] = HEADLINES[outcome];
  const isScored = score !== null && outcome !== "no_claims";
  const summary = card(
    element("h2", { class: `verdict ${mood}` }, headline),
    isScored && soft(`The chance that all of it is supported is ${Math.round(100 * score)}%.`),
    text,
    element("div", { class: "legend" }, legend),
  );
  return element("div", { class: "columns" }, summary, detail);
}

function wrongWords({ start, text, spans }) {
  const own = spans.map((span) => ({ ...span, start: span.start - start, end: span.end - start }));
  const wrap = (piece, [{ label }]) => element("mark", { class: tone(label) }, piece);
  return [...marked(text, own, wrap).childNodes];
}

function claimView({ text, label, probabilities, evidence }) {
  const quotes = evidence.map((span) =>
    element(
      "blockquote",
      { class: tone(span.contradicts ? "contradiction" : label) },
      soft(span.contradicts ? `${span.document} disagrees` : span.document),
      element("p", {}, span.text),
    ),
  );
  return [
    element("h2", { class: `verdict ${tone(label)}` }, MEANINGS[label]),
    element("p", {}, text),
    bars(probabilities),
    quotes.length && element("h3", {}, label === "neutral" ? "The closest passages" : "Evidence"),
    quotes,
  ];
}

// "Judge a pair": the verdict, the texts marked up, every system's vote, and the reasons.

import { post, usableSystems } from "./api.js";
import { bars, card, element, fill, marked, percent, press, soft, tone, wireForm } from "./dom.js";
import { explanationParts } from "./explanation.js";

const EXAMPLES = {
  Apposition: {
    premise: "Ann Lee, the mayor of Portville, opened a new bridge and a school on Monday.",
    hypothesis: "The mayor of Portville opened a bridge.",
  },
  Negation: {
    premise: "The company denied that it had sold its factory in Osaka.",
    hypothesis: "The company admitted selling a factory.",
  },
  含意: {
    premise: "花子は京都の大学で化学を教えている。",
    hypothesis: "花子は化学を教えている。",
  },
  矛盾: {
    premise: "その橋は1932年に開通し、今も多くの人が渡っている。",
    hypothesis: "その橋は一度も開通していない。",
  },
};

export function wirePair(panel) {
  wireForm(panel, EXAMPLES, async (form) => {
    const pair = { premise: form.get("premise"), hypothesis: form.get("hypothesis") };
    const options = { system: form.get("system"), scheme: form.get("scheme") || null };
    return view(pair, await post("judge", { ...pair, ...options, explain: true }));
  });
}

// The chosen system's verdict shows at once, and the others join it as they answer.
function view(pair, verdict) {
  const state = { pair, shown: verdict, verdicts: [verdict], annotations: [] };
  const [texts, reasons] = [card(), element("div")];
  const votes = element("div", { class: "votes" });
  const draw = () => {
    fill(texts, textsView(state));
    fill(reasons, reasonsView(state));
  };
  const addVote = (answer) => {
    const slot = element("button", { class: "vote plain", disabled: "" }, "…");
    votes.append(slot);
    answer.then((each) => {
      if (!state.verdicts.includes(each)) state.verdicts.push(each);
      fill(slot, voteView(each));
      slot.className = `vote ${each.label ? tone(each.label) : "plain"}`;
      slot.disabled = false;
      slot.onclick = () => {
        state.shown = each;
        press(slot, votes.children);
        draw();
      };
      if (each === verdict) press(slot, votes.children);
      draw();
    });
  };

  addVote(Promise.resolve(verdict));
  otherVerdicts(pair, verdict).then((answers) => answers.forEach(addVote));
  if (verdict.language === "en") {
    const annotated = post("annotate", { ...pair, language: "en" }).catch(() => ({ annotations: [] }));
    annotated.then(({ annotations }) => {
      state.annotations = annotations;
      draw();
    });
  }
  return [
    element("div", { class: "columns" }, verdictCard(verdict), texts),
    card(element("h3", {}, "What each system says"), votes),
    reasons,
  ];
}

async function otherVerdicts(pair, { system: chosen, language }) {
  const reads = ({ languages }) => languages.includes(language) || languages.includes("*");
  const systems = await usableSystems().catch(() => []);
  return systems
    .filter((system) => system.ready && system.name !== chosen && reads(system))
    .map(({ name: system }) =>
      post("judge", { ...pair, system, language, explain: true }).catch((error) => ({ system, error })),
    );
}

function verdictCard({ label, probabilities, system, language, signature }) {
  const by = element("small", {}, ` ${system} · ${language}`);
  return card(
    element("h2", { class: `verdict ${tone(label)}` }, label, by),
    probabilities ? bars(probabilities) : soft("This system has rules, and no probabilities."),
    element("p", { class: "signature" }, signature.replaceAll("|", " · ")),
  );
}

function voteView({ system, label, confidence }) {
  const sureness = label && (confidence === null ? "by rule" : percent(confidence));
  return [system, element("b", {}, label ?? "no answer"), element("small", {}, sureness)];
}

function textsView({ pair, shown, verdicts, annotations }) {
  const matcher = [shown, ...verdicts].find((each) => each.explanation?.matches?.length);
  const matches = matcher?.explanation.matches ?? [];
  const evidence = shown.evidence ?? [];
  const side = (name) => {
    const spans = [
      ...annotations.map((each) => ({ ...each[name], look: `construction ${each.phenomenon} c${each.construction_id}` })),
      ...matches.map((each) => ({ ...each[name], look: "match" })),
      ...(name === "premise" ? evidence.map((each) => ({ ...each, look: "evidence" })) : []),
    ];
    const wrap = (piece, covering) =>
      element("span", { class: covering.map((span) => span.look).join(" ") }, piece);
    return element("div", {}, soft(name), marked(pair[name], spans, wrap));
  };
  const legend = element(
    "div",
    { class: "legend" },
    matches.length && element("span", { class: "match" }, `matched by ${matcher.system}`),
    evidence.length && element("span", { class: "evidence" }, "evidence"),
    annotations.map(constructionLink),
  );
  return [side("premise"), side("hypothesis"), legend];
}

// Pointing at it, or reaching it by keyboard, lights the construction in both texts.
function constructionLink({ phenomenon, type, construction_id: id }) {
  const light = (on) => () => {
    for (const span of document.querySelectorAll(`.construction.c${id}`)) span.classList.toggle("linked", on);
  };
  const events = { onmouseenter: light(true), onfocus: light(true), onmouseleave: light(false), onblur: light(false) };
  return element("button", { class: phenomenon, ...events }, element("b", {}, phenomenon), ` ${type}`);
}

function reasonsView({ shown, verdicts }) {
  const proof = verdicts.find((each) => each.system === "proof" && each !== shown);
  return [shown, ...(shown.votes ?? []), proof].filter(Boolean).map((each) => {
    const parts = each.error ? [soft(each.error.message)] : explanationParts(each.explanation);
    const title = each.error ? `${each.system} gave no answer` : `Why ${each.system} says ${each.label}`;
    return parts.length && card(element("h3", {}, title), parts);
  });
}

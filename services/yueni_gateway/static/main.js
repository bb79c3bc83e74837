// Wires the three tabs. The address names the open one and, for files, the jobs on show.

import { wireAnswer } from "./answer/form.js";
import { wireFile } from "./file/panel.js";
import { wirePair } from "./pair/form.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelId = (tab) => tab.getAttribute("aria-controls");
// Where each tab was left.
const places = new Map();

wirePair(document.querySelector("#pair"));
wireAnswer(document.querySelector("#answer"));
const showJobs = wireFile(document.querySelector("#file"));

function followAddress() {
  const [, name, ...jobs] = location.hash.split("/");
  const chosen = tabs.find((tab) => panelId(tab) === name) ?? tabs[0];
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(panelId(tab)).hidden = tab !== chosen;
  }
  places.set(chosen, location.hash);
  if (name === "file") showJobs(jobs);
}

function openTab(tab) {
  history.replaceState(null, "", places.get(tab) || `#/${panelId(tab)}`);
  followAddress();
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => openTab(tab));
  tab.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = tabs.at((index + step) % tabs.length);
    openTab(next);
    next.focus();
  });
});
addEventListener("hashchange", followAddress);
followAddress();

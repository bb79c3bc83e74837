import { wireAnswer } from "./answer.js";
import { usableSystems } from "./api.js";
import { element, fill } from "./dom.js";
import { wireFile } from "./file.js";
import { wirePair } from "./pair.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelId = (tab) => tab.getAttribute("aria-controls");

function openTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(panelId(tab)).hidden = tab !== chosen;
  }
  history.replaceState(null, "", `#/${panelId(chosen)}`);
}

async function offerSystems() {
  // A failure shows when the user asks for something, with its message.
  const systems = await usableSystems().catch(() => [{ name: "default", description: "" }]);
  for (const select of document.querySelectorAll("select[name=system]")) {
    fill(select, systems.map(({ name, description }) => element("option", { title: description }, name)));
    select.value = "default";
  }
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

const keyForm = document.querySelector("#key");
keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("key", keyForm.elements.key.value.trim());
  location.reload();
});

openTab(tabs.find((tab) => location.hash === `#/${panelId(tab)}`) ?? tabs[0]);
wirePair(document.querySelector("#pair"));
wireAnswer(document.querySelector("#answer"));
wireFile(document.querySelector("#file"));
offerSystems();

// The API key. Requests that need it wait while it is asked for, so that nothing typed is lost.

import { alert, fill, reveal } from "./dom.js";
import { recall, remember } from "./storage.js";

const form = document.querySelector("#key");
let key = recall("key");
let asking = null;

const headersFor = (given) => (given ? { Authorization: `Bearer ${given}` } : {});
export const keyHeaders = () => headersFor(key);

export function askForKey() {
  if (!asking) {
    asking = Promise.withResolvers();
    form.hidden = false;
  }
  reveal(form);
  return asking.promise;
}

async function faultOf(given) {
  // No header can carry it, so the gateway would never see the request.
  const [stray] = given.match(/[^ -ÿ]/u) ?? [];
  if (stray) {
    return `A key cannot hold ${stray}. It may have been typed full-width, or pasted with quotation marks.`;
  }
  const response = await fetch("v1/systems", { headers: headersFor(given) }).catch(() => null);
  if (!response) return "The gateway does not answer. Is it still running?";
  return response.status === 401 ? "That is not this gateway's key." : null;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const given = form.elements.key.value.trim();
  const fault = await faultOf(given);
  fill(form.querySelector(".fault-line"), fault && alert(fault));
  if (fault) return;
  remember("key", (key = given));
  form.reset();
  form.hidden = true;
  asking?.resolve();
  asking = null;
});

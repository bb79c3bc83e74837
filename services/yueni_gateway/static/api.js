// Calls the gateway. A failure is thrown with its message, and with its status as the cause.

import { askForKey, keyHeaders } from "./key.js";
import { inPageTerms } from "./wording.js";

export async function send(path, options = {}) {
  const headers = { ...options.headers, ...keyHeaders() };
  const response = await fetch(`v1/${path}`, { ...options, headers }).catch(() => {
    const file = options.body instanceof FormData ? " If it is, the file has changed: choose it again." : "";
    throw new Error(`The gateway does not answer. Is it still running?${file}`);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    // The key may have been entered while this request was under way.
    if (headers.Authorization === keyHeaders().Authorization) await askForKey();
    return send(path, options);
  }
  const body = await response.json().catch(() => null);
  const message = body?.error?.message ?? `The gateway answered ${response.status}.`;
  throw new Error(inPageTerms(message), { cause: response.status });
}

export const call = async (path, options) => (await send(path, options)).json();

export const post = (path, body) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

const given = (fields) => Object.entries(fields).filter(([, value]) => value);

export const query = (fields) => new URLSearchParams(given(fields));

export function upload(path, fields) {
  const body = new FormData();
  for (const [name, value] of given(fields)) body.set(name, value);
  return call(path, { method: "POST", body });
}

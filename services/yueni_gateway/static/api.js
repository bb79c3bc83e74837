// Calls the gateway. A failure is thrown with the gateway's own message.

export async function send(path, options = {}) {
  const key = sessionStorage.getItem("key");
  const headers = { ...options.headers, ...(key && { Authorization: `Bearer ${key}` }) };
  const response = await fetch(`v1/${path}`, { ...options, headers }).catch(() => {
    throw new Error("The gateway does not answer. Is it still running?");
  });
  if (response.ok) return response;
  if (response.status === 401) document.querySelector("#key").hidden = false;
  const body = await response.json().catch(() => null);
  throw new Error(body?.error?.message ?? `The gateway answered ${response.status}.`, { cause: response.status });
}

export const call = async (path, options) => (await send(path, options)).json();

export const post = (path, body) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const usableSystems = async () =>
  (await call("systems")).systems.filter((system) => system.kind !== "untrained");

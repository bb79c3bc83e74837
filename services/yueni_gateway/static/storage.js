// What the page keeps for as long as its tab is open. None of it is sent anywhere.

export const recall = (name) => JSON.parse(sessionStorage.getItem(`yueni.${name}`));

export function remember(name, value) {
  try {
    sessionStorage.setItem(`yueni.${name}`, JSON.stringify(value));
  } catch {
    // It is more than the browser keeps, and an older value would mislead.
    sessionStorage.removeItem(`yueni.${name}`);
  }
}

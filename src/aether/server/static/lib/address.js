// Where the reader is, kept after the `#` so that a reload or a bookmark comes back to it. No server is sent that part.

import { Store } from "./ui.js";

const GUEST = "player.";

function read() {
  const parts = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  // A guest's link is meant to be kept. The author's token opens everything, so it is not left in the address.
  if (parts.token && !parts.token.startsWith(GUEST)) {
    sessionStorage.setItem("token", parts.token);
    delete parts.token;
    history.replaceState(null, "", linkTo(parts));
  }
  return parts;
}

export const linkTo = (parts) => `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
export const address = new Store(read());
export const token = () => address.value.token ?? sessionStorage.getItem("token");

export function goTo(parts, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", linkTo(parts));
  address.set(read());
}

addEventListener("hashchange", () => address.set(read()));

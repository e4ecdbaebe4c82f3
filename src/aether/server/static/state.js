// What is being looked at, and redrawing the panes when that changes.

import { Outdated, path } from "./api.js";
import { $ } from "./dom.js";

export const state = {
  server: null,
  worldId: null,
  session: null,
  cast: [],
  viewer: "", // whose picture the map shows; nobody's is the truth
  mind: "",
  inside: "mind",
  rumour: null, // the path that is open
  branch: null, // with `minute`, null for the present
  minute: null,
};

export const inWorld = (...parts) => path("worlds", state.worldId, ...parts);
export const inSession = (...parts) => inWorld("sessions", state.session.id, ...parts);
export const when = () => ({ branch: state.branch, minute: state.minute });
export const isNow = () => state.branch == null && state.minute == null;

const panes = new Map();

// A pane is drawn once at a time. However often it is asked for meanwhile, it is drawn once more.
export function pane(name, draw) {
  let drawing = null;
  let stale = false;
  const catchUp = async () => {
    while (stale) {
      stale = false;
      await draw().catch((error) => stale || complain(error));
    }
    drawing = null;
  };
  panes.set(name, () => {
    stale = true;
    return (drawing ??= catchUp());
  });
}

export const redraw = (...names) => Promise.all((names.length ? names : [...panes.keys()]).map((name) => panes.get(name)()));

export function look(changes, ...names) {
  Object.assign(state, changes);
  return redraw(...names);
}

export const backToNow = () => look({ branch: null, minute: null });

export function complain(error) {
  if (error instanceof Outdated) return;
  $("trouble").hidden = false;
  $("trouble").firstChild.textContent = error.message;
}

// A listener that shows what goes wrong in it.
export const trying = (work) => async (event) => {
  if (event?.type === "submit") event.preventDefault();
  $("trouble").hidden = true;
  try {
    await work(event);
  } catch (error) {
    complain(error);
  }
};

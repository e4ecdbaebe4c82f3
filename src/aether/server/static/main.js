// Signing in, choosing a world, and the tabs.

import { abandon, all, get, path, post } from "./api.js";
import { $, choices, el, fill, press } from "./dom.js";
import "./map.js";
import { forgetMind } from "./mind.js";
import "./rumours.js";
import { look, pane, state, trying } from "./state.js";
import { PLAYER, forgetStory } from "./story.js";
import { pause } from "./time.js";

function show(screen) {
  for (const each of [$("welcome"), $("sign-in"), document.querySelector("main")]) each.hidden = each !== screen;
}

async function start() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (asked.has("token")) sessionStorage.setItem("token", asked.get("token"));
  if (asked.has("token")) history.replaceState(null, "", location.pathname);
  try {
    state.server = await get("server");
  } catch (error) {
    if (error.code !== "unauthorized") throw error;
    show($("sign-in"));
    $("token").focus();
    if (sessionStorage.getItem("token")) throw error;
    return;
  }
  document.body.classList.toggle("authoring", state.server.is_author);
  if (!state.server.is_author) return open(state.server.world_id);
  const worlds = await listWorlds(asked.get("world") ?? "");
  return worlds.some((world) => world.id === asked.get("world")) ? open(asked.get("world")) : welcome();
}

async function listWorlds(chosen) {
  const worlds = await all("worlds");
  const named = worlds.map((world, place) => [world.id, `${place + 1}. ${world.name}`]);
  choices($("worlds"), [["", worlds.length ? "Open a world…" : "No worlds yet"], ...named], chosen);
  return worlds;
}

function leave() {
  pause();
  abandon();
}

async function welcome() {
  leave();
  const cards = (await all("scenarios")).map((scenario) => {
    const begin = trying(async () => open((await post("worlds", { scenario: scenario.id })).id));
    return el("button.card", { onclick: begin }, el("strong", scenario.name), el("span", scenario.description));
  });
  fill($("scenarios"), cards);
  $("worlds").value = $("clock").textContent = "";
  show($("welcome"));
}

async function open(worldId) {
  leave();
  const session = state.server.is_author ? await ownSession(worldId) : await get(path("worlds", worldId, "sessions", state.server.session_id));
  if (state.server.is_author) await listWorlds(worldId);
  const cast = state.server.is_author ? await all(path("worlds", worldId, "cast")) : [session.character];
  const mind = (cast.find((who) => !who.is_player) ?? cast[0])?.id ?? "";
  history.replaceState(null, "", `#${new URLSearchParams({ world: worldId })}`);
  leave(); // again, for what was begun in the old world while this one loaded
  forgetStory();
  forgetMind();
  for (const id of ["rumours", "branches"]) fill($(id));
  document.body.classList.toggle("watching", !session);
  show(document.querySelector("main"));
  await look({ worldId, session, cast, mind, viewer: "", rumour: null, branch: null, minute: null });
}

// A world that has no session yet, and one character who is meant to be played, is ready to play at once.
async function ownSession(worldId) {
  const sessions = await all(path("worlds", worldId, "sessions"));
  if (sessions.length) return sessions.findLast((each) => each.player === PLAYER) ?? (sessions.length === 1 ? sessions[0] : null);
  const players = (await all(path("worlds", worldId, "cast"))).filter((who) => who.is_player);
  return players.length === 1 ? post(path("worlds", worldId, "sessions"), { player: PLAYER }) : null;
}

pane("tabs", async () => {
  press("data-inside", state.inside);
  $("mind").hidden = state.inside !== "mind";
  $("rumours").hidden = state.inside !== "rumours";
  $("whose").hidden = state.inside !== "mind";
});

for (const tab of document.querySelectorAll("button[data-inside]")) {
  tab.onclick = () => look({ inside: tab.dataset.inside }, "tabs", "mind", "rumours", "map");
}
for (const tab of document.querySelectorAll("button[data-pane]")) {
  tab.onclick = () => press("data-pane", (document.body.dataset.pane = tab.dataset.pane));
}
$("trouble").lastChild.onclick = () => ($("trouble").hidden = true);
$("worlds").onchange = trying(() => ($("worlds").value ? open($("worlds").value) : welcome()));
$("new-world").onclick = trying(welcome);
$("sign-in").onsubmit = trying(() => {
  sessionStorage.setItem("token", $("token").value.trim());
  return start();
});

trying(start)();

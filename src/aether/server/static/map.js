// Who and what is where: in truth, or as one character believes.

import { get } from "./api.js";
import { $, choices, counted, el, fill, moment, percent, press } from "./dom.js";
import { layOut } from "./layout.js";
import { inWorld, isNow, look, pane, redraw, state, when } from "./state.js";

const FIGURES_SHOWN = 10;
const ROOM_WIDTH = 165;
const MANY_ROOMS = 12;

const unfolded = new Set();
let drawn = { rooms: [], cards: new Map() };

pane("map", async () => {
  choices($("viewer"), [["", "the truth"], ...state.cast.map((who) => [who.id, `what ${who.name} believes`])], state.viewer);
  const map = await get(inWorld("map"), { viewer: state.viewer, ...when() });
  $("clock").textContent = isNow() ? map.clock.text : `Looking back at ${map.clock.text}`;
  $("clock").classList.toggle("past", !isNow());
  const figures = [...map.rooms.flatMap((room) => room.figures), ...map.elsewhere];
  const mistaken = figures.filter((figure) => figure.truly);
  const heard = new Set(state.inside === "rumours" ? state.rumour?.people.map((who) => who.id) : []);
  const cells = layOut(map.rooms, Math.max(3, Math.floor($("map-scroll").clientWidth / ROOM_WIDTH)));
  $("rooms").classList.toggle("many", map.rooms.length > MANY_ROOMS);
  const names = new Map(map.rooms.map((room) => [room.id, room.name]));
  const cards = new Map(map.rooms.map((room) => [room.id, card(room, cells.get(room.id), names, heard)]));
  fill($("map-note"), note(mistaken.length, heard.size));
  fill($("rooms"), el("svg", { id: "ways", "aria-hidden": true }), [...cards.values()]);
  const unplaced = map.elsewhere.map((figure) => chip(figure, null, heard));
  fill($("elsewhere"), unplaced.length > 0 && el("div.room", el("h3", "Somewhere"), el("ul", unplaced)));
  if (drawn.mind !== state.mind) reveal($("rooms").querySelector("[aria-pressed=true]"));
  drawn = { rooms: map.rooms, cards, mind: state.mind };
  drawWays();
});

const reveal = (chip) => chip?.closest(".room").scrollIntoView({ block: "nearest", inline: "nearest" });

function note(mistakes, hearers) {
  const viewer = state.cast.find((who) => who.id === state.viewer);
  const ringed = hearers > 0 && " Those who have heard the rumour are ringed.";
  if (!state.server.is_author) return ["Where you believe everyone and everything to be.", ringed];
  if (!viewer) return ["Where everyone and everything really is.", ringed];
  const wrong = mistakes ? el("strong.wrong", `${counted(mistakes, "belief")} here ${mistakes === 1 ? "is" : "are"} false.`) : "All of it is true.";
  return [`The world as ${viewer.name} last knew it. `, wrong, ringed];
}

function card(room, [column, row], names, heard) {
  const urgency = (figure) =>
    8 * (figure.id === state.mind) + 4 * !!figure.truly + 2 * (figure.kind === "character") + heard.has(figure.id);
  const figures = [...room.figures].sort((a, b) => urgency(b) - urgency(a));
  const worthSpace = names.size > MANY_ROOMS ? figures.filter(urgency) : figures;
  const folded = unfolded.has(room.id) ? 0 : figures.length - Math.min(worthSpace.length, FIGURES_SHOWN);
  const unfold = () => unfolded.add(room.id) && redraw("map");
  const doors = room.exits.filter((way) => way.door && (way.door.open === false || way.door.wrong));
  return el(
    "div.room",
    { "--column": column, "--row": row, role: "group", "aria-label": room.name },
    el("h3", room.name),
    el("ul", figures.slice(0, figures.length - folded).map((figure) => chip(figure, room.id, heard)),
      folded > 0 && el("li", el("button.more", { onclick: unfold, "aria-label": `Show ${folded} more` }, `+${folded}`))),
    doors.map(({ door }) => el(`p.door.${door.wrong ? "wrong" : ""}`, doorText(door))),
    el("p.exits", `To ${room.exits.map((way) => names.get(way.to)).filter(Boolean).join(", ") || "nowhere"}`),
  );
}

const doorText = (door) => `${door.name}: ${door.locked ? "locked" : door.open ? "open" : "shut"}${door.wrong ? " (not so)" : ""}`;

function chip(figure, roomId, heard) {
  const { belief, truly } = figure;
  const marks = [figure.kind === "character" && "character", figure.status && "senseless", truly && "false", belief?.doubted && "doubted", heard.has(figure.id) && "heard"];
  const asides = [figure.holder.id !== roomId && figure.holder.name, figure.status !== "asleep" && figure.status, figure.hidden && "hidden"].filter(Boolean);
  const words = [
    figure.name,
    figure.status === "asleep" && el("sup", { role: "img", "aria-label": ", asleep", title: "asleep" }, " z"),
    asides.length > 0 && el("small", ` · ${asides.join(", ")}`),
    truly && el("small.truly", `really: ${truly.holder?.name ?? "nowhere"}`),
  ];
  const title = belief && `${percent(belief.confidence)} sure, as of ${moment(belief.minute)}`;
  const spec = `chip.${marks.filter(Boolean).join(".")}`;
  if (!state.cast.some((who) => who.id === figure.id)) return el("li", el(`span.${spec}`, { title }, words));
  const attributes = { title, "data-key": figure.id, "aria-pressed": figure.id === state.mind, onclick: () => openMind(figure.id) };
  return el("li", el(`button.${spec}`, attributes, words));
}

export function openMind(id) {
  press("data-pane", (document.body.dataset.pane = "inside"));
  return look({ mind: id, inside: "mind" }, "tabs", "mind", "map");
}

function drawWays() {
  const centre = (card) => [card.offsetLeft + card.offsetWidth / 2, card.offsetTop + card.offsetHeight / 2];
  const centres = new Map([...drawn.cards].map(([id, card]) => [id, centre(card)]));
  const lines = drawn.rooms.flatMap((room) => room.exits.filter((way) => centres.has(way.to)).map((way) => {
    const [[x1, y1], [x2, y2]] = [room.id, way.to].sort().map((id) => centres.get(id));
    return el(way.door?.open === false ? "line.shut" : "line", { x1, y1, x2, y2 });
  }));
  if ($("ways")) fill($("ways"), lines);
}

new ResizeObserver(drawWays).observe($("rooms"));
$("viewer").onchange = () => look({ viewer: $("viewer").value, mind: $("viewer").value || state.mind }, "map", "mind");

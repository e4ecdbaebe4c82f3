// What has been passed on, and its way from teller to teller.

import { get } from "./api.js";
import { $, counted, el, fill, moment, tag } from "./dom.js";
import { openMind } from "./map.js";
import { inWorld, look, pane, redraw, state, when } from "./state.js";

const SHOWN = 40;

pane("rumours", async () => {
  if (state.inside !== "rumours") return;
  const page = await get(inWorld("rumours"), { ...when(), limit: SHOWN });
  const wanted = state.rumour?.id ?? page.items[0]?.id;
  // It is kept in hand through a time when nobody had heard it, so that the slider can show it spread.
  const path = wanted && (await get(inWorld("rumours", wanted), when()).catch((error) => {
    if (error.code !== "not_found") throw error;
    return { ...state.rumour, people: [], reach: 0 };
  }));
  if ((state.rumour?.id ?? wanted) === wanted) state.rumour = path ?? null;
  const others = page.items.filter((rumour) => rumour.id !== wanted);
  fill(
    $("rumours"),
    path ? traced(path) : el("p.quiet", "Nobody has passed anything on yet."),
    others.length > 0 && el("h4", `Also going round (${page.total - 1})`),
    others.map(listed),
  );
  await redraw("map");
});

const marks = (rumour) => [rumour.lie && tag("wrong", "a lie"), rumour.wrong && !rumour.lie && tag("wrong", "false")];

function traced(path) {
  const told = Map.groupBy(path.people, (who) => who.told_by);
  const branch = (teller) => told.has(teller) && el("ul.tree.path", told.get(teller).map((who) => el("li", hearer(who), branch(who.id))));
  const believers = path.people.filter((who) => who.belief).length;
  const tally = `It has reached ${counted(path.reach, "person", "people")}.${state.server.is_author ? ` Believing it: ${believers}.` : ""}`;
  return el("div.traced", el("h3.name", { tabindex: -1, id: "traced" }, `“${path.statement}” `, marks(path)), el("p.quiet", tally), branch(null));
}

function hearer(who) {
  const known = state.cast.some((each) => each.id === who.id);
  const chip = el(`${known ? "button" : "span"}.chip.character.heard`, known && { "data-key": who.id, onclick: () => openMind(who.id) }, who.name);
  const stance = { active: "believes it", weakening: "doubts it" }[who.belief] ?? (state.server.is_author && "does not believe it");
  const words = [who.told_by == null ? "started it" : who.minute != null && moment(who.minute), stance];
  return el("p", chip, el("small", ` ${words.filter(Boolean).join(" · ")}`));
}

function listed(rumour) {
  const choose = async () => {
    await look({ rumour: { ...rumour, people: [] } }, "rumours");
    $("traced").focus();
  };
  const about = `from ${rumour.first_teller.name} · ${counted(rumour.reach, "person", "people")}`;
  return el("button.item", { onclick: choose }, el("span.statement", `${rumour.statement} `, marks(rumour)), el("small", about));
}

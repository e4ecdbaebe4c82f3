// One mind: how it stands, what it believes and remembers, and the author's changes to it.

import { get, path, post, remove } from "./api.js";
import { $, choices, el, fill, meter, moment, press, tag } from "./dom.js";
import { folding, grounds, reasons } from "./evidence.js";
import { inWorld, isNow, look, pane, redraw, state, trying, when } from "./state.js";

const AT_A_TIME = 30;
const LONGEST_PAGE = 1000;
const FRESH = { part: "beliefs", status: "active", limit: AT_A_TIME, editing: null };

let shown = { ...FRESH };
let onShow = ""; // the mind that the buttons belong to, which lags behind the one chosen

const inMind = (...parts) => `${onShow}/${path(...parts)}`;
const mayCurate = () => state.server.is_author && isNow();

function show(changes) {
  shown = { ...shown, limit: AT_A_TIME, editing: null, ...changes };
  return redraw("mind");
}

const changing = (label, key, change) =>
  mayCurate() && el("button.small", { "data-key": `${label}-${key}`, onclick: trying(() => change().then(() => redraw())) }, label);

pane("mind", async () => {
  choices($("whose"), state.cast.map((who) => [who.id, who.name]), state.mind);
  press("data-part", shown.part);
  if (state.inside !== "mind") return;
  if (!state.mind) return fill($("self"), el("p.quiet", "This world has no characters.")), fill($("contents"));
  const query = { ...when(), limit: shown.limit, words: $("words").value.trim(), status: shown.status };
  const [chosen, { part }] = [inWorld("minds", state.mind), shown];
  const [mind, page] = await Promise.all([get(chosen, when()), get(`${chosen}/${part}`, query)]);
  const pending = mind.holding_back ? (await get(`${chosen}/pending`, when())).items : [];
  onShow = chosen;
  const more = () => show({ limit: Math.min(shown.limit * 3, LONGEST_PAGE) });
  fill($("self"), overview(mind));
  fill(
    $("contents"),
    part === "beliefs" && [statuses(mind), pending.map(waiting)],
    page.items.map(part === "beliefs" ? belief : memory),
    page.total === 0 && el("p.quiet", "Nothing here."),
    page.next_offset != null && (shown.limit < LONGEST_PAGE
      ? el("button.small", { onclick: more }, `Show more of ${page.total}`)
      : el("p.quiet", "Search to find the rest.")),
  );
});

function overview(mind) {
  const row = (title, ...words) => [el("dt", title), el("dd", words)];
  const decision = mind.last_decision;
  const seeing = state.viewer === mind.id;
  const seeAs = () => {
    press("data-pane", (document.body.dataset.pane = "map"));
    look({ viewer: seeing ? "" : mind.id }, "map", "mind");
  };
  return [
    el("div.row", el("h3.name", mind.name),
      state.server.is_author && el("button.small", { "data-key": "see-as", "aria-pressed": seeing, onclick: seeAs }, "Their map")),
    el("p.quiet", [mind.role, mind.room && `in the ${mind.room.name}`, ...mind.traits].filter(Boolean).join(" · ")),
    el("dl",
      row("Energy", meter("Energy", mind.energy), ` ${mind.emotion} `, mind.refusing && tag("doubt", "refusing")),
      mind.goals.length > 0 && row("Goal", mind.goals[0].description, mind.goals.length > 1 && el("small", ` and ${mind.goals.length - 1} more`)),
      mind.plan.length > 0 && row("Plan", mind.plan.join(", then ")),
      mind.secrets.length > 0 && row("Hides", mind.secrets.map((secret) => el("p", secret.statement))),
      decision && row("Last", folding(
        inMind("decision"),
        [`${decision.choice ?? "did nothing"} `, el("small", `· ${decision.why} · ${moment(decision.minute)}`)],
        async () => reasons(await get(inMind("decisions", decision.id), when())),
      ))),
  ];
}

function statuses(mind) {
  const chips = Object.entries(mind.beliefs).filter(([status, count]) => count || status === shown.status).map(([status, count]) =>
    el("button.small", { "data-key": status, "aria-pressed": status === shown.status, onclick: () => show({ status }) }, `${status} ${count}`));
  const hold = mind.holding_back
    ? changing("Stop holding", "hold", () => remove(inMind("holds")))
    : changing("Hold new ones", "hold", () => post(inMind("holds")));
  return el("div.row.wrap", chips, hold);
}

const ruling = (label, claim) => changing(label, claim.statement, () => post(inMind("rulings", label.toLowerCase()), { fact: claim.fact }));

function waiting(claim) {
  const origin = el("small", `${claim.origin} · ${moment(claim.minute)} `);
  return el("div.item", el("p", tag("doubt", "pending"), claim.statement), el("div.row", origin, ruling("Approve", claim), ruling("Reject", claim)));
}

function belief(line) {
  const isHeld = line.status === "active" || line.status === "weakening";
  const summary = [
    el("span.statement", `${line.statement} `, line.wrong && tag("wrong", "false"), line.lie && tag("wrong", "from a lie")),
    el("span.about", isHeld && meter("Confidence", line.confidence), el("small", line.origin)),
  ];
  const trace = trying(async () => look({ inside: "rumours", rumour: await get(inWorld("rumours", line.rumour_id), when()) }));
  return el("div.item", folding(inMind(line.id), summary, async () => [
    grounds(await get(inMind("beliefs", line.id), when())),
    el("div.row", line.rumour_id && el("button.small", { onclick: trace }, "Trace the rumour"), ruling(isHeld ? "Reject" : "Approve", line)),
  ]));
}

function memory(record) {
  const change = (label) => changing(label, record.id, () => post(inMind("memories", record.id, label.toLowerCase())));
  if (record.type === "forgotten") return el("div.item", el("p.recalled", record.perspective), el("div.row", el("small", record.age), change("Restore")));
  if (shown.editing === record.id) return correction(record);
  const edit = async () => {
    await show({ editing: record.id, limit: shown.limit });
    $("correction").focus();
  };
  return el(
    "div.item",
    el("p.memory", { "--share": record.strength }, record.perspective),
    el("div.row", meter("Strength", record.strength), el("small", record.pinned ? "pinned" : record.age),
      mayCurate() && el("button.small", { "data-key": `Correct-${record.id}`, onclick: edit }, "Correct"),
      !record.pinned && change("Pin"), change("Forget")),
  );
}

function correction(record) {
  const text = el("textarea", { id: "correction", "aria-label": "The corrected memory", required: "", rows: 3 }, record.perspective);
  const leave = () => show({ limit: shown.limit });
  const save = trying(async () => {
    await post(inMind("memories", record.id, "correct"), { text: text.value });
    await Promise.all([leave(), redraw("map")]);
  });
  const buttons = [el("button.small.primary", "Save"), el("button.small", { type: "button", onclick: leave }, "Cancel")];
  return $("correction")?.form ?? el("form.item", { onsubmit: save }, text, el("div.row", buttons));
}

for (const tab of document.querySelectorAll("button[data-part]")) tab.onclick = () => show({ part: tab.dataset.part });
$("words").oninput = () => show({});
$("whose").onchange = () => {
  shown = { ...FRESH, part: shown.part };
  look({ mind: $("whose").value }, "mind", "map");
};

// One mind: how it stands, what it believes and remembers, and the author's changes to it.

import { get, path, post, remove } from "./api.js";
import { $, choices, el, fill, meter, moment, press, tag } from "./dom.js";
import { folding, grounds, reasons } from "./evidence.js";
import { inWorld, isNow, look, pane, redraw, state, trying, when } from "./state.js";

const AT_A_TIME = 30;
const LONGEST_PAGE = 1000;
const CHANGES = {
  correct: "Corrected:", forget: "Forgot:", restore: "Restored:", pin: "Pinned:", approve: "Approved:", reject: "Rejected:",
  hold: "Began to hold new beliefs.", release: "Stopped holding new beliefs.",
};
const FRESH = { part: "beliefs", status: "active", limit: AT_A_TIME, editing: null };

let shown = { ...FRESH };

export function forgetMind() {
  shown = { ...FRESH, part: shown.part };
  for (const id of ["self", "curations", "contents"]) fill($(id));
}

function show(changes) {
  shown = { ...shown, limit: AT_A_TIME, editing: null, ...changes };
  return redraw("mind");
}

// One reading of one mind at one time. The pane lags behind what is chosen, so whatever is drawn keeps hold of the
// reading that it shows, and acts on that alone.
async function read() {
  const [url, time, present] = [inWorld("minds", state.mind), when(), isNow()];
  const mind = await get(url, time);
  const at = (...parts) => `${url}/${path(...parts)}`;
  const rumour = inWorld("rumours");
  return {
    mind,
    at,
    mayCurate: state.server.is_author && present,
    get: (parts, query) => get(at(...parts), { ...time, ...query }),
    rumour: (id) => get(`${rumour}/${path(id)}`, time),
    // With `seen`, the server refuses if the story has been taken back since, as another tab can do.
    async change(send, parts, body) {
      if (!isNow()) throw new Error("Nothing was changed: the past is only for looking at.");
      await send(`${at(...parts)}?seen=${mind.commit}`, body).finally(() => redraw());
    },
  };
}

const changing = (reading, label, key, ...request) =>
  reading.mayCurate && el("button.small", { "data-key": `${label}-${key}`, onclick: trying(() => reading.change(...request)) }, label);

pane("mind", async () => {
  choices($("whose"), state.cast.map((who) => [who.id, who.name]), state.mind);
  press("data-part", shown.part);
  if (state.inside !== "mind") return;
  if (!state.mind) return forgetMind(), fill($("self"), el("p.quiet", "This world has no characters."));
  await draw().catch((error) => {
    if (error.code === "not_found") forgetMind(); // such as a time before the character came
    throw error;
  });
});

async function draw() {
  const { part, limit, status } = shown;
  const reading = await read();
  const [page, pending, curations] = await Promise.all([
    reading.get([part], { limit, status, words: $("words").value.trim() }),
    reading.mind.holding_back ? reading.get(["pending"]) : { items: [] },
    reading.mayCurate ? reading.get(["curations"], { limit: 1 }) : { items: [] },
  ]);
  const more = () => show({ limit: Math.min(shown.limit * 3, LONGEST_PAGE) });
  fill($("self"), overview(reading));
  fill($("curations"), curations.items.map((each) => curation(reading, each)));
  fill(
    $("contents"),
    part === "beliefs" && [statuses(reading), pending.items.map((claim) => waiting(reading, claim))],
    page.items.map((each) => (part === "beliefs" ? belief : memory)(reading, each)),
    page.total === 0 && el("p.quiet", "Nothing here."),
    page.next_offset != null && (shown.limit < LONGEST_PAGE
      ? el("button.small", { onclick: more }, `Show more of ${page.total}`)
      : el("p.quiet", "Search to find the rest.")),
  );
}

function overview(reading) {
  const { mind } = reading;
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
        reading.at("decision"),
        [`${decision.choice ?? "did nothing"} `, el("small", `· ${decision.why} · ${moment(decision.minute)}`)],
        async () => reasons(await reading.get(["decisions", decision.id])),
      ))),
  ];
}

function curation(reading, { id, change, about }) {
  const words = el("small", el("strong", CHANGES[change] ?? change), about && ` ${about}`);
  return el("div.row", words, changing(reading, "Undo change", "last", post, ["curations", id, "undo"]));
}

function statuses(reading) {
  const { mind } = reading;
  const chips = Object.entries(mind.beliefs).filter(([status, count]) => count || status === shown.status).map(([status, count]) =>
    el("button.small", { "data-key": status, "aria-pressed": status === shown.status, onclick: () => show({ status }) }, `${status} ${count}`));
  const hold = mind.holding_back
    ? changing(reading, "Stop holding", "hold", remove, ["holds"])
    : changing(reading, "Hold new ones", "hold", post, ["holds"]);
  return el("div.row.wrap", chips, hold);
}

const ruling = (reading, label, claim) => changing(reading, label, claim.statement, post, ["rulings", label.toLowerCase()], { fact: claim.fact });

function waiting(reading, claim) {
  const origin = el("small", `${claim.origin} · ${moment(claim.minute)} `);
  return el("div.item", el("p", tag("doubt", "pending"), claim.statement), el("div.row", origin, ruling(reading, "Approve", claim), ruling(reading, "Reject", claim)));
}

function belief(reading, line) {
  const isHeld = line.status === "active" || line.status === "weakening";
  const summary = [
    el("span.statement", `${line.statement} `, line.wrong && tag("wrong", "false"), line.lie && tag("wrong", "from a lie")),
    el("span.about", isHeld && meter("Confidence", line.confidence), el("small", line.origin)),
  ];
  const trace = trying(async () => look({ inside: "rumours", rumour: await reading.rumour(line.rumour_id) }));
  const buttons = el("div.row.unfolded", line.rumour_id && el("button.small", { "data-key": `trace-${line.id}`, onclick: trace }, "Trace the rumour"),
    ruling(reading, isHeld ? "Reject" : "Approve", line));
  return el("div.item", folding(reading.at(line.id), summary, async () => grounds(await reading.get(["beliefs", line.id])), buttons));
}

function memory(reading, record) {
  const change = (label) => changing(reading, label, record.id, post, ["memories", record.id, label.toLowerCase()]);
  if (record.type === "forgotten") return el("div.item", el("p.recalled", record.perspective), el("div.row", el("small", record.age), change("Restore")));
  // Every mind has a mem_1, and an undo gives an id out again.
  const identity = `${reading.at(record.id)} ${record.created_at}`;
  if (reading.mayCurate && shown.editing === identity) return correction(reading, record, identity);
  const edit = async () => {
    await show({ editing: identity, limit: shown.limit });
    $("correction")?.focus();
  };
  return el(
    "div.item",
    el("p.memory", { "--share": record.strength }, record.perspective),
    el("div.row", meter("Strength", record.strength), el("small", record.pinned ? "pinned" : record.age),
      reading.mayCurate && el("button.small", { "data-key": `Correct-${record.id}`, onclick: edit }, "Correct"),
      !record.pinned && change("Pin"), change("Forget")),
  );
}

// What has been typed outlasts a redraw, but only of the same memory.
function correction(reading, record, identity) {
  const attributes = { id: "correction", "data-key": identity, "aria-label": "The corrected memory", required: "", rows: 3 };
  const old = $("correction");
  const text = old?.dataset.key === identity ? old : el("textarea", attributes, record.perspective);
  const leave = () => show({ limit: shown.limit });
  const save = trying(async () => {
    await reading.change(post, ["memories", record.id, "correct"], { text: text.value });
    if (shown.editing === identity) await leave();
  });
  const buttons = [el("button.small.primary", { "data-key": "save" }, "Save"), el("button.small", { "data-key": "cancel", type: "button", onclick: leave }, "Cancel")];
  // The old form is kept, since moving the text out of it would take the focus away.
  const form = text.form ?? el("form.item", text, el("div.row", buttons));
  form.onsubmit = save;
  return form;
}

for (const tab of document.querySelectorAll("button[data-part]")) tab.onclick = () => show({ part: tab.dataset.part });
$("words").oninput = () => show({});
$("whose").onchange = () => {
  shown = { ...FRESH, part: shown.part };
  look({ mind: $("whose").value }, "mind", "map");
};

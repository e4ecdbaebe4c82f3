// Why a character believes or did something, as a tree that opens on demand.

import { el, fill, moment, percent, tag } from "./dom.js";
import { complain } from "./state.js";

const opened = new Set();

// It stays open when its pane is drawn again, and keeps its old contents until the new ones have come.
// So buttons go in the `footer`, which is never kept.
export function folding(key, summary, contents, footer) {
  const old = document.querySelector(`[data-folding="${CSS.escape(key)}"]`);
  const body = old ?? el("div.unfolded", { "data-folding": key });
  const isOpen = old?.parentNode.open ?? opened.has(key);
  const details = el("details", { open: isOpen ? "" : null }, el("summary", { "data-key": key }, summary), body, footer);
  details.ontoggle = () => {
    opened[details.open ? "add" : "delete"](key);
    if (details.open) contents().then((nodes) => fill(body, nodes), complain);
  };
  return details;
}

export function grounds(why) {
  if (why.repeated) return el("p.quiet", "Its evidence is shown above.");
  return el(
    "ul.tree",
    why.support.map((each) => cause(each, false)),
    why.against.map((each) => cause(each, true)),
    why.left_out > 0 && el("li.quiet", `and ${why.left_out} more`),
  );
}

function cause(each, against) {
  return el(
    "li",
    el("p", against && tag("doubt", "against"), el("strong", each.origin), ` · ${moment(each.minute)} `, each.lie && tag("wrong", "a lie")),
    el("p.recalled", each.memory?.perspective ?? each.statement),
    each.teller && held(each.teller, each.knew_better ? `${each.teller.believer.name} knew better` : `${each.teller.believer.name} believed`),
    each.premises.map((premise) => held(premise, "From")),
    each.other_premises.map((premise) => el("p", `From: ${premise}`)),
    each.shaken_premises.map((premise) => el("p", tag("doubt", "since doubted or given up"), ` ${premise}`)),
  );
}

const held = (why, lead) => [el("p", `${lead}: ${why.statement} `, el("small", percent(why.confidence))), grounds(why)];

export function reasons(decision) {
  const part = (title, items) => items.length > 0 && [el("h4", title), el("ul.tree", items.map((each) => el("li", each)))];
  return [
    part("Noticed", decision.noticed.map((memory) => memory.perspective)),
    part("Weighed", decision.options.map((each) => [`${each.motive} `, el("small", `${each.score.toFixed(0)} · ${each.outcome}`)])),
    part("Believing", [...decision.believing.map((why) => [el("p", why.statement), grounds(why)]), ...decision.also_believing]),
    part("What came of it", [...decision.outcome, ...(decision.rejection ? [decision.rejection] : [])]),
  ];
}

// Why a character believes or did something, as a tree.

import { html } from "../lib/ui.js";
import { moment, percent } from "../lib/words.js";
import { Tag } from "../shell/parts.js";
import { RuleLink } from "./parts.js";

export function Grounds({ why }) {
  if (why.repeated) return html`<p class="quiet">Its evidence is shown above.</p>`;
  return html`
    <ul class="tree">
      ${why.support.map((cause) => html`<${Cause} cause=${cause} />`)}
      ${why.against.map((cause) => html`<${Cause} cause=${cause} isAgainst />`)}
      ${why.left_out > 0 && html`<li class="quiet">and ${why.left_out} more</li>`}
    </ul>`;
}

const Cause = ({ cause, isAgainst }) => html`
  <li>
    <p>
      ${isAgainst && html`<${Tag} kind="doubt">against<//> `}<strong>${cause.origin}</strong> <small>${moment(cause.minute)}</small>
      ${cause.lie && html` <${Tag} kind="wrong">a lie<//>`}
    </p>
    <p class="recalled">${cause.memory?.perspective ?? cause.statement}</p>
    ${cause.slip && html`<p><${Tag} kind="doubt">garbled<//> ${cause.slip}</p>`}
    ${cause.teller && html`<${Held} why=${cause.teller} lead="${cause.teller.believer.name} ${cause.knew_better ? "knew better" : "believed"}" />`}
    ${cause.premises.map((premise) => html`<${Held} why=${premise} lead="From" />`)}
    ${cause.other_premises.map((premise) => html`<p>From: ${premise}</p>`)}
    ${cause.shaken_premises.map((premise) => html`<p><${Tag} kind="doubt">since doubted or given up<//> ${premise}</p>`)}
  </li>`;

const Held = ({ why, lead }) => html`<p>${lead}: ${why.statement} <small>${percent(why.confidence)}</small></p><${Grounds} why=${why} />`;

export function Reasons({ stage, who, decision }) {
  const part = (title, items) => items.length > 0 && html`<h4>${title}</h4><ul class="tree">${items.map((each) => html`<li>${each}</li>`)}</ul>`;
  const believing = decision.believing.map((why) => html`<p>${why.statement}</p><${Grounds} why=${why} />`);
  return html`
    <p>Why: ${decision.why} <${RuleLink} stage=${stage} name=${decision.rule} who=${who} /></p>
    ${part("Noticed", decision.noticed.map((memory) => memory.perspective))}
    ${part("Weighed", decision.options.map((each) => html`${each.motive} <small>${each.score.toFixed(0)} · ${each.outcome}</small>`))}
    ${part("Believing", [...believing, ...decision.also_believing])}
    ${part("What came of it", [...decision.outcome, decision.rejection].filter(Boolean))}`;
}

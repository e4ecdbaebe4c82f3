// What a character believes, with the evidence for each belief, and a way to plant another.

import { fieldsOf } from "../../lib/requests.js";
import { html, useState } from "../../lib/ui.js";
import { Meter, Search, Tag } from "../../shell/parts.js";
import { Grounds } from "../evidence.js";
import { Folding, Listing } from "../parts.js";

export function Beliefs({ stage, at, mind, curator }) {
  const [kind, setKind] = useState("active");
  const [words, setWords] = useState("");
  const plant = curator.doing((event) => curator.change(["beliefs"], fieldsOf(event.target)).then(() => event.target.reset()));
  const statuses = Object.entries(mind.beliefs).filter(([status, count]) => count || status === kind);
  return html`
    <form class="row" onSubmit=${plant}>
      <input name="text" aria-label="A belief to plant" placeholder="Have them believe…" autocomplete="off" required disabled=${!stage.isNow} />
      <button class="small" disabled=${!curator.isAllowed}>Plant</button>
    </form>
    <div class="row">
      <${Search} label="Search beliefs" value=${words} onType=${setWords} />
      <select aria-label="Which beliefs" value=${kind} onChange=${(event) => setKind(event.target.value)}>
        ${statuses.map(([status, count]) => html`<option key=${status} value=${status}>${status} (${count})</option>`)}
        <option value="false">false</option>
      </select>
    </div>
    <${Listing} stage=${stage} part=${at("beliefs")} query=${{ words: words.trim(), ...(kind === "false" ? { wrong: true } : { status: kind }) }} empty="None.">
      ${(belief) => html`<${Belief} key=${belief.id} stage=${stage} at=${at} belief=${belief} curator=${curator} />`}
    <//>`;
}

function Belief({ stage, at, belief, curator }) {
  const isHeld = ["active", "weakening"].includes(belief.status);
  const summary = html`
    <span class="statement">
      ${belief.statement} ${belief.wrong && html`<${Tag} kind="wrong">false<//>`} ${belief.lie && html`<${Tag} kind="wrong">from a lie<//>`}
    </span>
    <small>${isHeld && html`<${Meter} label="Confidence" share=${belief.confidence} /> `}${belief.origin}</small>`;
  const footer = html`
    <div class="row">
      ${belief.rumour_id && html`<button class="small" onClick=${() => stage.openRumour(belief.rumour_id)}>Trace the rumour</button>`}
      ${curator.button(isHeld ? "Reject" : "Approve", ["rulings", isHeld ? "reject" : "approve"], { fact: belief.fact })}
    </div>`;
  return html`
    <li>
      <${Folding} summary=${summary} footer=${footer} stage=${stage} part=${at("beliefs", belief.id)}>
        ${(why) => html`${belief.truth && html`<p class="truth">In truth: ${belief.truth}</p>`}<${Grounds} why=${why} />`}
      <//>
    </li>`;
}

// The branch that is shown beside another: where they first differ, and who believes what on each.

import { html, useState } from "../lib/ui.js";
import { moment } from "../lib/words.js";
import { Tag } from "../shell/parts.js";
import { Listing, Who } from "./parts.js";

export function Comparison({ stage }) {
  const { branches, when } = stage;
  const [chosenId, setChosenId] = useState(null);
  const shown = branches.find((each) => (when.branch == null ? each.checked_out : each.id === when.branch));
  const others = branches.filter((each) => each !== shown);
  const other = [chosenId, shown.parent_id, others.at(-1)?.id].find((id) => others.some((each) => each.id === id));
  const [isAtTips, setAtTips] = useState(false);
  if (!other) return html`<p class="quiet">There is one branch so far. Slide to a moment, fork there, change something and run. Then compare the two here.</p>`;
  const reached = Math.min(when.minute ?? Infinity, shown.last_minute);
  const shared = Math.min(reached, others.find((each) => each.id === other).last_minute);
  const isUneven = shown.last_minute !== others.find((each) => each.id === other).last_minute && when.minute == null;
  return html`
    <label class="row"><span>Compare <strong>${shown.id}</strong> with</span>
      <select aria-label="The other branch" value=${other} onChange=${(event) => setChosenId(event.target.value)}>
        ${others.map((each) => html`<option key=${each.id} value=${each.id}>${each.id}</option>`)}
      </select>
    </label>
    ${isUneven && html`
      <p class="quiet">
        One has run further than the other. ${isAtTips ? "Each is shown at its end." : `Both are shown at ${moment(shared)}.`}${" "}
        <button class="link" onClick=${() => setAtTips(!isAtTips)}>${isAtTips ? `Compare both at ${moment(shared)}` : "Compare their ends"}</button>
      </p>`}
    <${Listing} stage=${stage} part="comparison" query=${{ a: shown.id, b: other, branch: null, minute: isUneven && isAtTips ? null : shared }} pageOf=${(answer) => answer.people}
      head=${(answer) => html`<${Parting} ...${answer} />`} empty="Everyone stands and believes alike on both.">
      ${(who) => html`<${Differing} key=${who.id} stage=${stage} who=${who} sides=${[shown.id, other]} />`}
    <//>`;
}

const Sides = ({ names, children }) => html`
  <table class="sides">
    <thead><tr>${names.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${children}</tbody>
  </table>`;

function Parting({ a, b, parted_minute, first_difference: first }) {
  const cell = (lines) => html`<td>${lines.length ? lines.map((line) => html`<p>${line}</p>`) : html`<p class="quiet">Nothing of the kind.</p>`}</td>`;
  return html`
    <h2>Where they first differ</h2>
    <p>They part at ${moment(parted_minute)}. ${first ? `The first difference is at ${moment(first.minute)}.` : "The same has happened on both, as far as both have run."}</p>
    ${first && html`<${Sides} names=${[a.id, b.id]}><tr>${cell(first.a)}${cell(first.b)}</tr><//>`}
    <h2>Who believes what</h2>`;
}

function Differing({ stage, who, sides }) {
  const belief = (statement, isWrong) => html`
    <td>${statement ?? html`<span class="quiet">No belief.</span>`} ${isWrong && html`<${Tag} kind="wrong">false<//>`}</td>`;
  return html`
    <li aria-label=${who.name}>
      <${Who} stage=${stage} who=${who} />
      <${Sides} names=${sides}>
        ${who.room_a !== who.room_b && html`<tr>${[who.room_a, who.room_b].map((room) => html`<td class="quiet">Whereabouts: ${room ?? "none"}</td>`)}</tr>`}
        ${who.beliefs.map((pair) => html`<tr>${belief(pair.a, pair.a_wrong)}${belief(pair.b, pair.b_wrong)}</tr>`)}
      <//>
      ${who.more > 0 && html`<small>and ${who.more} more</small>`}
    </li>`;
}

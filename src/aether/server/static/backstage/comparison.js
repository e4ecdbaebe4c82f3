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
  if (!other) return html`<p class="quiet">There is one branch so far. Slide to a moment, fork there, change something and run. Then compare the two here.</p>`;
  return html`
    <label class="row"><span>Compare <strong>${shown.id}</strong> with</span>
      <select aria-label="The other branch" value=${other} onChange=${(event) => setChosenId(event.target.value)}>
        ${others.map((each) => html`<option key=${each.id} value=${each.id}>${each.id}</option>`)}
      </select>
    </label>
    <${Listing} stage=${stage} part="comparison" query=${{ a: shown.id, b: other, branch: null }} pageOf=${(answer) => answer.people}
      head=${(answer) => html`<${Parting} stage=${stage} ...${answer} />`} empty="Everyone stands and believes alike on both.">
      ${(who) => html`<${Differing} key=${who.id} stage=${stage} who=${who} sides=${[shown.id, other]} />`}
    <//>`;
}

const Sides = ({ names, children }) => html`
  <table class="sides">
    <thead><tr>${names.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${children}</tbody>
  </table>`;

function Parting({ stage, a, b, parted_minute, first_difference: first }) {
  const cell = (lines) => html`<td>${lines.length ? lines.map((line) => html`<p>${line}</p>`) : html`<p class="quiet">Nothing of the kind.</p>`}</td>`;
  const earlier = Math.min(a.minute, b.minute);
  return html`
    <h2>Where they first differ</h2>
    <p>They part at ${moment(parted_minute)}. ${first ? `The first difference is at ${moment(first.minute)}.` : "The same has happened on both, as far as both have run."}</p>
    ${first && html`<${Sides} names=${[a.id, b.id]}><tr>${cell(first.a)}${cell(first.b)}</tr><//>`}
    <h2>Who believes what</h2>
    ${a.minute !== b.minute && html`
      <p class="quiet">
        One has run further than the other.${" "}
        <button class="link" onClick=${() => stage.lookAt({ branch: a.id, minute: earlier })}>Compare both at ${moment(earlier)}</button>
      </p>`}`;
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

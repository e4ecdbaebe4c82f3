// Small pieces that several of the author's panels use.

import { useRead } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { Pager, Reading } from "../shell/parts.js";

const AT_A_TIME = 30;

// Reads a part of the world at the moment that is shown.
export const useShown = (stage, part, query = {}) => useRead(`${stage.url}/${part}`, { ...stage.when, ...query }, stage.revision);

// A list, a page at a time. `children` draws one item, and `head` is given the whole answer.
export function Listing({ stage, part, query = {}, pageOf = (answer) => answer, head, empty, children }) {
  const asked = JSON.stringify([part, query]);
  const [turned, setTurned] = useState({});
  const offset = turned.asked === asked ? turned.offset : 0;
  const reading = useShown(stage, part, { ...query, offset, limit: AT_A_TIME });
  return html`
    <${Reading} of=${reading}>${(answer) => html`
      ${head?.(answer)}
      ${pageOf(answer).items.length ? html`<ul class="items">${pageOf(answer).items.map(children)}</ul>` : html`<p class="quiet">${empty}</p>`}
      <${Pager} page=${pageOf(answer)} offset=${offset} size=${AT_A_TIME} onTurn=${(offset) => setTurned({ asked, offset })} />`}<//>`;
}

// Its contents are read only while it is open.
export function Folding({ summary, stage, part, children, footer }) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <details onToggle=${(event) => setOpen(event.target.open)}>
      <summary>${summary}</summary>
      ${isOpen && html`<div class="unfolded"><${Unfolded} stage=${stage} part=${part} draw=${children} />${footer}</div>`}
    </details>`;
}

const Unfolded = ({ stage, part, draw }) => html`<${Reading} of=${useShown(stage, part)}>${draw}<//>`;

// A guise has a name and no mind.
export const Who = ({ stage, who }) => (stage.cast.some((each) => each.id === who.id)
  ? html`<button class="chip" onClick=${() => stage.openMind(who.id)}>${who.name}</button>`
  : html`<span>${who.name}</span>`);

export const RuleLink = ({ stage, name, who }) =>
  name && html`<button class="link" onClick=${() => stage.openRule(name, who)}>Rule: ${name}</button>`;

export const CastChoice = ({ stage, label, value, nobody, onChoose }) => html`
  <select aria-label=${label} value=${value} onChange=${(event) => onChoose(event.target.value)}>
    ${nobody && html`<option value="">${nobody}</option>`}
    ${stage.cast.map((who) => html`<option key=${who.id} value=${who.id}>${who.name}</option>`)}
  </select>`;

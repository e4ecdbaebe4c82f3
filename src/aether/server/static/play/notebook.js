// The character's notebook: which claims conflict, who said what, and what was found.

import { html, useState } from "../lib/ui.js";
import { counted, hasWords } from "../lib/words.js";
import { Search, Tag } from "../shell/parts.js";

const PEOPLE_SHOWN = 40;

export function Notebook({ scene: { clues, known }, onName }) {
  const [words, setWords] = useState("");
  const fitting = clues.filter((clue) => hasWords(`${clue.statement} ${clue.grounds}`, words));
  const everyone = known.filter((each) => each.kind === "character");
  const ids = new Set(everyone.map((who) => who.id));
  const pages = everyone
    .map((who) => ({
      who,
      said: fitting.filter((clue) => clue.teller_id === who.id),
      about: fitting.filter((clue) => clue.teller_id !== who.id && clue.about.includes(who.id)),
    }))
    .filter(({ who, said, about }) => said.length || about.length || hasWords(who.name, words))
    .sort((one, other) => other.said.length + other.about.length - one.said.length - one.about.length || other.who.in_view - one.who.in_view || one.who.name.localeCompare(other.who.name));
  const found = fitting.filter((clue) => !ids.has(clue.teller_id) && !(clue.known_before && clue.about.some((id) => ids.has(id))));
  const disputes = disputesAmong(clues).filter((sides) => sides.some((clue) => fitting.includes(clue)));
  return html`
    <${Search} label="Search the notebook" value=${words} onType=${setWords} />
    ${disputes.length > 0 && html`
      <section aria-label="These cannot all be true">
        <h2>These cannot all be true</h2>
        ${disputes.map((sides) => html`<ul class="clues dispute">${sides.map((clue) => html`<${Clue} clue=${clue} isListed=${false} />`)}</ul>`)}
      </section>`}
    <h2>People</h2>
    ${pages.slice(0, PEOPLE_SHOWN).map((page) => html`<${Person} key=${page.who.id} ...${page} onName=${onName} />`)}
    ${pages.length > PEOPLE_SHOWN && html`<p class="quiet">And ${pages.length - PEOPLE_SHOWN} more. Search to find them.</p>`}
    ${!pages.length && html`<p class="quiet">Nobody${words ? " fits." : " yet."}</p>`}
    <h2>Clues</h2>
    <${Clues} clues=${found} />
    ${!found.length && html`<p class="quiet">${words ? "None fits." : "None yet. Search, examine and ask."}</p>`}`;
}

function Person({ who, said, about, onName }) {
  const where = who.in_view ? "here" : who.last_seen && `last known: ${who.last_seen}`;
  return html`
    <details class="person">
      <summary>
        <strong>${who.name}</strong>
        <small>${[where, said.length > 0 && counted(said.length, "claim")].filter(Boolean).join(" · ")}</small>
        ${said.some((clue) => clue.conflicts.length) && html`<${Tag} kind="doubt">contradicted<//>`}
      </summary>
      ${said.length > 0 && html`<h3>Said</h3><${Clues} clues=${said} />`}
      ${about.length > 0 && html`<h3>Is said or known of them</h3><${Clues} clues=${about} />`}
      <button class="small" onClick=${() => onName(who)}>What can I do with ${who.name}?</button>
    </details>`;
}

const Clues = ({ clues }) => html`<ul class="clues">${clues.toReversed().map((clue) => html`<${Clue} clue=${clue} isListed />`)}</ul>`;

const Clue = ({ clue, isListed }) => html`
  <li class=${clue.believed ? "" : "disbelieved"}>
    <p>${clue.statement} ${isListed && clue.conflicts.length > 0 && html`<${Tag} kind="doubt">conflicts<//>`}</p>
    <small>${clue.grounds}</small>
  </li>`;

// Each dispute is a claim with all that conflicts with it, and with those in turn. The latest comes first.
function disputesAmong(clues) {
  const placed = new Set();
  return clues.toReversed().flatMap((clue) => {
    if (!clue.conflicts.length || placed.has(clue.id)) return [];
    const sides = new Set([clue.id]);
    for (const id of sides) for (const other of clues[id].conflicts) sides.add(other);
    for (const id of sides) placed.add(id);
    return [[...sides].sort((one, other) => one - other).map((id) => clues[id])];
  });
}

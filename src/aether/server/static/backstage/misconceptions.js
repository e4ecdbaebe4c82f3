// Every false belief in the world, with the truth and those who hold it.

import { path } from "../lib/api.js";
import { html } from "../lib/ui.js";
import { Tag } from "../shell/parts.js";
import { Grounds } from "./evidence.js";
import { Folding, Listing, Who } from "./parts.js";

const NAMED = 12;

export const Misconceptions = ({ stage }) => html`
  <${Listing} stage=${stage} part="misconceptions" empty="Nobody believes anything that can be shown to be false.">
    ${(wrong) => html`<${Misconception} key=${JSON.stringify(wrong.fact)} stage=${stage} wrong=${wrong} />`}
  <//>`;

function Misconception({ stage, wrong: { statement, truth, lie, believers } }) {
  const first = believers.find((who) => who.belief_id);
  return html`
    <li>
      <p class="statement">${statement} <${Tag} kind="wrong">${lie ? "from a lie" : "false"}<//></p>
      <p class="truth">In truth: ${truth}</p>
      <p class="chips">
        <small>Believed by</small>
        ${believers.slice(0, NAMED).map((who) => html`<${Who} key=${who.id} stage=${stage} who=${who} />`)}
        ${believers.length > NAMED && html`<small>and ${believers.length - NAMED} more</small>`}
      </p>
      ${first && html`
        <${Folding} summary=${html`<small>Why ${first.name} believes it</small>`} stage=${stage} part=${path("minds", first.id, "beliefs", first.belief_id)}>
          ${(why) => html`<${Grounds} why=${why} />`}
        <//>`}
    </li>`;
}

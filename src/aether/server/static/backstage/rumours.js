// What has been passed on, and its way from teller to teller.

import { path } from "../lib/api.js";
import { useRead } from "../lib/requests.js";
import { html, useMemo } from "../lib/ui.js";
import { counted, moment } from "../lib/words.js";
import { Reading, Tag } from "../shell/parts.js";
import { Listing, Who } from "./parts.js";

const STANCES = { active: "believes it", weakening: "doubts it" };

// The rumour that is being traced. The map marks its `hearers`, so the slider shows it spread.
export function useRumour(worldUrl, id, when, revision) {
  const traced = useRead(worldUrl && id && `${worldUrl}/${path("rumours", id)}`, when, revision);
  const hearers = useMemo(() => traced.data && new Set(traced.data.people.map((who) => who.id)), [traced.data]);
  return { traced: id && traced, hearers };
}

export const Rumours = ({ stage, traced }) => html`
  ${traced && html`
    <section class="traced" aria-label="The rumour's way">
      ${traced.error?.code === "not_found"
        ? html`<p class="quiet">At this moment nobody has passed that rumour on.</p>`
        : html`<${Reading} of=${traced}>${(rumour) => html`<${Path} stage=${stage} rumour=${rumour} />`}<//>`}
    </section>`}
  <${Listing} stage=${stage} part="rumours" empty="Nobody has passed anything on yet.">${(rumour) => html`
    <li key=${rumour.id}>
      <button class="choice" onClick=${(event) => (event.target.closest(".pane").scrollTo(0, 0), stage.openRumour(rumour.id))}>
        <span class="statement">${rumour.statement} <${Marks} rumour=${rumour} /></span>
        <small>from ${rumour.first_teller.name} · ${counted(rumour.reach, "person", "people")}</small>
      </button>
    </li>`}<//>`;

const Marks = ({ rumour }) => (rumour.lie || rumour.wrong) && html`<${Tag} kind="wrong">${rumour.lie ? "a lie" : "false"}<//>`;

function Path({ stage, rumour }) {
  const told = Map.groupBy(rumour.people, (who) => who.told_by);
  const about = (who) => [who.told_by == null ? "started it" : who.minute != null && moment(who.minute), STANCES[who.belief] ?? "does not believe it"];
  const hearersOf = (teller) => told.has(teller) && html`
    <ul class="tree">
      ${told.get(teller).map((who) => html`
        <li key=${who.id}><p><${Who} stage=${stage} who=${who} /> <small>${about(who).filter(Boolean).join(" · ")}</small></p>${hearersOf(who.id)}</li>`)}
    </ul>`;
  return html`
    <h2 class="statement">“${rumour.statement}” <${Marks} rumour=${rumour} /></h2>
    ${rumour.truth && html`<p class="truth">In truth: ${rumour.truth}</p>`}
    <p class="quiet">It has reached ${counted(rumour.reach, "person", "people")}. Believing it: ${rumour.people.filter((who) => who.belief).length}.</p>
    ${hearersOf(null)}`;
}

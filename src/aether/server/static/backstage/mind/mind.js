// One mind: how it stands, and beneath that what it believes, remembers and has yet to be allowed to believe.

import { path } from "../../lib/api.js";
import { html, useState } from "../../lib/ui.js";
import { moment } from "../../lib/words.js";
import { Meter, Reading, Tabs, Tag } from "../../shell/parts.js";
import { Reasons } from "../evidence.js";
import { CastChoice, Folding, RuleLink, useShown } from "../parts.js";
import { Beliefs } from "./beliefs.js";
import { Changes, useCurator } from "./changes.js";
import { Held } from "./held.js";
import { Forgotten, Memories } from "./memories.js";

const PARTS = { beliefs: Beliefs, memories: Memories, forgotten: Forgotten, held: Held };

export function Mind({ stage, id }) {
  const [part, setPart] = useState("beliefs");
  if (!id) return html`<p class="quiet">This world has no characters.</p>`;
  // The key drops every half-made change, which must not follow into another mind.
  return html`
    <div class="row">
      <${CastChoice} stage=${stage} label="Whose mind" value=${id} onChoose=${stage.openMind} />
      <button class="small" aria-pressed=${stage.viewerId === id} onClick=${() => stage.seeAs(stage.viewerId === id ? "" : id)}>Their map</button>
    </div>
    <${OneMind} key=${id} stage=${stage} id=${id} part=${part} onPart=${setPart} />`;
}

function OneMind({ stage, id, part, onPart }) {
  const at = (...parts) => path("minds", id, ...parts);
  const reading = useShown(stage, at());
  const curator = useCurator(stage, at, reading);
  const tabs = { beliefs: "Beliefs", memories: "Memories", forgotten: "Forgotten", held: reading.data?.holding_back ? "Held (on)" : "Held" };
  return html`
    <${Reading} of=${reading}>${(mind) => html`<${Overview} stage=${stage} mind=${mind} at=${at} />`}<//>
    ${reading.data && html`
      ${stage.isNow && html`<${Changes} stage=${stage} at=${at} curator=${curator} />`}
      <${Tabs} label="Parts of the mind" tabs=${tabs} chosen=${part} onChoose=${onPart} />
      <${PARTS[part]} stage=${stage} at=${at} mind=${reading.data} curator=${curator} />`}`;
}

function Overview({ stage, mind, at }) {
  const row = (title, words) => html`<dt>${title}</dt><dd>${words}</dd>`;
  const last = mind.last_decision;
  return html`
    <h2 class="statement">${mind.name} ${mind.guise && html`<${Tag} kind="doubt">disguised as ${mind.guise.name}<//>`}</h2>
    <p class="quiet">${[mind.role, mind.room?.name, ...mind.traits].filter(Boolean).join(" · ")}</p>
    <dl>
      ${row("Energy", html`<${Meter} label="Energy" share=${mind.energy} /> ${mind.refusing && html`<${Tag} kind="doubt">refusing<//>`}`)}
      ${row("Mood", mind.emotion)}
      ${mind.goals.length > 0 && row("Goal", html`${mind.goals[0].description} ${mind.goals.length > 1 && html`<small>and ${mind.goals.length - 1} more</small>`}`)}
      ${mind.plan.length > 0 && row("Plan", mind.plan.join(", then "))}
      ${mind.secrets.length > 0 && row("Hides", mind.secrets.map((secret) => html`<p>${secret.statement}</p>`))}
      ${last && row("Last", html`
        <${Folding} summary=${html`${last.choice ?? "did nothing"} <small>${moment(last.minute)}</small>`} stage=${stage} part=${at("decisions", last.id)}>
          ${(decision) => html`<${Reasons} stage=${stage} who=${mind.id} decision=${decision} />`}
        <//>`)}
      ${row("Next", html`
        <${Folding} summary="What they would do, and why not more" stage=${stage} part=${at("idleness")}>${({ summary, reasons }) => html`
          <p>${summary}</p>
          <ul class="tree">${reasons.map(({ text, rule }) => html`<li>${text} <${RuleLink} stage=${stage} name=${rule} who=${mind.id} /></li>`)}</ul>`}<//>`)}
    </dl>`;
}

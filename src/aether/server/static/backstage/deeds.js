// What has been done, the newest first. A deed opens on the decision and the rule behind it.

import { path } from "../lib/api.js";
import { html, useState } from "../lib/ui.js";
import { moment } from "../lib/words.js";
import { Reasons } from "./evidence.js";
import { CastChoice, Folding, Listing, RuleLink } from "./parts.js";

export function Deeds({ stage }) {
  const [who, setWho] = useState("");
  return html`
    <${CastChoice} stage=${stage} label="Whose deeds" value=${who} nobody="Everyone" onChoose=${setWho} />
    <${Listing} stage=${stage} part="happenings" query=${{ who }} empty="Nothing has been done yet. Press Run.">
      ${(deed) => html`<${Deed} key=${deed.decision_id && deed.actor.id + deed.decision_id + deed.text} stage=${stage} deed=${deed} />`}
    <//>`;
}

function Deed({ stage, deed }) {
  const summary = html`<span class="statement">${deed.text}</span><small>${[moment(deed.minute), deed.room?.name].filter(Boolean).join(" · ")}</small>`;
  if (!deed.decision_id) return html`<li>${summary} <${RuleLink} stage=${stage} name=${deed.rule} /></li>`;
  return html`
    <li>
      <${Folding} summary=${summary} stage=${stage} part=${path("minds", deed.actor.id, "decisions", deed.decision_id)}>
        ${(decision) => html`<${Reasons} stage=${stage} who=${deed.actor.id} decision=${decision} />`}
      <//>
    </li>`;
}

// Changing a mind: sending the change, showing what followed from it, and taking it back.

import { post } from "../../lib/api.js";
import { useDeed, useRead } from "../../lib/requests.js";
import { html, useState } from "../../lib/ui.js";

const CHANGES = {
  correct: "Corrected what read:", forget: "Forgot:", restore: "Restored:", pin: "Pinned:", plant: "Planted:", approve: "Approved:",
  reject: "Rejected:", hold: "Began to hold new beliefs.", release: "Stopped holding new beliefs.",
};
const LISTED = 6;

export function useCurator(stage, at, { data: mind, stale }) {
  const [outcome, setOutcome] = useState(null);
  const [doing] = useDeed();
  // With `seen`, the server refuses if the story has been taken back since this mind was read, as another tab can do.
  async function change(parts, body, send = post, undone = null) {
    setOutcome({ ...(await send(`${stage.url}/${at(...parts)}?seen=${mind.commit}`, body)), undone });
  }
  const isAllowed = stage.isNow && !stale;
  const button = (label, ...request) => html`<button class="small" disabled=${!isAllowed} onClick=${doing(() => change(...request))}>${label}</button>`;
  return { outcome, isAllowed, change, doing, button };
}

export function Changes({ stage, at, curator }) {
  const { data } = useRead(`${stage.url}/${at("curations")}`, { limit: 1 }, stage.revision);
  const [last] = data?.items ?? [];
  const { outcome } = curator;
  return html`
    <div class="changes" role="status" aria-label="Your changes">
      ${outcome?.undone && html`<p><strong>Undone.</strong> <s>${CHANGES[outcome.undone.change]} ${outcome.undone.about}</s></p><${Follows} ...${outcome} />`}
      ${last && html`
        <div class="row">
          <p>${outcome?.undone && "Before that: "}<strong>${CHANGES[last.change]}</strong> ${last.about}</p>
          ${curator.button("Undo change", ["curations", last.id, "undo"], undefined, post, last)}
        </div>`}
      ${outcome && !outcome.undone && html`<${Follows} ...${outcome} />`}
    </div>`;
}

function Follows({ follows: { gained, lost, changed, firmer }, planted }) {
  const groups = { "Now believes": gained, "No longer believes": lost, "Is surer": firmer, "Is less sure": changed.filter((each) => !firmer.includes(each)) };
  const lines = Object.entries(groups).flatMap(([lead, all]) => [
    ...all.slice(0, LISTED).map((statement) => `${lead}: ${statement}`),
    ...(all.length > LISTED ? [`${lead}: ${all.length - LISTED} more.`] : []),
  ]);
  return html`
    <ul class="tree">
      ${(lines.length ? lines : ["No belief has changed."]).map((line) => html`<li>${line}</li>`)}
      ${planted && !planted.as_fact && html`<li class="problem">These words could not be read as a fact about the world. They can be repeated, but not acted on.</li>`}
    </ul>`;
}

// New beliefs that wait for the author's ruling, one by one or together.

import { remove } from "../../lib/api.js";
import { html, useState } from "../../lib/ui.js";
import { moment } from "../../lib/words.js";
import { Search } from "../../shell/parts.js";
import { CastChoice, Listing } from "../parts.js";

const SOURCES = {
  "": "From any source", direct_observation: "Seen", told_by_trusted: "Told by someone trusted", told_by_untrusted: "Told by someone else",
  inferred: "Worked out", cultural_tradition: "Common lore", assumed: "Assumed",
};

export function Held({ stage, at, mind, curator }) {
  const [sieve, setSieve] = useState({ words: "", source: null, teller: null, talk: false });
  const sift = (changes) => setSieve({ ...sieve, ...changes });
  if (!mind.holding_back) {
    return html`
      <p class="quiet">While you hold new beliefs, ${mind.name} believes nothing new until you approve it.</p>
      <p>${curator.button("Hold new beliefs", ["holds"])}</p>`;
  }
  const together = ({ total }) => total > 0 && html`
    <div class="row wrap">
      ${curator.button(`Approve all ${total}`, ["rulings"], { ruling: "approve", matching: sieve })}
      ${curator.button(`Reject all ${total}`, ["rulings"], { ruling: "reject", matching: sieve })}
    </div>`;
  return html`
    <div class="row">
      <${Search} label="Search what is held" value=${sieve.words} onType=${(words) => sift({ words })} />
      ${curator.button("Stop holding", ["holds"], undefined, remove)}
    </div>
    <div class="row wrap">
      <select aria-label="Source" onChange=${(event) => sift({ source: event.target.value || null })}>
        ${Object.entries(SOURCES).map(([source, name]) => html`<option value=${source}>${name}</option>`)}
      </select>
      <${CastChoice} stage=${stage} label="Teller" value=${sieve.teller ?? ""} nobody="Any teller" onChoose=${(teller) => sift({ teller: teller || null })} />
      <label><input type="checkbox" onChange=${(event) => sift({ talk: event.target.checked })} /> Small talk too</label>
    </div>
    <${Listing} stage=${stage} part=${at("pending")} query=${sieve} head=${together} empty="Nothing is waiting.">${(claim) => html`
      <li key=${JSON.stringify(claim.fact)}>
        <p class="statement">${claim.statement}</p>
        <div class="row">
          <small class="wide">${claim.origin} · ${moment(claim.minute)}</small>
          ${curator.button("Approve", ["rulings", "approve"], { fact: claim.fact })}
          ${curator.button("Reject", ["rulings", "reject"], { fact: claim.fact })}
        </div>
      </li>`}<//>`;
}

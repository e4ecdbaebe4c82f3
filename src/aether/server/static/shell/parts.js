// Small pieces that several screens use.

import { html } from "../lib/ui.js";
import { percent } from "../lib/words.js";

export const Tag = ({ kind, children }) => html`<span class="tag ${kind}">${children}</span>`;

export const Meter = ({ label, share }) =>
  html`<span class="meter" role="img" style=${{ "--share": percent(share) }} title="${label}: ${percent(share)}"></span>`;

export const Search = ({ label, value, onType }) => html`
  <input type="search" aria-label=${label} placeholder=${label} autocomplete="off" maxlength="200" value=${value} onInput=${(event) => onType(event.target.value)} />`;

export const Brand = ({ isLink = true }) => {
  const mark = html`<img src="page/icon.svg" alt="" width="26" height="26" />`;
  return isLink ? html`<a class="brand" href="#" aria-label="All worlds">${mark}</a>` : html`<span class="brand">${mark}</span>`;
};

// One tab stop; the arrow keys move along. `tabs` maps each id to its label.
export function Tabs({ label, tabs, chosen, onChoose }) {
  function move(event) {
    const shown = [...event.currentTarget.children].filter((tab) => tab.checkVisibility());
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && shown.at((shown.indexOf(event.target) + step) % shown.length);
    if (!next) return;
    next.focus();
    next.click();
  }
  return html`
    <div class="tabs" role="tablist" aria-label=${label} onKeyDown=${move}>
      ${Object.entries(tabs).map(([id, name]) => html`
        <button role="tab" key=${id} aria-selected=${id === chosen} tabindex=${id === chosen ? 0 : -1} onClick=${() => onChoose(id)}>
          ${name}
        </button>`)}
    </div>`;
}

// Shows what `useRead` gave. What belongs to another choice is dimmed, and cannot be acted on.
export function Reading({ of: { data, error, stale }, children }) {
  if (error) return html`<p class="problem">${error.message}</p>`;
  if (data == null) return html`<p class="quiet" aria-busy="true">Reading…</p>`;
  return html`<div class="reading" aria-busy=${stale} inert=${stale}>${children(data)}</div>`;
}

export const Pager = ({ page, offset, size, onTurn }) => (offset > 0 || page.next_offset != null) && html`
  <div class="row pager">
    <button class="small" disabled=${!offset} onClick=${() => onTurn(Math.max(offset - size, 0))}>Previous</button>
    <small>${offset + 1} to ${offset + page.items.length}</small>
    <button class="small" disabled=${page.next_offset == null} onClick=${() => onTurn(page.next_offset)}>Next</button>
  </div>`;

export const Message = ({ title, children }) => html`
  <main class="message">
    <${Brand} isLink=${false} />
    <h1>${title}</h1>
    ${children}
  </main>`;

export const Waiting = () => html`<main class="message" aria-busy="true"><p class="quiet">Opening the story…</p></main>`;

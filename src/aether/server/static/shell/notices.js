// What the page has to say for itself: a lost connection, a failure, a passing remark.

import { isConnected } from "../lib/api.js";
import { Store, html, useStore } from "../lib/ui.js";

const REMARK_LASTS = 20_000;

export const notice = new Store(null);

export function complain(error) {
  if (error.name !== "AbortError") notice.set({ text: error.message, isTrouble: true });
}

export function remark(text) {
  const shown = { text };
  notice.set(shown);
  setTimeout(() => notice.value === shown && notice.set(null), REMARK_LASTS);
}

export function Notices() {
  const [isUp, shown] = [useStore(isConnected), useStore(notice)];
  return html`
    <div class="notices">
      <div role="status">
        ${!isUp && html`<p class="notice lost">The connection is lost. Trying again… What you type is kept.</p>`}
      </div>
      <div role="alert">
        ${shown && html`
          <p class="notice ${shown.isTrouble ? "trouble" : ""}">
            <span>${shown.text}</span>
            <button class="small" onClick=${() => notice.set(null)}>Dismiss</button>
          </p>`}
      </div>
    </div>`;
}

// A modal dialog. The browser keeps the focus inside it, closes it on Escape, and gives the focus back.

import { html, useId, useLayoutEffect, useRef, useStore } from "../lib/ui.js";
import { notice } from "./notices.js";

export function Dialog({ title, onClose, children }) {
  const [dialog, heading] = [useRef(), useId()];
  const before = useRef(notice.value).current;
  const shown = useStore(notice);
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened.showModal();
    return () => opened.close();
  }, []);
  const closeFromOutside = (event) => event.target === dialog.current && event.detail < 2 && onClose();
  return html`
    <dialog ref=${dialog} aria-labelledby=${heading} onCancel=${onClose} onClick=${closeFromOutside}>
      <div class="sheet">
        <h2 id=${heading}>${title}</h2>
        ${shown !== before && shown?.isTrouble && html`<p class="problem" role="alert">${shown.text}</p>`}
        ${children}
        <button class="close plain" aria-label="Close" onClick=${onClose}>×</button>
      </div>
    </dialog>`;
}

// The harmless answer has the focus.
export const Confirm = ({ title, yes, no = "Cancel", onYes, onClose, children }) => html`
  <${Dialog} title=${title} onClose=${onClose}>
    ${children}
    <div class="row end">
      <button autofocus onClick=${onClose}>${no}</button>
      <button class="primary" onClick=${onYes}>${yes}</button>
    </div>
  <//>`;

// A rule as it is written, and when it fired or what kept it from firing.

import { html } from "../lib/ui.js";
import { Dialog } from "../shell/dialog.js";
import { Reading } from "../shell/parts.js";
import { useShown } from "./parts.js";

export const Rule = ({ stage, name, who, onClose }) => html`
  <${Dialog} title=${name} onClose=${onClose}>
    <${Reading} of=${useShown(stage, "rule", { name, who })}>${(rule) => html`
      ${rule.verdicts.map((verdict) => html`<p class="lines">${verdict}</p>`)}
      <pre class="source" tabindex="0" aria-label="The rule as it is written">${rule.source}</pre>`}<//>
  <//>`;

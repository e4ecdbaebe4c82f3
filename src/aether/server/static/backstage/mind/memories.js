// What a character remembers and has forgotten, and the author's changes to that.

import { fieldsOf } from "../../lib/requests.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/ui.js";
import { Meter, Search } from "../../shell/parts.js";
import { Listing } from "../parts.js";

export function Memories({ stage, at, curator }) {
  const [words, setWords] = useState("");
  // After an undo an id is given out again, so it alone does not say which memory a half-typed correction is for.
  return html`
    <${Search} label="Search memories" value=${words} onType=${setWords} />
    <${Listing} stage=${stage} part=${at("memories")} query=${{ words: words.trim() }} empty="None.">
      ${(memory) => html`<${Memory} key=${memory.id + memory.created_at} memory=${memory} curator=${curator} isNow=${stage.isNow} />`}
    <//>`;
}

function Memory({ memory, curator, isNow }) {
  const [isEditing, setEditing] = useState(false);
  if (isEditing && isNow) return html`<li><${Correction} memory=${memory} curator=${curator} onDone=${() => setEditing(false)} /></li>`;
  return html`
    <li>
      <p class="recalled">${memory.perspective}</p>
      <div class="row">
        <small class="wide"><${Meter} label="Strength" share=${memory.strength} /> ${memory.pinned ? "pinned" : memory.age}</small>
        <button class="small" disabled=${!curator.isAllowed} onClick=${() => setEditing(true)}>Correct</button>
        ${!memory.pinned && curator.button("Pin", ["memories", memory.id, "pin"])}
        ${curator.button("Forget", ["memories", memory.id, "forget"])}
      </div>
    </li>`;
}

function Correction({ memory, curator, onDone }) {
  const text = useRef();
  useLayoutEffect(() => text.current.focus(), []);
  const save = curator.doing((event) => curator.change(["memories", memory.id, "correct"], fieldsOf(event.target)).then(onDone));
  return html`
    <form onSubmit=${save}>
      <textarea ref=${text} name="text" rows="3" aria-label="The corrected memory" required defaultValue=${memory.perspective}></textarea>
      <div class="row end">
        <button class="small" type="button" onClick=${onDone}>Cancel</button>
        <button class="small primary" disabled=${!curator.isAllowed}>Save</button>
      </div>
    </form>`;
}

export const Forgotten = ({ stage, at, curator }) => html`
  <${Listing} stage=${stage} part=${at("forgotten")} empty="Nothing has been forgotten.">${(memory) => html`
    <li key=${memory.id}>
      <p class="recalled">${memory.perspective}</p>
      <div class="row"><small class="wide">${memory.age}</small>${curator.button("Restore", ["memories", memory.id, "restore"])}</div>
    </li>`}<//>`;

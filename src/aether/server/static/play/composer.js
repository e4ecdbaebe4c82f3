// Where the player types: with history, completion and suggestions.

import { html, useEffect, useLayoutEffect, useRef } from "../lib/ui.js";
import { completionsOf } from "./completion.js";

const LONGEST_LINE = 4000;
const hasAKeyboard = () => matchMedia("(hover: hover)").matches; // on a phone, focus would cover the story with one

export function Composer({ game, canReroll }) {
  const { scene, entries, outbox, draft, isRerolling } = game.value;
  const [input, recall] = [useRef(), useRef({ back: 0 }).current];
  const completions = recall.back ? [] : completionsOf(draft, scene.words);
  const focus = () => hasAKeyboard() && input.current.focus({ preventScroll: true });

  useLayoutEffect(() => void focus(), [outbox.length > 0]);
  useEffect(() => {
    // Whoever starts to type means to type here.
    function divert(event) {
      const isALetter = /^\p{L}$/u.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
      if (isALetter && !event.target.closest("input, select, textarea, dialog")) input.current.focus();
    }
    addEventListener("keydown", divert);
    return () => removeEventListener("keydown", divert);
  }, []);

  function submit(event) {
    event.preventDefault();
    const line = game.value.draft.trim();
    recall.back = 0;
    game.type("");
    if (line === "undo" || line === "redo") game.rewind(line);
    else if (line) game.send(line);
  }

  function stepThroughHistory(step) {
    const typed = [...entries.map((entry) => entry.line), ...outbox.map((line) => line.text)].filter(Boolean);
    const lines = typed.filter((line, place) => line !== typed[place + 1]);
    if (!recall.back) recall.unsent = game.value.draft;
    recall.back = Math.min(Math.max(recall.back + step, 0), lines.length);
    game.type(recall.back ? lines.at(-recall.back) : recall.unsent);
  }

  function press(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const [first] = event.key === "Tab" && !event.shiftKey ? completionsOf(game.value.draft, scene.words) : [];
    if (event.isComposing || !(step || first)) return;
    event.preventDefault();
    if (step) stepThroughHistory(step);
    else game.type(first.line);
  }

  function edit(event) {
    recall.back = 0;
    game.type(event.target.value);
  }

  // Until the last line is answered, the suggestions are for a scene that has passed.
  const suggest = (line) => (event) => event.detail < 2 && !game.value.outbox.length && game.send(line);
  const complete = (line) => () => (game.type(line), input.current.focus());
  return html`
    <form class="composer" onSubmit=${submit}>
      <div class="row">
        <input ref=${input} value=${draft} onInput=${edit} onKeyDown=${press} maxlength=${LONGEST_LINE}
          aria-label="What do you do?" aria-describedby="typing-help" autocomplete="off" autocapitalize="off" enterkeyhint="send"
          placeholder=${scene.view.ending ? "The story is over. You can undo." : "What do you do?"} />
        <button class="primary">Do it</button>
      </div>
      <p id="typing-help" class="unseen">Up and Down bring back earlier lines. Tab completes a word.</p>
      <div class="row offers">
        ${completions.length > 0
          ? html`<div class="chips" role="group" aria-label="Completions">
              ${completions.map(({ word, line }) => html`<button type="button" class="chip" tabindex="-1" onClick=${complete(line)}>${word}</button>`)}
            </div>`
          : html`<div class="chips" role="group" aria-label=${scene.is_asking ? "Answers" : "Suggestions"} aria-busy=${outbox.length > 0}>
              ${scene.suggestions.map((line) => html`<button type="button" class="chip" key=${line} onClick=${suggest(line)}>${line}</button>`)}
            </div>`}
        <div class="rewinding">
          <button type="button" class="small plain" disabled=${!scene.can_undo} onClick=${() => game.rewind("undo")}>Undo</button>
          <button type="button" class="small plain" disabled=${!scene.can_redo} onClick=${() => game.rewind("redo")}>Redo</button>
          ${canReroll && html`
            <button type="button" class="small plain" aria-busy=${isRerolling} disabled=${!entries.some((entry) => entry.kind === "turn")}
              onClick=${(event) => event.detail < 2 && game.reroll()}>Reroll</button>`}
        </div>
      </div>
    </form>`;
}

// The story so far. It follows the end unless the reader has scrolled back.

import { html, useLayoutEffect, useMemo, useRef } from "../lib/ui.js";
import { Prose, namesIn } from "./prose.js";

const NEAR = 80;

export function Transcript({ game, onName }) {
  const { scene, entries, earlier, outbox, news } = game.value;
  const names = useMemo(() => namesIn(scene.known), [scene.known.map((each) => each.id + each.name).join()]);
  const [scroller, reader] = [useRef(), useRef({ isFollowing: true, fromEnd: 0 }).current];

  useLayoutEffect(() => {
    const box = scroller.current;
    const [isNew, grewAbove] = [entries[0]?.kind === "opening" && entries.length === 1, entries[0]?.id !== reader.first];
    reader.isFollowing ||= outbox.length > 0;
    if (isNew && !outbox.length) box.scrollTop = 0; // an opening is read from its top
    else if (reader.isFollowing) box.scrollTop = box.scrollHeight;
    else if (grewAbove) box.scrollTop = box.scrollHeight - reader.fromEnd;
    reader.first = entries[0]?.id;
    if (reader.isFollowing) game.shorten();
  }, [entries, outbox]);

  function scrolled({ currentTarget: box }) {
    reader.fromEnd = box.scrollHeight - box.scrollTop;
    reader.isFollowing = reader.fromEnd - box.clientHeight < NEAR;
  }
  function readEarlier() {
    Object.assign(reader, { isFollowing: false, fromEnd: scroller.current.scrollHeight - scroller.current.scrollTop });
    scroller.current.focus({ preventScroll: true }); // the button may be about to go
    game.readEarlier();
  }
  // Typing a letter redraws the screen, and need not redraw the story.
  const told = useMemo(() => entries.map((entry) => html`<${Entry} key=${entry.id} ...${entry} names=${names} onName=${onName} />`), [entries, names]);
  return html`
    <section class="transcript" ref=${scroller} tabindex="0" aria-label="The story so far" onScroll=${scrolled}>
      ${earlier != null && html`<button class="small earlier" onClick=${readEarlier}>Show what came before</button>`}
      ${told}
      ${outbox.map((line) => html`<${Entry} key=${line.key} kind="pending" line=${line.text} text=${line.told ?? ""} />`)}
      ${scene.view.ending && html`<p class="verdict">${verdict(scene)}</p>`}
    </section>
    <div class="unseen" role="log" aria-label="What has just happened"><p key=${entries.at(-1)?.id}>${news}</p></div>`;
}

function Entry({ kind, line, text, names, onName }) {
  const prose = useMemo(() => html`<${Prose} text=${text} names=${names} onName=${onName} />`, [text, names]);
  return html`
    <article class=${kind} aria-busy=${kind === "pending"}>
      ${line != null && html`<p class="typed">${line}</p>`}
      ${prose}
    </article>`;
}

function verdict({ view, is_protagonist }) {
  return is_protagonist ? `The story is over: you have ${view.ending.won ? "won" : "lost"}.` : "The story is over.";
}

// Text as paragraphs, with speech set off and the names that the character knows made into buttons.

import { html } from "../lib/ui.js";

const SPEECH = /(“[^“”]*”)/;
const STARRED = /\*([^*\s](?:[^*]*[^*\s])?)\*/; // as character cards write what is done
const escaped = (name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

export function namesIn(known) {
  const byName = new Map(known.filter((each) => each.name.trim()).map((each) => [each.name.toLowerCase(), each]));
  const longestFirst = [...byName.keys()].sort((one, other) => other.length - one.length).map(escaped);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}]|\\p{L}['’])(${longestFirst.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "iu");
  return { byName, pattern };
}

export const Prose = ({ text, names, onName }) =>
  text.split(/\n{2,}/).filter(Boolean).map((paragraph) => {
    const linked = new Set();
    const withNames = (words) => (names ? words.split(names.pattern).map((piece, place) => (place % 2 ? name(piece) : piece)) : words);

    // Once in a paragraph is enough. The keyboard reaches the same things in the lists beside the story.
    function name(piece) {
      const thing = names.byName.get(piece.toLowerCase());
      const isAnOrdinaryWord = thing?.kind === "character" && piece === piece.toLowerCase() && piece !== thing.name;
      if (!thing || isAnOrdinaryWord || linked.has(thing)) return piece;
      linked.add(thing);
      return html`<button class="name" tabindex="-1" onClick=${() => onName(thing)}>${piece}</button>`;
    }

    const marked = (words) => words.split(STARRED).map((piece, place) => (place % 2 ? html`<em>${withNames(piece)}</em>` : withNames(piece)));
    const pieces = paragraph.split(SPEECH).map((words, place) => (place % 2 ? html`<span class="speech">${marked(words)}</span>` : marked(words)));
    return html`<p>${pieces}</p>`;
  });

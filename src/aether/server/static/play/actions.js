// What can be done with a person, a thing or a place.

import { getAll } from "../lib/api.js";
import { useRead } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { hasWords } from "../lib/words.js";
import { Confirm, Dialog } from "../shell/dialog.js";
import { Reading, Search } from "../shell/parts.js";

const FIRST = ["Go", "Examine", "Take", "Open", "Unlock", "Ask", "Show"];
const SHOWN_LOOSE = 2;
const SEARCHED_FROM = 12;

export function Actions({ game, thing, onPlay, onClose }) {
  const { scene } = game.value;
  const options = useRead(`${game.url}/options`, { about: thing.id }, scene.revision, getAll);
  const [words, setWords] = useState("");
  const [weighed, setWeighed] = useState(null);
  const isGrave = (line) => options.data.some((option) => option.label === line && option.is_grave);
  const choose = (line) => (event) => event.detail < 2 && (isGrave(line) ? setWeighed(line) : onPlay(line));
  const choice = (line) => html`<li key=${line}><button class="choice" onClick=${choose(line)}>${line}</button></li>`;
  if (weighed) return html`
    <${Confirm} key="weighed" title="${weighed}?" yes="Yes" no="No" onYes=${(event) => event.detail < 2 && onPlay(weighed)} onClose=${onClose}>
      <p>This is a grave step, and the story may end with it.</p>
    <//>`;
  return html`
    <${Dialog} title=${thing.name} onClose=${onClose}>
      <${Reading} of=${options}>${(found) => {
        const lines = withTheObvious(found.map((option) => option.label), thing, scene);
        return html`
          ${lines.length >= SEARCHED_FROM && html`
            <${Search} label="Find something to do" value=${words} onType=${setWords} />`}
          <ul class="choices">
            ${byVerb(lines.filter((line) => hasWords(line, words))).map(([verb, alike]) =>
              alike.length <= SHOWN_LOOSE || words
                ? alike.map(choice)
                : html`<li key=${verb}><details><summary>${verb}… <small>${alike.length}</small></summary><ul class="choices">${alike.map(choice)}</ul></details></li>`)}
          </ul>`;
      }}<//>
    <//>`;
}

// The options go only as far as the next room, and leave out what takes no turn.
function withTheObvious(lines, thing, scene) {
  const isAway = thing.kind === "location" && thing.id !== scene.view.place?.id && !scene.view.ending;
  const journey = isAway && !lines.some((line) => line.startsWith("Go ")) ? [`Go to ${thing.name}`] : [];
  return [...journey, ...lines, `Think about ${thing.name}`];
}

function byVerb(lines) {
  const rank = ([verb]) => (FIRST.includes(verb) ? FIRST.indexOf(verb) : FIRST.length);
  return [...Map.groupBy(lines, (line) => line.split(" ")[0])].sort((one, other) => rank(one) - rank(other));
}

// Beside the story: the character's own map, goals, company and pockets.

import { html } from "../lib/ui.js";
import { RoomMap } from "../map/map.js";

const MARKS = { active: "○", completed: "✓", failed: "✕" };
const STATES = { completed: "done", failed: "failed" };

export function Surroundings({ scene, onName }) {
  const { view, known, quests, secrets, money, rooms } = scene;
  const open = ({ id }) => onName(known.find((each) => each.id === id));
  const others = rooms.map((room) => ({ ...room, figures: room.figures.filter((each) => each.id !== view.character.id) }));
  const chips = (things, remark) => things.map((thing) => html`
    <li key=${thing.id}><button class="chip" onClick=${() => open(thing)}>${thing.name}${remark(thing) && html` <small>${remark(thing)}</small>`}</button></li>`);
  const inSight = [...chips(view.people, (who) => !who.aware && "senseless"), ...chips(view.things, () => "")];
  return html`
    <${RoomMap} label="Your map" rooms=${others} hereId=${view.place?.id} onRoom=${open} />
    ${quests.length > 0 && html`
      <h2>Goals</h2>
      <ul class="quests">
        ${quests.map(({ text, status, due }) => html`
          <li class=${status}><span aria-hidden="true">${MARKS[status]}</span><p>${text} <small>${STATES[status] ?? due}</small></p></li>`)}
      </ul>`}
    ${secrets.length > 0 && html`<h2>To keep to yourself</h2><ul class="clues" aria-label="Secrets">${secrets.map((secret) => html`<li><p>${secret}</p></li>`)}</ul>`}
    ${inSight.length > 0 && html`<h2>In sight</h2><ul class="chips" aria-label="In sight">${inSight}</ul>`}
    <h2>Carrying</h2>
    <ul class="chips" aria-label="Carrying">
      ${chips(view.inventory, (thing) => thing.worn && "worn")}
      ${money && html`<li class="quiet">${money}</li>`}
      ${!money && !view.inventory.length && html`<li class="quiet">Nothing.</li>`}
    </ul>`;
}

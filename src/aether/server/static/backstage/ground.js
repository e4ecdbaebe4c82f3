// The author's map: the truth or one character's picture, and all that is in the room that was chosen.

import { post } from "../lib/api.js";
import { fieldsOf, useDeed } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { RoomMap, called } from "../map/map.js";
import { Dialog } from "../shell/dialog.js";
import { remark } from "../shell/notices.js";
import { Tag } from "../shell/parts.js";
import { CastChoice, useShown } from "./parts.js";

export function Ground({ stage, marked }) {
  const { data: map, error, stale } = useShown(stage, "map", { viewer: stage.viewerId });
  const [roomId, setRoomId] = useState(null);
  const [moving, setMoving] = useState(null);
  const room = map?.rooms.find((each) => each.id === roomId);
  function found(figure, room) {
    setRoomId(room.id);
    if (stage.cast.some((who) => who.id === figure.id)) stage.openMind(figure.id);
  }
  const mayMove = stage.isNow && !stage.viewerId && !stale;
  return html`
    <section class="ground" aria-label="The world" aria-busy=${stale}>
      <label class="row viewer">Seen by
        <${CastChoice} stage=${stage} label="Whose map" value=${stage.viewerId} nobody="nobody: the truth" onChoose=${stage.seeAs} />
      </label>
      ${error && html`<p class="problem">${error.message}</p>`}
      ${map?.rooms.length === 0 && html`<p class="quiet">There are no rooms to show.</p>`}
      ${map?.rooms.length > 0 && html`<${RoomMap} label="The map" isLarge rooms=${map.rooms} hereId=${roomId} marked=${marked} onRoom=${(each) => setRoomId(each.id)} onFigure=${found} />`}
      ${room && html`
        <section class="contents" aria-label="In ${room.name}">
          <div class="row"><h2>${room.name}</h2><button class="small plain" onClick=${() => setRoomId(null)}>Close</button></div>
          <ul>
            ${room.figures.map((figure) => html`<${Figure} key=${figure.id} stage=${stage} figure=${figure} room=${room} onMove=${mayMove && (() => setMoving(figure))} />`)}
            ${!room.figures.length && html`<li class="quiet">Nobody and nothing.</li>`}
          </ul>
        </section>`}
      ${moving && mayMove && html`<${Move} stage=${stage} figure=${moving} rooms=${map.rooms} onClose=${() => setMoving(null)} />`}
    </section>`;
}

function Figure({ stage, figure, room, onMove }) {
  const { holder, status, hidden, belief, truly } = figure;
  const mindId = [figure.behind?.id, figure.id].find((id) => stage.cast.some((who) => who.id === id));
  const remarks = [holder.id !== room.id && `with ${holder.name}`, status, hidden && "hidden", belief?.doubted && "doubted"];
  return html`
    <li class="row">
      ${mindId ? html`<button class="chip" onClick=${() => stage.openMind(mindId)}>${called(figure)}</button>` : html`<span>${called(figure)}</span>`}
      <small>${remarks.filter(Boolean).join(" · ")}</small>
      ${truly && html`<${Tag} kind="wrong">really: ${truly.holder?.name ?? "gone"}<//>`}
      <button class="small plain" disabled=${!onMove} aria-label="Move ${figure.name}" onClick=${onMove}>Move</button>
    </li>`;
}

function Move({ stage, figure, rooms, onClose }) {
  const [doing] = useDeed();
  const options = (all) => all.map((each) => html`<option value=${each.id}>${each.name}</option>`);
  const move = doing(async (event) => {
    remark((await post(`${stage.url}/moves`, { id: figure.id, ...fieldsOf(event.target) })).text);
    onClose();
  });
  return html`
    <${Dialog} title="Move ${figure.name}" onClose=${onClose}>
      <p>Whoever is there will notice. To try it and keep the story as it was, fork first.</p>
      <form class="row" onSubmit=${move}>
        <select name="to" aria-label="Where to">
          <optgroup label="To a room">${options(rooms)}</optgroup>
          ${figure.kind === "item" && html`<optgroup label="Into someone's hands">${options(stage.cast)}</optgroup>`}
        </select>
        <button class="primary">Move</button>
      </form>
    <//>`;
}

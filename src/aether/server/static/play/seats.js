// Who is playing: inviting a friend, replacing their link, and handing a seat back.

import { goTo, linkTo } from "../lib/address.js";
import { getAll, path, post, remove } from "../lib/api.js";
import { fieldsOf, useDeed, useRead } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { Confirm, Dialog } from "../shell/dialog.js";
import { Reading } from "../shell/parts.js";

const AUTHOR = "page";
const isOnThisMachineOnly = () => /^(localhost|127\.|\[::1\])/.test(location.hostname);

export const isOwn = (seat) => !seat.invited && seat.player === AUTHOR;
export const holderOf = (seat) => seat.player || (seat.invited ? "a guest" : "a program");
export const takeSeat = (worldId, characterId) => post(path("worlds", worldId, "seats"), { character_id: characterId, player: AUTHOR });

// The author's view of every seat.
export function Seats({ worldId, ownId, revision, onClose }) {
  const world = path("worlds", worldId);
  const seats = useRead(`${world}/seats`, {}, revision, getAll);
  const { data: cast = [] } = useRead(`${world}/cast`, {}, revision, getAll);
  const [doing, isBusy] = useDeed();
  const invite = doing((event) => {
    const { character, player } = fieldsOf(event.target);
    return post(`${world}/seats`, { character_id: character, player: player.trim() || null, invited: true }).then(() => event.target.reset());
  });
  return html`
    <${Dialog} title="Who is playing" onClose=${onClose}>
      <${Reading} of=${seats}>${(taken) => {
        const free = cast.filter((who) => !taken.some((seat) => seat.character.id === who.id));
        return html`
          <ul class="seats">${taken.map((seat) => html`<${Seat} key=${seat.id} seat=${seat} isYours=${seat.id === ownId} />`)}</ul>
          ${free.length > 0 && html`
            <form class="inviting" onSubmit=${invite} aria-busy=${isBusy}>
              <h3>Invite a friend</h3>
              <div class="row wrap">
                <input name="player" aria-label="Their name" placeholder="Their name" size="12" maxlength="60" />
                <label>to play <select name="character" aria-label="Their character">${free.map((who) => html`<option key=${who.id} value=${who.id}>${who.name}</option>`)}</select></label>
                <button class="primary">Make a link</button>
              </div>
            </form>`}`;
      }}<//>
      ${isOnThisMachineOnly() && html`
        <p class="quiet">A link from this address works on this machine only. For a friend elsewhere, serve with <code>--host</code> and a token, and open this page by that address.</p>`}
    <//>`;
}

function Seat({ seat, isYours }) {
  const url = path("worlds", seat.world_id, "sessions", seat.id);
  const link = new URL(linkTo({ token: seat.token }), location).href;
  const [doing] = useDeed();
  const [copied, setCopied] = useState(null);
  const handBack = doing(async () => {
    await remove(url);
    if (isYours) goTo({ world: seat.world_id }, { replace: true });
  });
  const copy = doing(async (event) => {
    event.target.form.elements.link.select(); // a browser has no clipboard for a page that came over plain HTTP
    await navigator.clipboard?.writeText(link).then(() => setCopied(link));
  });
  return html`
    <li aria-label=${seat.character.name}>
      <div class="row">
        <p><strong>${seat.character.name}</strong> <span class="quiet">is played by ${isYours || isOwn(seat) ? "you" : holderOf(seat)}</span></p>
        <button class="small" onClick=${handBack}>${isYours ? "Step out" : "Take the seat back"}</button>
      </div>
      ${seat.invited && html`
        <form class="row" onSubmit=${(event) => event.preventDefault()}>
          <input name="link" readonly value=${link} aria-label="Link for ${seat.character.name}" onFocus=${(event) => event.target.select()} />
          <button class="small" onClick=${copy}>${copied === link ? "Copied" : "Copy"}</button>
          <button class="small" type="button" title="The old link stops working" onClick=${doing(() => post(`${url}/token`))}>Replace link</button>
        </form>`}
    </li>`;
}

// A guest's view: their own seat, and who else is there.
export function OwnSeat({ game, onClose }) {
  const { view, company } = game.value.scene;
  const [doing] = useDeed();
  return html`
    <${Confirm} title="You are playing ${view.character.name}" yes="Hand the seat back" no="Play on" onYes=${doing(() => remove(game.url))} onClose=${onClose}>
      <ul class="seats">
        ${company.map(({ player, character }) => html`<li>${player ?? "Someone"} is playing ${character ?? "a character whom you have not met"}.</li>`)}
      </ul>
      <p class="quiet">Keep this page's link to come back. If you hand the seat back, the link stops working.</p>
    <//>`;
}

// Opening a world: back to the author's own seat, or else a choice of whom to be. Nobody else's seat is taken unasked.

import { goTo, linkTo } from "../lib/address.js";
import { get, getAll, path } from "../lib/api.js";
import { useDeed, useRead } from "../lib/requests.js";
import { html, useState } from "../lib/ui.js";
import { hasWords } from "../lib/words.js";
import { Brand, Message, Search, Waiting } from "../shell/parts.js";
import { holderOf, isOwn, takeSeat } from "./seats.js";

const SHOWN = 60;

async function arrive(url, _, options) {
  const read = (part) => getAll(`${url}/${part}`, {}, options);
  const [world, cast, seats, sessions] = await Promise.all([get(url, {}, options), read("cast"), read("seats"), read("sessions")]);
  const leads = cast.filter((who) => who.is_player);
  const isNew = !sessions.length && leads.length === 1;
  const own = seats.findLast(isOwn) ?? (isNew ? await takeSeat(world.id, leads[0].id) : null);
  options.signal.throwIfAborted();
  if (!own) return { world, cast, seats };
  goTo({ world: world.id, seat: own.id }, { replace: true });
}

export function Lobby({ worldId }) {
  const { data, error } = useRead(path("worlds", worldId), {}, 0, arrive);
  const [words, setWords] = useState("");
  const [doing] = useDeed();
  if (error) return html`<${Message} title="This game cannot be shown"><p>${error.message}</p><a href="#">Choose a world</a><//>`;
  if (!data) return html`<${Waiting} />`;

  const { world, cast, seats } = data;
  const fitting = cast.filter((who) => hasWords(who.name, words));
  const playAs = (who, seat) => doing(async () => goTo({ world: worldId, seat: (seat ?? (await takeSeat(worldId, who.id))).id }, { replace: true }));
  return html`
    <main class="home lobby">
      <header>
        <p class="row"><${Brand} /></p>
        <h1>${world.name}</h1>
        <p class="quiet">${world.description}</p>
      </header>
      <h2>Who will you be?</h2>
      ${cast.length > SHOWN && html`<${Search} label="Find someone" value=${words} onType=${setWords} />`}
      <ul class="chips">
        ${fitting.slice(0, SHOWN).map((who) => {
          const seat = seats.find((each) => each.character.id === who.id);
          const remark = !seat ? who.open_role : seat.invited ? `played by ${holderOf(seat)}` : `go on with the game of ${holderOf(seat)}`;
          return html`<li key=${who.id}><button disabled=${seat?.invited} onClick=${playAs(who, seat)}>${who.name} <small>${remark}</small></button></li>`;
        })}
      </ul>
      <p>Or play nobody, and watch from <a href=${linkTo({ world: worldId, stage: "1" })}>behind the scenes</a>.</p>
    </main>`;
}

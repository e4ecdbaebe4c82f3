// The player's screen: the story, and beside it what the character knows.

import { goTo, linkTo } from "../lib/address.js";
import { html, useEffect, useMemo, useState, useStore } from "../lib/ui.js";
import { Brand, Message, Tabs, Waiting } from "../shell/parts.js";
import { Actions } from "./actions.js";
import { Composer } from "./composer.js";
import { Game } from "./game.js";
import { Notebook } from "./notebook.js";
import { OwnSeat, Seats } from "./seats.js";
import { Surroundings } from "./surroundings.js";
import { Transcript } from "./transcript.js";

const BESIDE = { here: "Here", notebook: "Notebook" };

export const NoLongerInvited = () => html`
  <${Message} title="This invitation no longer works">
    <p>The seat has been handed back, or its link has been replaced. Ask whoever invited you for a new one.</p>
  <//>`;

export function Play({ server, worldId, sessionId }) {
  const game = useMemo(() => new Game(worldId, sessionId), []);
  const { scene, ended } = useStore(game);
  const [pane, setPane] = useState("story"); // on a phone, which shows one at a time
  const [beside, setBeside] = useState("here");
  const [thing, setThing] = useState(null);
  useEffect(() => game.start(), []);
  useEffect(() => void (document.title = scene?.world_name ?? "Aether"), [scene?.world_name]);

  if (ended) return html`<${Ended} error=${ended} isAuthor=${server.is_author} worldId=${worldId} />`;
  if (!scene) return html`<${Waiting} />`;

  function show(id) {
    setPane(id);
    if (id in BESIDE) setBeside(id);
  }
  function play(line) {
    setThing(null);
    setPane("story");
    game.send(line);
  }
  return html`
    <div class="screen play" data-pane=${pane}>
      <${Header} game=${game} server=${server} />
      <main class="story">
        <${Transcript} game=${game} onName=${setThing} />
        <${Composer} game=${game} canReroll=${server.has_model} />
      </main>
      <aside aria-label="What you know">
        <${Tabs} label="What you know" tabs=${BESIDE} chosen=${beside} onChoose=${setBeside} />
        <div class="pane" role="tabpanel" aria-label=${BESIDE[beside]}>
          <${beside === "here" ? Surroundings : Notebook} scene=${scene} onName=${setThing} />
        </div>
      </aside>
      <nav class="phone" aria-label="Panes"><${Tabs} label="Panes" tabs=${{ story: "Story", ...BESIDE }} chosen=${pane} onChoose=${show} /></nav>
      ${thing && html`<${Actions} game=${game} thing=${thing} onPlay=${play} onClose=${() => setThing(null)} />`}
    </div>`;
}

function Header({ game, server }) {
  const [{ scene }, { worldId, sessionId }] = [game.value, game];
  const [isSeating, setSeating] = useState(false);
  const { character, clock, place } = scene.view;
  const close = () => setSeating(false);
  return html`
    <header class="bar">
      <${Brand} isLink=${server.is_author} />
      <div class="title">
        <h1>${scene.world_name}</h1>
        <p class="whereabouts"><span>${[character.name, place?.name].filter(Boolean).join(" · ")}</span><span> · ${clock.text}</span></p>
      </div>
      <button onClick=${() => setSeating(true)}>
        ${scene.company.length ? `Players (${scene.company.length + 1})` : server.is_author ? "Invite" : "Seat"}
      </button>
      ${server.is_author && html`
        <button onClick=${() => goTo({ world: worldId, seat: sessionId, stage: "1" })}>Behind the scenes</button>`}
      ${isSeating && (server.is_author
        ? html`<${Seats} worldId=${worldId} ownId=${sessionId} revision=${scene.revision} onClose=${close} />`
        : html`<${OwnSeat} game=${game} onClose=${close} />`)}
    </header>`;
}

function Ended({ error, isAuthor, worldId }) {
  if (!isAuthor && error.code !== "not_found") return html`<${NoLongerInvited} />`;
  return html`
    <${Message} title=${error.code === "closed" ? "This seat has been handed back" : "This game cannot be shown"}>
      ${error.code !== "closed" && html`<p>${error.message}</p>`}
      ${isAuthor && html`<p><a href=${linkTo({ world: worldId })}>Choose a character</a>, or <a href="#">another world</a>.</p>`}
    <//>`;
}

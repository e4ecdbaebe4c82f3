// The author's screen: any branch at any moment, with the map on one side and the minds on the other.

import { goTo, linkTo } from "../lib/address.js";
import { getAll, path } from "../lib/api.js";
import { useRevision } from "../lib/pulse.js";
import { useRead } from "../lib/requests.js";
import { html, useEffect, useLayoutEffect, useState } from "../lib/ui.js";
import { Seats } from "../play/seats.js";
import { Brand, Message, Tabs, Waiting } from "../shell/parts.js";
import { Chronicle } from "./chronicle.js";
import { Comparison } from "./comparison.js";
import { Deeds } from "./deeds.js";
import { Ground } from "./ground.js";
import { Mind } from "./mind/mind.js";
import { Misconceptions } from "./misconceptions.js";
import { Rule } from "./rule.js";
import { Rumours, useRumour } from "./rumours.js";
import { TimeBar } from "./timebar.js";

const PANELS = { mind: "Mind", stories: "Stories", deeds: "Deeds", wrong: "False beliefs", rumours: "Rumours", compare: "Compare" };
const NOW = { branch: null, minute: null };

export function Backstage({ worldId, sessionId }) {
  const key = `warned/${worldId}`;
  const [isWarned, setWarned] = useState(() => key in sessionStorage);
  const enter = () => (sessionStorage.setItem(key, "yes"), setWarned(true));
  if (isWarned) return html`<${Stage} worldId=${worldId} sessionId=${sessionId} />`;
  return html`
    <${Message} title="Spoilers ahead">
      <p>Behind the scenes you see everything: who did it, where it is hidden, and who is lying. You cannot unsee it.</p>
      <div class="row wrap">
        <a class="button" href=${linkTo({ world: worldId, seat: sessionId })}>Back to the story</a>
        <button class="primary" onClick=${enter}>Show me everything</button>
      </div>
    <//>`;
}

function Stage({ worldId, sessionId }) {
  const url = path("worlds", worldId);
  const { revision, error: deafness } = useRevision(worldId);
  const [world, cast, branches] = [useRead(url, {}, revision), ...["cast", "branches"].map((part) => useRead(`${url}/${part}`, {}, revision, getAll))];
  const [when, setWhen] = useState(NOW);
  const [awaitedId, setAwaitedId] = useState(null); // a branch that was put in play, until the list of branches shows it
  const [panel, setPanel] = useState("mind");
  const [pane, setPane] = useState("map"); // on a phone, which shows one at a time
  const [mindId, setMindId] = useState(null);
  const [viewerId, setViewerId] = useState("");
  const [rumourId, setRumourId] = useState(null);
  const [rule, setRule] = useState(null);
  const rumour = useRumour(panel === "rumours" && url, rumourId, when, revision);
  useEffect(() => void (document.title = `Behind the scenes: ${world.data?.name ?? "Aether"}`), [world.data?.name]);

  const inPlayId = branches.data?.find((each) => each.checked_out).id;
  useLayoutEffect(() => {
    if (awaitedId == null || awaitedId !== inPlayId) return;
    setWhen(NOW);
    setAwaitedId(null);
  }, [awaitedId, inPlayId]);

  const error = deafness ?? world.error ?? cast.error ?? branches.error;
  if (error) return html`<${Message} title="This world cannot be shown"><p>${error.message}</p><a href="#">Choose a world</a><//>`;
  if (!world.data || !cast.data || !branches.data) return html`<${Waiting} />`;

  function show(id) {
    setPanel(id);
    setPane("inside");
  }
  // What every panel needs: which moment is shown, and the ways from one panel to another.
  const stage = {
    url, when, revision, sessionId, viewerId,
    world: world.data, cast: cast.data, branches: branches.data,
    isNow: when.branch == null && when.minute == null && awaitedId == null,
    lookAt: (moment) => (setAwaitedId(null), setWhen({ ...NOW, ...moment })),
    moveTo: setAwaitedId,
    seeAs: (id) => (setViewerId(id), setPane("map")),
    openMind: (id) => (setMindId(id), show("mind")),
    openRumour: (id) => (setRumourId(id), show("rumours")),
    openRule: (name, who) => setRule({ name, who }),
  };
  const panels = {
    mind: () => html`<${Mind} stage=${stage} id=${mindId ?? (cast.data.find((who) => !who.is_player) ?? cast.data[0])?.id} />`,
    stories: () => html`<${Chronicle} stage=${stage} />`,
    deeds: () => html`<${Deeds} stage=${stage} />`,
    wrong: () => html`<${Misconceptions} stage=${stage} />`,
    rumours: () => html`<${Rumours} stage=${stage} ...${rumour} />`,
    compare: () => html`<${Comparison} stage=${stage} />`,
  };
  return html`
    <div class="screen backstage" data-pane=${pane} data-now=${String(stage.isNow)}>
      <${Header} stage=${stage} />
      <${TimeBar} stage=${stage} />
      <${Ground} stage=${stage} marked=${rumour.hearers} />
      <main class="inside">
        <${Tabs} label="Inside" tabs=${PANELS} chosen=${panel} onChoose=${show} />
        <div class="pane" key=${panel} role="tabpanel" aria-label=${PANELS[panel]}>${panels[panel]()}</div>
      </main>
      <nav class="phone" aria-label="Panes"><${Tabs} label="Panes" tabs=${{ map: "Map", inside: "Inside" }} chosen=${pane} onChoose=${setPane} /></nav>
      ${rule && html`<${Rule} stage=${stage} ...${rule} onClose=${() => setRule(null)} />`}
    </div>`;
}

function Header({ stage: { world, sessionId, revision } }) {
  const [isSeating, setSeating] = useState(false);
  return html`
    <header class="bar">
      <${Brand} />
      <div class="title"><h1>${world.name}</h1><p>Behind the scenes</p></div>
      <button onClick=${() => setSeating(true)}>Players</button>
      <button onClick=${() => goTo({ world: world.id, seat: sessionId })}>${sessionId ? "Back to the story" : "Play"}</button>
      ${isSeating && html`<${Seats} worldId=${world.id} ownId=${sessionId} revision=${revision} onClose=${() => setSeating(false)} />`}
    </header>`;
}

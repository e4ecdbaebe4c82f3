// The first screen: worlds to begin, files to drop in, and games to go back to.

import { goTo, linkTo } from "../lib/address.js";
import { getAll, path, post, remove } from "../lib/api.js";
import { useDeed, useRead } from "../lib/requests.js";
import { html, useEffect, useState } from "../lib/ui.js";
import { Confirm } from "../shell/dialog.js";
import { Brand, Reading } from "../shell/parts.js";
import { Dropzone } from "./dropzone.js";

const LATEST = 3;

export function Home({ server }) {
  const scenarios = useRead("scenarios", {}, 0, getAll);
  const [doing, isBusy] = useDeed();
  const begin = (scenario) => doing(async () => goTo({ world: (await post("worlds", { scenario: scenario.id })).id }));
  useEffect(() => void (document.title = "Aether"), []);
  return html`
    <main class="home">
      <header>
        <p class="row"><${Brand} isLink=${false} /> <strong>Aether</strong></p>
        <h1>Everyone here knows only what they saw, were told or worked out.</h1>
        <p class="quiet">So do you. Choose a world, and type what you do.</p>
      </header>
      <${SavedGames} />
      <${Reading} of=${scenarios}>${(found) => html`
        <ul class="shelf" aria-label="Begin a new game" aria-busy=${isBusy}>
          ${found.map((scenario) => html`
            <li key=${scenario.id}>
              <button class="cover" onClick=${begin(scenario)}>
                <strong>${scenario.name}</strong>
                <span>${scenario.description}</span>
                <small aria-hidden="true">Begin →</small>
              </button>
            </li>`)}
        </ul>`}<//>
      <${Dropzone} mostBytes=${server.limits.upload_bytes} />
    </main>`;
}

function SavedGames() {
  const [deleted, setDeleted] = useState(0);
  const [doomed, setDoomed] = useState(null);
  const [most, setMost] = useState(LATEST);
  const [doing] = useDeed();
  const { data: worlds = [] } = useRead("worlds", {}, deleted, getAll);
  const when = (world) => new Date(world.changed_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const destroy = doing(async () => {
    await remove(path("worlds", doomed.id));
    setDoomed(null);
    setDeleted(deleted + 1);
  });
  return worlds.length > 0 && html`
    <section class="saved">
      <h2>Go on with a game</h2>
      <ul>
        ${worlds.toSorted((one, other) => other.changed_at.localeCompare(one.changed_at)).slice(0, most).map((world) => html`
          <li key=${world.id} class="row">
            <a href=${linkTo({ world: world.id })}>${world.name}</a>
            <small>${when(world)}</small>
            <button class="small plain" aria-label="Delete ${world.name}, of ${when(world)}" onClick=${() => setDoomed(world)}>Delete</button>
          </li>`)}
      </ul>
      ${worlds.length > most && html`<button class="link" onClick=${() => setMost(Infinity)}>Show all ${worlds.length}</button>`}
      ${doomed && html`
        <${Confirm} title="Delete ${doomed.name}?" yes="Delete it" onYes=${destroy} onClose=${() => setDoomed(null)}>
          <p>Every branch goes, and every invitation stops working. This cannot be undone.</p>
        <//>`}
    </section>`;
}

// One seat's game: what it shows, and the lines that are on their way.
// All that reads or changes it happens one thing at a time, in the order that it was asked for.

import { get, newKey, path, post, streamTurn } from "../lib/api.js";
import { followWorld } from "../lib/pulse.js";
import { Store } from "../lib/ui.js";
import { complain, remark } from "../shell/notices.js";

const AT_A_TIME = 40;
const FATAL = new Set(["unauthorized", "closed", "not_found"]);

export class Game extends Store {
  #queue = Promise.resolve();
  #leaving = new AbortController();
  #options = { signal: this.#leaving.signal };

  constructor(worldId, sessionId) {
    // What was typed is kept in the browser until the server has it, and so outlasts a reload.
    const { draft = "", outbox = [] } = JSON.parse(localStorage.getItem(`typed/${sessionId}`)) ?? {};
    super({ scene: null, entries: [], earlier: null, draft, outbox, news: "", ended: null, isRerolling: false });
    Object.assign(this, { worldId, sessionId, url: path("worlds", worldId, "sessions", sessionId) });
  }

  start() {
    for (const line of this.value.outbox) this.#inOrder(() => this.#play(line));
    const catchUp = (revision) => this.#inOrder(() => revision > (this.value.scene?.revision ?? 0) && this.#read());
    followWorld(this.worldId, this.#leaving.signal, catchUp).catch((error) => this.#failed(error));
    return () => this.#leaving.abort();
  }

  type(draft) {
    this.#keep({ draft });
  }

  send(text) {
    const line = { text, key: newKey() };
    this.#keep({ outbox: [...this.value.outbox, line] });
    this.#inOrder(() => this.#play(line));
  }

  // `deed` is undo or redo.
  rewind(deed) {
    return this.#inOrder(async () => {
      await post(`${this.url}/${deed}`, {}, this.#options);
      await this.#read({ afresh: true });
      this.update({ news: `${deed === "undo" ? "Undone" : "Redone"}. ${this.value.scene.view.text}` });
    });
  }

  reroll() {
    if (this.value.isRerolling) return;
    this.update({ isRerolling: true });
    this.#inOrder(async () => {
      const { text } = await post(`${this.url}/reroll`, {}, this.#options);
      await this.#read({ afresh: true });
      this.update({ news: text });
    }).then(() => this.update({ isRerolling: false }));
  }

  readEarlier() {
    const before = this.value.earlier;
    return this.#inOrder(async () => {
      if (before == null || before !== this.value.earlier) return;
      const page = await get(`${this.url}/transcript`, { before, limit: AT_A_TIME }, this.#options);
      this.update({ entries: [...page.entries, ...this.value.entries], earlier: page.earlier });
    });
  }

  // A long story is let go of from the top, so that a turn costs the same to show however many came before.
  shorten() {
    const isLong = () => this.value.entries.length > 3 * AT_A_TIME;
    if (isLong()) this.#inOrder(() => isLong() && this.#read({ afresh: true }));
  }

  async #play(line) {
    const others = () => this.value.outbox.filter((each) => each.key !== line.key);
    const tell = (told) => this.update({ outbox: [{ ...line, told }, ...others()] });
    try {
      const send = () => streamTurn(`${this.url}/turns/stream`, { text: line.text }, { ...this.#options, key: line.key }, tell);
      await this.#onTheWorldsBranch(send);
    } catch (error) {
      if (this.#leaving.signal.aborted) return; // it stays in the outbox, for when the player comes back
      const draft = error.code === "undone" ? this.value.draft : `${line.text} ${this.value.draft}`.trim();
      this.#keep({ outbox: others(), draft });
      throw error;
    }
    await this.#read({ besides: () => ({ outbox: others() }) });
  }

  // `besides` gives changes that must be drawn together with the new scene.
  async #read({ afresh = false, besides = () => ({}) } = {}) {
    const { scene: old, entries: had } = this.value;
    const ask = (since) => this.#onTheWorldsBranch(() => get(`${this.url}/scene`, { since, limit: AT_A_TIME }, this.#options));
    let scene = await ask(afresh ? null : old?.story.cursor);
    if (scene.story.adds && scene.branch_id !== old.branch_id) scene = await ask(null);
    const { adds, entries, earlier } = scene.story;
    const ids = new Set(had.map((entry) => entry.id));
    const merged = new Map([...(adds ? had : []), ...entries].map((entry) => [entry.id, entry]));
    const added = old && !afresh ? entries.filter((entry) => !ids.has(entry.id)) : [];
    const wentBack = old?.branch_id === scene.branch_id && scene.view.clock.minute < old.view.clock.minute;
    if (wentBack && !afresh) remark("A turn has been taken back.");
    this.#keep({
      scene,
      entries: [...merged.values()],
      earlier: adds ? this.value.earlier : earlier,
      ...(added.length > 0 && { news: added.map((entry) => entry.text).join("\n") }),
      ...besides(),
    });
  }

  // A program may have moved the world to another branch, and left this seat behind.
  async #onTheWorldsBranch(request) {
    try {
      return await request();
    } catch (error) {
      if (error.code !== "other_branch") throw error;
      await post(`${this.url}/checkout`, {}, this.#options);
      return request();
    }
  }

  #keep(changes) {
    this.update(changes);
    if (!("draft" in changes || "outbox" in changes)) return;
    const { draft, outbox } = this.value;
    const typed = JSON.stringify({ draft, outbox: outbox.map(({ text, key }) => ({ text, key })) });
    if (draft || outbox.length) localStorage.setItem(`typed/${this.sessionId}`, typed);
    else localStorage.removeItem(`typed/${this.sessionId}`);
  }

  #inOrder(work) {
    return (this.#queue = this.#queue.then(work).catch((error) => this.#failed(error)));
  }

  #failed(error) {
    if (this.#leaving.signal.aborted) return;
    if (FATAL.has(error.code) || !this.value.scene) this.update({ ended: error });
    else complain(error);
  }
}

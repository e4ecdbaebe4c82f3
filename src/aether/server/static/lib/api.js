// Calls to the server that this page came from. One that is lost on the way is sent again until it is answered,
// always with the same key, so that the server does it once.

import { token } from "./address.js";
import { Store } from "./ui.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 3000;
const WORTH_ANOTHER_TRY = new Set([429, 502, 503, 504]);

export const isConnected = new Store(true);

export class Failure extends Error {
  constructor({ code, message, details = [] }) {
    super(message);
    Object.assign(this, { code, details });
  }
}

export const path = (...parts) => parts.map(encodeURIComponent).join("/");
// Not `randomUUID`, which a browser keeps from a page that a friend opens over plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

async function call(method, url, { body, key, signal, patience, read = readJson }) {
  for (let pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    const headers = {
      "Content-Type": "application/json",
      ...(token() && { Authorization: `Bearer ${token()}` }),
      ...(key && { "Idempotency-Key": key }),
    };
    const signals = [signal, patience && AbortSignal.timeout(patience)].filter(Boolean);
    try {
      const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: AbortSignal.any(signals) });
      noteConnection(!WORTH_ANOTHER_TRY.has(response.status) || response.status === 429);
      if (response.ok) return await read(response);
      if (!WORTH_ANOTHER_TRY.has(response.status)) throw await failureOf(response);
    } catch (error) {
      if (error instanceof Failure || signal?.aborted) throw error;
      noteConnection(false);
    }
    await new Promise((resume) => setTimeout(resume, pause));
    signal?.throwIfAborted();
  }
}

function noteConnection(isUp) {
  if (isConnected.value !== isUp) isConnected.set(isUp);
}

const readJson = (response) => (response.status === 204 ? null : response.json());

async function failureOf(response) {
  const said = await response.json().catch(() => ({})); // a proxy's refusal is not in our shape
  return new Failure(said.error ?? { code: "internal", message: `The server answered with status ${response.status}.` });
}

export function withQuery(url, query) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${url}?${new URLSearchParams(given)}` : url;
}

export const get = (url, query = {}, options = {}) => call("GET", withQuery(url, query), options);
export const post = (url, body = {}, options = {}) => call("POST", url, { key: newKey(), body, ...options });
export const remove = (url) => call("DELETE", url, {});

export async function getAll(url, query = {}, options = {}) {
  const items = [];
  for (let offset = 0; offset != null; ) {
    const page = await get(url, { ...query, offset, limit: 1000 }, options);
    items.push(...page.items);
    offset = page.next_offset;
  }
  return items;
}

// Plays a turn, and calls `onText` with all that has been told so far. A stream that breaks starts again.
export function streamTurn(url, body, options, onText) {
  async function read(response) {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let [unread, told] = ["", ""];
    for (let piece; !(piece = await reader.read()).done; ) {
      const frames = (unread + piece.value).split("\n\n");
      unread = frames.pop();
      for (const [, name, data] of frames.map((frame) => /^event: (\w+)\ndata: (.*)$/s.exec(frame))) {
        if (name === "error") throw new Failure(JSON.parse(data).error);
        if (name === "result") return JSON.parse(data);
        if (name === "narration") onText((told += JSON.parse(data).shown));
      }
    }
    throw new Error("The stream broke off.");
  }
  return post(url, body, { ...options, read });
}

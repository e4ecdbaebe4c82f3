// Calls to the server that this page came from.

import { released } from "./dom.js";

export class Failure extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Outdated extends Error {}

let era = 0;

// Whatever now waits on the server ends with Outdated, in place of an answer that is no longer wanted.
export const abandon = () => void era++;

export function stillWanted() {
  const began = era;
  return () => {
    if (began !== era) throw new Outdated();
  };
}

const awaiting = (answer) => answer.finally(released).finally(stillWanted());

export const path = (...parts) => parts.map(encodeURIComponent).join("/");

async function send(method, url, body) {
  const token = sessionStorage.getItem("token");
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  if (!response.ok) throw new Failure((await response.json()).error);
  return response;
}

const call = (...request) => awaiting(send(...request).then((response) => response.json()));

export function get(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return call("GET", `${url}?${new URLSearchParams(given)}`);
}

export async function all(url) {
  const items = [];
  for (let offset = 0; offset != null; ) {
    const page = await get(url, { offset, limit: 1000 });
    items.push(...page.items);
    offset = page.next_offset;
  }
  return items;
}

export const post = (url, body = {}) => call("POST", url, body);
export const remove = (url) => call("DELETE", url);

export async function stream(url, body, onEvent) {
  const reader = (await awaiting(send("POST", url, body))).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; !(piece = await awaiting(reader.read())).done; ) {
    const frames = (unread + piece.value).split("\n\n");
    unread = frames.pop();
    for (const frame of frames) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(frame);
      if (name === "error") throw new Failure(JSON.parse(data).error);
      onEvent(name, JSON.parse(data));
    }
  }
}

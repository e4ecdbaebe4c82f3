// Calls to the server that this page came from.

export class Failure extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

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

export async function get(url, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return (await send("GET", `${url}?${new URLSearchParams(given)}`)).json();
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

export const post = async (url, body = {}) => (await send("POST", url, body)).json();
export const remove = async (url) => (await send("DELETE", url)).json();

export async function stream(url, body, onEvent) {
  const reader = (await send("POST", url, body)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const frames = (unread + piece.value).split("\n\n");
    unread = frames.pop();
    for (const frame of frames) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(frame);
      if (name === "error") throw new Failure(JSON.parse(data).error);
      onEvent(name, JSON.parse(data));
    }
  }
}

// Building elements. Strings only ever become text nodes, so nothing that a world or a model wrote is markup.

export const $ = (id) => document.getElementById(id);

export function el(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  const isSvg = tag === "svg" || tag === "line";
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const part of present(parts)) {
    if (part.constructor !== Object) node.append(part);
    else for (const [name, value] of Object.entries(part)) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (name.startsWith("--")) node.style.setProperty(name, value);
      else if (value != null) node.setAttribute(name, value);
    }
  }
  return node;
}

const present = (parts) => parts.flat(Infinity).filter((part) => part != null && part !== false && part !== "");

// Keyboard focus stays on the element that has the same `data-key`.
export function fill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

// A click is lost if its button is replaced between press and release, so redrawing waits for this.
export const released = () => pressing;
let pressing = null;
let release = () => {};

addEventListener("pointerdown", (event) => {
  if (event.button !== 0 || !event.target.closest("button, summary")) return;
  release();
  pressing = new Promise((resolve) => (release = resolve));
});
for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(end, () => setTimeout(release));

export function choices(select, pairs, chosen) {
  const signature = JSON.stringify(pairs);
  if (select.signature !== signature) fill(select, pairs.map(([value, text]) => el("option", { value }, text)));
  select.signature = signature;
  select.value = chosen;
}

export function press(attribute, chosen) {
  for (const tab of document.querySelectorAll(`button[${attribute}]`)) {
    tab.setAttribute("aria-pressed", tab.getAttribute(attribute) === chosen);
  }
}

export const meter = (label, share) =>
  el("span.meter", { role: "img", "aria-label": `${label} ${percent(share)}`, title: `${label} ${percent(share)}`, "--share": share });
export const tag = (kind, text) => el(`span.tag.${kind}`, text);
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export function moment(minute) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `day ${Math.floor(minute / 1440) + 1}, ${two((minute % 1440) / 60)}:${two(minute % 60)}`;
}

// Rooms, roads and who is where. A room has one size however many are in it, so people never move the map about.

import { classes, html, useEffect, useLayoutEffect, useMemo, useRef, useState } from "../lib/ui.js";
import { counted, hasWords } from "../lib/words.js";
import { complain } from "../shell/notices.js";
import { layOut, roadsOf } from "./layout.js";
import { useViewport } from "./viewport.js";

// A map is shown whole if that leaves it `readable`, and otherwise in part, from `near`.
const SMALL = { width: 112, height: 52, names: 2, readable: 0.72, near: 0.72 };
const LARGE = { width: 150, height: 76, names: 3, readable: 0.55, near: 0.85 };
const FOUND_SHOWN = 8;

// `marked` are the ids of people to pick out. `onFigure` is for one who was searched for.
export function RoomMap({ label, rooms, hereId, marked, isLarge, onRoom, onFigure }) {
  const [size, view] = [isLarge ? LARGE : SMALL, useViewport()];
  const [plan, setPlan] = useState(null);
  const [foundId, setFoundId] = useState(null);
  const roads = useMemo(() => roadsOf(rooms), [rooms]);
  const chosen = useRef();
  chosen.current = hereId;
  const ids = rooms.map((room) => room.id);

  useEffect(() => {
    let isWanted = true;
    layOut(ids, roads, size).then((made) => isWanted && setPlan(made), complain);
    return () => void (isWanted = false);
  }, [JSON.stringify([ids, roads.map((road) => road.id)])]);

  const showAll = () => view.centre(plan, view.scaleToFit(plan));
  function frame(id) {
    const [fit, box] = [view.scaleToFit(plan), plan.boxes.get(id)];
    if (fit >= size.readable) showAll();
    else view.centre(box ?? plan, size.near, plan);
  }
  useLayoutEffect(() => {
    if (!plan) return;
    let framedWidth;
    const resizing = new ResizeObserver(([{ contentRect }]) => {
      if (foundId) view.centre(plan.boxes.get(foundId) ?? plan, 1, plan);
      else if (!isLarge || contentRect.width !== framedWidth) frame(chosen.current);
      else if (plan.boxes.has(chosen.current)) view.centre(plan.boxes.get(chosen.current), view.scale, plan); // a panel has opened below
      framedWidth = contentRect.width;
    });
    resizing.observe(view.frame.current);
    return () => resizing.disconnect();
  }, [plan, foundId, isLarge || hereId]);
  useLayoutEffect(() => void (isLarge || setFoundId(null)), [hereId]);

  function reveal({ room, figure }) {
    view.centre(plan.boxes.get(room.id) ?? plan, 1, plan);
    setFoundId(room.id);
    if (figure) onFigure?.(figure, room);
  }
  return html`
    <section class="map" aria-label=${label} aria-busy=${!plan}>
      <div class="frame" ref=${view.frame} tabindex="0" role="group" aria-label="${label}. Arrow keys move it; plus and minus zoom." onKeyDown=${view.press}>
        <div class="canvas" ref=${view.canvas}>
          ${plan && html`
            <svg width=${plan.width} height=${plan.height} aria-hidden="true">
              ${roads.map((road) => plan.lines.has(road.id) && html`<${Road} key=${road.id} road=${road} points=${plan.lines.get(road.id)} />`)}
            </svg>
            ${rooms.map((room) => plan.boxes.has(room.id) && html`
              <${Room} key=${room.id} room=${room} box=${plan.boxes.get(room.id)} most=${size.names} marked=${marked}
                isHere=${room.id === hereId} isFound=${room.id === foundId} onClick=${(event) => view.wasDragged(event) || onRoom(room)} />`)}`}
        </div>
      </div>
      ${plan && html`
        <div class="row tools">
          <${Finder} rooms=${rooms} onFound=${reveal} onRoom=${onRoom} />
          <button class="small" aria-label="Zoom out" onClick=${view.zoomOut}>−</button>
          <button class="small" aria-label="Zoom in" onClick=${view.zoomIn}>+</button>
          <button class="small" onClick=${showAll}>Fit</button>
        </div>`}
    </section>`;
}

function Road({ road, points }) {
  const kinds = { road: true, stair: road.isStair, shut: road.door?.open === false, wrong: road.door?.wrong };
  const door = road.door && `${road.door.name}${road.door.locked ? ", locked" : road.door.open === false ? ", closed" : ""}`;
  return html`<polyline class=${classes(kinds)} points=${points.map(({ x, y }) => `${x},${y}`).join(" ")}>${door && html`<title>${door}</title>`}</polyline>`;
}

function Room({ room, box, most, marked, isHere, isFound, onClick }) {
  const isNotable = (who) => Boolean(marked?.has(who.id) || who.truly || who.guise || who.behind);
  const people = room.figures.filter((each) => each.kind === "character").sort((one, other) => isNotable(other) - isNotable(one));
  const named = people.length > most ? people.slice(0, most - 1) : people;
  const mistakes = room.figures.filter((each) => each.truly).length;
  const heard = marked ? people.filter((who) => marked.has(who.id)).length : 0;
  const place = { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` };
  return html`
    <button class=${classes({ room: true, here: isHere, found: isFound })} style=${place} tabindex="-1" aria-current=${isHere && "location"} onClick=${onClick}>
      <strong>${room.name}</strong>
      <span class="people">
        ${named.map((who) => html`<span key=${who.id} class=${classes({ heard: marked?.has(who.id), wrong: who.truly })}>${called(who)}</span>`)}
        ${people.length > named.length && html`<span>+${people.length - named.length}</span>`}
      </span>
      ${mistakes > 0 && html`<span class="badge wrong">${mistakes} wrong</span>`}
      ${!mistakes && heard > 0 && html`<span class="badge heard">${heard} heard</span>`}
    </button>`;
}

export const called = (who) => (who.guise ? `${who.name} as ${who.guise.name}` : who.behind ? `${who.name} (really ${who.behind.name})` : who.name);

// It is also how a keyboard reaches a room.
function Finder({ rooms, onFound, onRoom }) {
  const [words, setWords] = useState("");
  const everything = words.trim() ? rooms.flatMap((room) => [{ room }, ...room.figures.map((figure) => ({ room, figure }))]) : [];
  const found = everything.filter(({ room, figure }) => hasWords(figure ? called(figure) : room.name, words));
  const choose = (each) => (event) => {
    event.preventDefault();
    event.target.closest("form").elements.words.focus();
    setWords("");
    onFound(each);
    if (!each.figure) onRoom(each.room);
  };
  return html`
    <form class="finder" onSubmit=${found.length ? choose(found[0]) : (event) => event.preventDefault()}>
      <input name="words" type="search" aria-label="Find on the map" placeholder="Find on the map" autocomplete="off" value=${words} onInput=${(event) => setWords(event.target.value)} />
      ${words.trim() && html`
        <ul class="choices">
          ${found.slice(0, FOUND_SHOWN).map((each) => html`
            <li><button type="button" class="choice" onClick=${choose(each)}>${each.figure ? called(each.figure) : each.room.name} <small>${each.figure && each.room.name}</small></button></li>`)}
          ${(!found.length || found.length > FOUND_SHOWN) && html`<li class="quiet">${counted(found.length, "match", "matches")}</li>`}
        </ul>`}
    </form>`;
}

// Where rooms and roads go. ELK places them, and routes every road round the rooms.

import { blockOf, streetsOf } from "./streets.js";

const COMPASS = {
  north: [0, -1], northeast: [1, -1], east: [1, 0], southeast: [1, 1], south: [0, 1], southwest: [-1, 1],
  west: [-1, 0], northwest: [-1, -1], up: [0.6, -1], down: [-0.6, 1],
};
const GAP = 34;

let elk;

// One road for each pair of rooms. It runs down the page, or else from west to east.
export function roadsOf(rooms) {
  const [roads, ids] = [new Map(), new Set(rooms.map((room) => room.id))];
  for (const room of rooms) {
    for (const { to, direction, door } of room.exits.filter((exit) => ids.has(exit.to) && exit.to !== room.id)) {
      const id = JSON.stringify([room.id, to].sort());
      const [across, down] = COMPASS[direction] ?? [0, 0];
      const isBackwards = down < 0 || (down === 0 && across < 0);
      const [from, onto] = isBackwards ? [to, room.id] : [room.id, to];
      const road = { id, from, to: onto, door, step: isBackwards ? [-across, -down] : [across, down], isStair: ["up", "down"].includes(direction) };
      if (!roads.has(id)) roads.set(id, road);
    }
  }
  return [...roads.values()];
}

const isLevel = (road) => road.step[0] !== 0 && road.step[1] === 0;

const SPACED = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.spacing.nodeNode": GAP,
  "elk.spacing.edgeEdge": 7,
  "elk.layered.spacing.nodeNodeBetweenLayers": GAP,
  "elk.layered.spacing.edgeEdgeBetweenLayers": 7,
};

// Gives the drawing's size, each room's box and each road's points.
export function layOut(roomIds, roads, size) {
  const hasCompass = roads.some((road) => !road.isStair && road.step.some(Boolean));
  return (hasCompass ? byCompass : byStreets)(roomIds, roads, size);
}

async function place(children, edges, options) {
  elk ??= new window.ELK({ workerUrl: "page/vendor/elkjs/elk-worker.min.js" });
  const graph = await elk.layout({ id: "map", layoutOptions: { ...SPACED, ...options }, children, edges });
  const [nodes, routes] = [graph.children, graph.edges].map((all) => new Map(all.map((each) => [each.id, each])));
  return { width: graph.width, height: graph.height, nodes, routes };
}

async function byCompass(roomIds, roads, { width, height }) {
  const eastings = eastingsOf(roomIds, roads);
  const node = (id, easting, size) => ({ id, ...size, layoutOptions: { "elk.position": `(${easting * 1000},0)` } });
  const children = roomIds.map((id) => node(`room ${id}`, eastings.get(id), { width, height }));
  const edges = roads.flatMap((road) => {
    const [from, to, joint] = [`room ${road.from}`, `room ${road.to}`, `joint ${road.id}`];
    if (!isLevel(road)) return [{ id: road.id, sources: [from], targets: [to] }];
    // A layered layout joins only rooms of different rows. Two that hang on one point below them share a row.
    children.push(node(joint, (eastings.get(road.from) + eastings.get(road.to)) / 2, { width: 0, height: 0 }));
    const layoutOptions = { "elk.layered.priority.shortness": 50, "elk.layered.priority.straightness": 0 };
    return [from, to].map((end, half) => ({ id: half ? `back ${road.id}` : road.id, sources: [end], targets: [joint], layoutOptions }));
  });
  const { nodes, routes, ...size } = await place(children, edges, {
    "elk.layered.crossingMinimization.semiInteractive": true,
    "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
  });
  const boxes = new Map(roomIds.map((id) => [id, nodes.get(`room ${id}`)]));
  const line = (road) => (isLevel(road) && straightAcross(road, boxes)) || joined(pointsOf(routes.get(road.id)), pointsOf(routes.get(`back ${road.id}`)));
  return { ...size, boxes, lines: new Map(roads.map((road) => [road.id, line(road)])) };
}

async function byStreets(roomIds, roads, size) {
  const streets = streetsOf(roads);
  const houses = new Set([...streets.values()].flat().map((house) => house.room));
  const blocks = new Map(roomIds.filter((id) => !houses.has(id)).map((id) => [id, blockOf(id, streets.get(id) ?? [], size, GAP)]));
  const between = roads.filter((road) => blocks.has(road.from) && blocks.has(road.to));
  const children = [...blocks].map(([id, { width, height, gate }]) => ({
    id: `room ${id}`, width, height,
    ports: [["in", 0, "NORTH"], ["out", height, "SOUTH"]].map(([name, y, side]) => ({ id: `${name} ${id}`, x: gate.x, y, layoutOptions: { "elk.port.side": side } })),
    layoutOptions: { "elk.portConstraints": "FIXED_POS", "elk.alignment": "TOP" },
  }));
  const edges = between.map((road) => ({ id: road.id, sources: [`out ${road.from}`], targets: [`in ${road.to}`] }));
  const { nodes, routes, ...whole } = await place(children, edges, {
    "elk.layered.wrapping.strategy": "MULTI_EDGE", // a long chain of streets is folded into columns
    "elk.aspectRatio": 1.3,
    "elk.layered.nodePlacement.strategy": "SIMPLE",
  });
  const [boxes, lines] = [new Map(), new Map()];
  const moved = (id) => (point) => ({ ...point, x: point.x + nodes.get(`room ${id}`).x, y: point.y + nodes.get(`room ${id}`).y });
  for (const [id, block] of blocks) {
    for (const [room, box] of block.boxes) boxes.set(room, moved(id)(box));
    for (const [road, points] of block.lines) lines.set(road, points.map(moved(id)));
  }
  for (const road of between) lines.set(road.id, [moved(road.from)(blocks.get(road.from).gate), ...pointsOf(routes.get(road.id))]);
  return { ...whole, boxes, lines };
}

const pointsOf = (edge) => edge?.sections.flatMap((part) => [part.startPoint, ...(part.bendPoints ?? []), part.endPoint]) ?? [];

// The two halves of a level road share their last stretch, down to the joint. Drawn, that would be a dead end.
function joined(there, back) {
  const bothGoDown = back.length > 1 && Math.abs(there.at(-2).x - back.at(-2).x) < 1;
  return bothGoDown ? [...there.slice(0, -1), ...back.slice(0, -1).reverse()] : [...there, ...back.reverse()];
}

// The short way between two rooms of one row, if no other stands between them.
function straightAcross(road, boxes) {
  const [left, right] = [boxes.get(road.from), boxes.get(road.to)].sort((one, other) => one.x - other.x);
  const y = left.y + left.height / 2;
  const isBetween = (box) => box.x > left.x && box.x < right.x && box.y <= y && y <= box.y + box.height;
  const isClear = Math.abs(left.y - right.y) < 1 && ![...boxes.values()].some(isBetween);
  return isClear && [{ x: left.x + left.width, y }, { x: right.x, y }];
}

// How far east each room lies, by walking out from the first.
function eastingsOf(roomIds, roads) {
  const ways = Map.groupBy(roads.flatMap(({ from, to, step }) => [[from, to, step[0]], [to, from, -step[0]]]), ([from]) => from);
  const eastings = new Map();
  for (const start of roomIds) {
    const reached = new Map(eastings.has(start) ? [] : [[start, 0]]);
    for (const [id, easting] of reached) {
      eastings.set(id, easting);
      for (const [, to, across] of ways.get(id) ?? []) if (!reached.has(to)) reached.set(to, easting + across);
    }
  }
  return eastings;
}

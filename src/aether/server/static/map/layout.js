// Where rooms and roads go. ELK places them, and routes every road round the rooms.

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

export async function layOut(roomIds, roads, { width, height }) {
  elk ??= new window.ELK({ workerUrl: "page/vendor/elkjs/elk-worker.min.js" });
  const places = new Map(roomIds.map((id, place) => [id, `room${place}`]));
  const eastings = eastingsOf(roomIds, roads);
  const hasCompass = roads.some((road) => road.step.some(Boolean));
  const node = (id, easting, size) => ({ id, ...size, layoutOptions: { "elk.position": `(${easting * 1000},0)` } });
  const children = roomIds.map((id) => node(places.get(id), eastings.get(id), { width, height }));
  const edges = roads.flatMap((road, place) => {
    const [from, to] = [places.get(road.from), places.get(road.to)];
    if (!isLevel(road)) return [{ id: `road${place}`, sources: [from], targets: [to] }];
    // A layered layout joins only rooms of different rows. Two that hang on one point below them share a row.
    children.push(node(`joint${place}`, (eastings.get(road.from) + eastings.get(road.to)) / 2, { width: 0, height: 0 }));
    const layoutOptions = { "elk.layered.priority.shortness": 50, "elk.layered.priority.straightness": 0 };
    return [from, to].map((end, half) => ({ id: `road${place}${half ? "b" : ""}`, sources: [end], targets: [`joint${place}`], layoutOptions }));
  });
  const layoutOptions = {
    "elk.algorithm": "layered",
    "elk.direction": "DOWN",
    "elk.edgeRouting": "ORTHOGONAL",
    "elk.spacing.nodeNode": GAP,
    "elk.spacing.edgeEdge": 7,
    "elk.layered.spacing.nodeNodeBetweenLayers": GAP,
    "elk.layered.spacing.edgeEdgeBetweenLayers": 7,
    "elk.layered.crossingMinimization.semiInteractive": hasCompass,
    "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
    // With no compass to follow, rows are kept short, or a street of fifty houses would be one long strip.
    ...(!hasCompass && {
      "elk.layered.layering.strategy": "COFFMAN_GRAHAM",
      "elk.layered.layering.coffmanGraham.layerBound": Math.ceil(Math.sqrt(roomIds.length)),
      "elk.layered.nodePlacement.strategy": "BRANDES_KOEPF",
      "elk.layered.mergeEdges": true,
    }),
  };
  const graph = await elk.layout({ id: "map", layoutOptions, children, edges });
  const [nodes, routes] = [graph.children, graph.edges].map((all) => new Map(all.map((each) => [each.id, each])));
  const boxes = new Map(roomIds.map((id) => [id, nodes.get(places.get(id))]));
  const lines = new Map(roads.map((road, place) => {
    const [there, back] = [routes.get(`road${place}`), routes.get(`road${place}b`)].map(pointsOf);
    return [road.id, (isLevel(road) && straightAcross(road, boxes)) || [...there, ...back.reverse()]];
  }));
  return { width: graph.width, height: graph.height, boxes, lines };
}

const pointsOf = (edge) => edge?.sections.flatMap((part) => [part.startPoint, ...(part.bendPoints ?? []), part.endPoint]) ?? [];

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

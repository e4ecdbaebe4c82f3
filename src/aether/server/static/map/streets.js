// A room that many dead ends open onto is a street. It is drawn with them as one block, and the block is what ELK
// places. Left to itself, ELK would put a street's houses in one row, and a town in one long strip.

const FEWEST_HOUSES = 2;

// Each street's id, with the roads to its houses.
export function streetsOf(roads) {
  const ends = roads.flatMap((road) => [{ road, room: road.from, other: road.to }, { road, room: road.to, other: road.from }]);
  const deadEnds = [...Map.groupBy(ends, (end) => end.room).values()].filter((ways) => ways.length === 1).flat();
  return new Map([...Map.groupBy(deadEnds, (end) => end.other)].filter(([, houses]) => houses.length >= FEWEST_HOUSES));
}

// The street is at the top, and its road runs down the middle, between rows of houses. Any other room stands alone.
export function blockOf(street, houses, { width, height }, gap) {
  const columns = houses.length ? 2 * Math.max(Math.round(Math.sqrt(houses.length) / 2), 1) : 1;
  const block = { width: columns * (width + gap) - gap, height: Math.ceil(houses.length / columns) * (height + gap) + height };
  const gate = { x: block.width / 2, y: height };
  const [boxes, lines] = [new Map([[street, { x: gate.x - width / 2, y: 0, width, height }]]), new Map()];
  houses.forEach(({ road, room }, place) => {
    const [x, y] = [(place % columns) * (width + gap), (Math.floor(place / columns) + 1) * (height + gap)];
    const [lane, door] = [y - gap / 2, x + width / 2];
    boxes.set(room, { x, y, width, height });
    lines.set(road.id, [gate, { x: gate.x, y: lane }, { x: door, y: lane }, { x: door, y }]);
  });
  return { ...block, gate, boxes, lines };
}

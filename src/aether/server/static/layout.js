// Rooms on a grid: each beside the one that it is reached from, on the side that its exit names if that is free.

const STEPS = {
  north: [0, -1], south: [0, 1], east: [1, 0], west: [-1, 0],
  northeast: [1, -1], northwest: [-1, -1], southeast: [1, 1], southwest: [-1, 1],
  up: [1, -1], down: [1, 1],
};

export function layOut(rooms, columns) {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const cells = new Map();
  const taken = new Set();
  let [left, right] = [0, 0];

  const fits = ([x, y]) => !taken.has(`${x},${y}`) && Math.max(right, x) - Math.min(left, x) < columns;
  const put = (id, [x, y]) => {
    cells.set(id, [x, y]);
    taken.add(`${x},${y}`);
    [left, right] = [Math.min(left, x), Math.max(right, x)];
  };

  for (const first of [...rooms].sort((a, b) => b.exits.length - a.exits.length)) {
    if (cells.has(first.id)) continue;
    put(first.id, nearest([0, 0], fits));
    const queue = [first];
    for (const room of queue) {
      const [x, y] = cells.get(room.id);
      const level = (way) => (way.direction in STEPS ? Math.hypot(...STEPS[way.direction]) : 2);
      for (const way of [...room.exits].sort((a, b) => level(a) - level(b))) {
        if (cells.has(way.to) || !byId.has(way.to)) continue;
        const step = STEPS[way.direction];
        const wanted = step && [x + step[0], y + step[1]];
        put(way.to, wanted && fits(wanted) ? wanted : nearest([x, y], fits));
        queue.push(byId.get(way.to));
      }
    }
  }
  const top = Math.min(...[...cells.values()].map(([, y]) => y));
  return new Map([...cells].map(([id, [x, y]]) => [id, [x - left + 1, y - top + 1]]));
}

function nearest([x, y], fits) {
  for (let distance = 0; ; distance++) {
    for (let across = 0; across <= distance; across++) {
      const down = distance - across;
      const found = [[x + across, y + down], [x - across, y + down], [x + across, y - down], [x - across, y - down]].find(fits);
      if (found) return found;
    }
  }
}

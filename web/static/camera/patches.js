// Who sits where. `patches` holds four corners for each seat that is marked in this picture.

const middle = (corners) => [0, 1].map((axis) => corners.reduce((sum, at) => sum + at[axis], 0) / corners.length);

// Every name goes to the next patch, clockwise.
export function movedRound(patches) {
  const seats = Object.keys(patches);
  const [x, y] = middle(Object.values(patches).flat());
  const angle = (seat) => Math.atan2(middle(patches[seat])[1] - y, middle(patches[seat])[0] - x);
  seats.sort((one, other) => angle(one) - angle(other));
  return Object.fromEntries(seats.map((seat, place) => [seat, patches[seats[(place + 1) % seats.length]]]));
}

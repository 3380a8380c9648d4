// A box is [left, top, right, bottom] in whole pixels, as the server's Bounds; null is no box at all.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const sizeOf = ([left, top, right, bottom]) => [right - left, bottom - top];
export const shifted = ([left, top, right, bottom], dx, dy) => [left + dx, top + dy, right + dx, bottom + dy];
export const grown = ([left, top, right, bottom], by) => [left - by, top - by, right + by, bottom + by];

export function around(points, margin) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const box = [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
  return grown(box.map(Math.floor), Math.ceil(margin));
}

export function union(a, b) {
  if (!a || !b) return a ?? b;
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

export function overlap(a, b) {
  const box = [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  return box[0] < box[2] && box[1] < box[3] ? box : null;
}

export const boxAt = ({ x, y }, margin = 0) => around([{ x, y }], margin);
export const areaOf = (box) => (box[2] - box[0]) * (box[3] - box[1]);
export const centreOf = ([left, top, right, bottom]) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

/** Where a box lands when `from` is stretched to `to`. It keeps at least a pixel each way. */
export function mapped(box, from, to) {
  const [left, top, right, bottom] = box.map((edge, at) => {
    const axis = at % 2;
    return Math.round(to[axis] + ((edge - from[axis]) * sizeOf(to)[axis]) / sizeOf(from)[axis]);
  });
  return [left, top, Math.max(right, left + 1), Math.max(bottom, top + 1)];
}

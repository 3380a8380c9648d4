// A thing is {id, component, shape, bounds, seed, kind, flipped, plane, overlay}, as the server's Thing, and a shape is
// {id, width, height, bytes}. Neither is ever changed in place: a new version of a thing keeps its id.

import { grown, overlap, shifted, sizeOf, union } from "./box.js";

export const SKY = 0;
export const [FAR, MIDDLE] = [0, 1];
export const INSIDE = 255;

export const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

// From a random start, so that things which Undo kept through a reload have no id in common with new ones.
let lastId = newSeed() >>> 1;
export const newId = () => ++lastId;

export const newShape = (width, height, bytes = new Uint8Array(width * height)) => ({ id: newId(), width, height, bytes });

/** Without a shape, it is empty. */
export function newThing(fields) {
  const shape = fields.shape ?? newShape(...sizeOf(fields.bounds));
  return { component: SKY, seed: 0, kind: null, flipped: false, plane: MIDDLE, overlay: null, ...fields, shape, id: newId() };
}

function columnOf({ shape, bounds: [left, , right], flipped }, x) {
  const column = Math.floor(((x + 0.5 - left) * shape.width) / (right - left));
  return flipped ? shape.width - 1 - column : column;
}

const rowOf = ({ shape, bounds: [, top, , bottom] }, y) => Math.floor(((y + 0.5 - top) * shape.height) / (bottom - top));

/** The shape's byte at a pixel of the canvas. */
export function valueAt(thing, x, y) {
  const { bounds, shape } = thing;
  if (x < bounds[0] || y < bounds[1] || x >= bounds[2] || y >= bounds[3]) return 0;
  return shape.bytes[rowOf(thing, y) * shape.width + columnOf(thing, x)];
}

/** Calls `visit(x, y, value)` for the thing's pixels in a box, until that returns true. Returns whether it did. */
export function somePixel(thing, box, visit) {
  const part = overlap(thing.bounds, box);
  if (!part) return false;
  const [left, top, right, bottom] = part;
  const { bytes, width } = thing.shape;
  const columns = new Int32Array(right - left).map((_, at) => columnOf(thing, left + at));
  for (let y = top; y < bottom; y++) {
    const row = rowOf(thing, y) * width;
    for (let x = left; x < right; x++) {
      const value = bytes[row + columns[x - left]];
      if (value && visit(x, y, value) === true) return true;
    }
  }
  return false;
}

export function countPixels(thing, box = thing.bounds, test = () => true) {
  let count = 0;
  somePixel(thing, box, (x, y) => void (test(x, y) && count++));
  return count;
}

export const isNear = (thing, x, y, gap) =>
  Boolean(valueAt(thing, x, y) || valueAt(thing, x - gap, y) || valueAt(thing, x + gap, y) || valueAt(thing, x, y - gap) || valueAt(thing, x, y + gap));

export const touches = (a, b, gap = 0) => somePixel(a, grown(b.bounds, gap), (x, y) => isNear(b, x, y, gap));

/** Where a pixel of the canvas lies in a shape that covers `bounds` pixel for pixel. */
export const indexIn = (bounds, x, y) => (y - bounds[1]) * (bounds[2] - bounds[0]) + x - bounds[0];

/** The thing with a fresh shape that covers `bounds` pixel for pixel, and may still be written to. */
export function laidOut(thing, bounds = thing.bounds) {
  const shape = newShape(...sizeOf(bounds));
  const [width, height] = sizeOf(thing.bounds);
  const part = overlap(thing.bounds, bounds);
  if (part && !thing.flipped && width === thing.shape.width && height === thing.shape.height) {
    for (let y = part[1]; y < part[3]; y++) {
      const start = indexIn(thing.bounds, part[0], y);
      shape.bytes.set(thing.shape.bytes.subarray(start, start + part[2] - part[0]), indexIn(bounds, part[0], y));
    }
    shape.from = { id: thing.shape.id, offset: [thing.bounds[0] - bounds[0], thing.bounds[1] - bounds[1]] };
  } else {
    somePixel(thing, bounds, (x, y, value) => void (shape.bytes[indexIn(bounds, x, y)] = value));
  }
  return { ...thing, shape, bounds, flipped: false };
}

/** The thing after `paint(bytes, bounds)`, which writes only within `box`. The server is then sent that part alone. */
export function repainted(thing, box, paint) {
  const next = laidOut(thing, union(thing.bounds, box));
  paint(next.shape.bytes, next.bounds);
  next.shape.patch = shifted(box, -next.bounds[0], -next.bounds[1]);
  return next;
}

/** The thing without the cutter's pixels, or just those within `box`. */
export function without(thing, cutter, box = cutter.bounds) {
  const part = overlap(thing.bounds, box);
  if (!part || !somePixel(cutter, part, (x, y) => valueAt(thing, x, y) > 0)) return thing;
  return repainted(thing, part, (bytes, bounds) => somePixel(cutter, part, (x, y) => void (bytes[indexIn(bounds, x, y)] = 0)));
}

/** The first thing, with the others' pixels too. */
export function merged(first, ...others) {
  const whole = laidOut(first, others.map(({ bounds }) => bounds).reduce(union, first.bounds));
  for (const other of others) somePixel(other, other.bounds, (x, y) => void (whole.shape.bytes[indexIn(whole.bounds, x, y)] = INSIDE));
  return whole;
}

/** The thing within the smallest bounds, or null if nothing is left of it. */
export function trimmed(thing) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  somePixel(thing, thing.bounds, (x, y) => {
    if (x < left) left = x;
    if (x >= right) right = x + 1;
    if (y < top) top = y;
    bottom = y + 1;
  });
  if (left === Infinity) return null;
  return String([left, top, right, bottom]) === String(thing.bounds) ? thing : laidOut(thing, [left, top, right, bottom]);
}

/** A thing of the pixels in a box that pass `test(x, y)`, or null if none does. */
export function thingWhere(fields, bounds, test) {
  const thing = newThing({ ...fields, shape: null, bounds });
  for (let y = bounds[1], at = 0; y < bounds[3]; y++) for (let x = bounds[0]; x < bounds[2]; x++, at++) if (test(x, y)) thing.shape.bytes[at] = INSIDE;
  return trimmed(thing);
}

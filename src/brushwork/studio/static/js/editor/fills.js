// What an outline encloses.

import { grown, sizeOf } from "./box.js";
import { INSIDE, indexIn, laidOut, somePixel } from "./thing.js";

/** Marks with 1 the connected pixels around the index `start` that share its value, in a plane `width` wide. */
export function flood(plane, width, start) {
  const [mask, value, pending] = [new Uint8Array(plane.length), plane[start], [start]];
  const open = (index) => !mask[index] && plane[index] === value;
  while (pending.length) {
    const seed = pending.pop();
    if (!open(seed)) continue;
    const row = seed - (seed % width);
    let [left, right] = [seed, seed];
    while (left > row && open(left - 1)) left--;
    while (right < row + width && open(right)) right++;
    mask.fill(1, left, right);
    for (const step of [-width, width]) {
      if (row + step < 0 || row + step >= mask.length) continue;
      for (let index = left + step; index < right + step; index++) {
        if (open(index) && (index === left + step || !open(index - 1))) pending.push(index);
      }
    }
  }
  return mask;
}

/** The holes in a thing, as a thing. */
export function holesOf(thing) {
  const holes = laidOut(thing, grown(thing.bounds, 1));
  const { bytes, width } = holes.shape;
  const outside = flood(bytes, width, 0);
  for (let at = 0; at < bytes.length; at++) bytes[at] = bytes[at] || outside[at] ? 0 : INSIDE;
  return holes;
}

/** Fills beneath a skyline, down to the straight line between its two ends. */
export function underArch(thing) {
  const hill = laidOut(thing);
  const [left, top, right] = hill.bounds;
  const [width] = sizeOf(hill.bounds);
  const [crest, foot] = [new Float64Array(width).fill(Infinity), new Float64Array(width).fill(top)];
  somePixel(hill, hill.bounds, (x, y) => {
    crest[x - left] = Math.min(crest[x - left], y);
    foot[x - left] = y;
  });
  // The ends are the lowest points of the outer quarters, since a round brush reaches lower a little way in.
  const quarter = Math.ceil(width / 4);
  const lowest = (start, end) => start + foot.subarray(start, end).indexOf(Math.max(...foot.subarray(start, end)));
  const [first, last] = [lowest(0, quarter), lowest(width - quarter, width)];
  for (let x = left + first; x < Math.min(left + last, right); x++) {
    const base = foot[first] + ((foot[last] - foot[first]) * (x - left - first)) / (last - first);
    for (let y = crest[x - left]; y <= base; y++) hill.shape.bytes[indexIn(hill.bounds, x, y)] = INSIDE;
  }
  return hill;
}

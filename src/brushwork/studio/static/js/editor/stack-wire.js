// Things on their way to and from the server: a record each, and the bytes of their shapes.

import { pack, unpack } from "../api.js";
import { areaOf, sizeOf, union } from "./box.js";
import { newShape, newThing } from "./thing.js";

const recordOf = ({ id, shape, ...fields }) => ({ ...fields, size: [shape.width, shape.height] });

export const packThings = (things) => pack(things.map(recordOf), ...things.map(({ shape }) => shape.bytes));

export function unpackThings(packet) {
  const [records, bytes] = unpack(packet.buffer, packet.byteOffset);
  let end = 0;
  return records.map(({ size: [width, height], ...fields }) =>
    newThing({ ...fields, shape: newShape(width, height, bytes.subarray(end, (end += width * height))) }),
  );
}

/** The run of `old`, from `start` up to `end`, that gives way to the things `added` to make `things`. */
function difference(old, things) {
  let [start, end, newEnd] = [0, old.length, things.length];
  while (start < end && start < newEnd && old[start] === things[start]) start++;
  while (start < end && start < newEnd && old[end - 1] === things[newEnd - 1]) [end, newEnd] = [end - 1, newEnd - 1];
  return { start, end, added: things.slice(start, newEnd) };
}

/** A box around everything that differs between two stacks, or null if nothing does. */
export function changedBox(old, things) {
  const { start, end, added } = difference(old, things);
  const removed = old.slice(start, end);
  const [were, are] = [new Set(removed), new Set(added)];
  const [stayedOld, stayed] = [removed.filter((thing) => are.has(thing)), added.filter((thing) => were.has(thing))];
  const gone = removed.filter((thing) => !are.has(thing));
  const newOrPassed = [...added.filter((thing) => !were.has(thing)), ...stayed.filter((thing, at) => thing !== stayedOld[at])];
  return [...gone, ...newOrPassed].map(({ bounds }) => bounds).reduce(union, null);
}

/** The server's Splice from one stack to the next, and the parts of its payload. It has the old shapes already. */
export function spliceOf(old, things, bounds) {
  const { start, end, added } = difference(old, things);
  const places = new Map(old.flatMap((thing, at) => [[thing, at], [thing.shape.id, at]]));
  const parts = [];
  const entries = added.map((thing) => {
    const { id, from, patch, bytes, width } = thing.shape;
    const base = places.get(thing) ?? places.get(id);
    if (base !== undefined) return { ...recordOf(thing), base };
    if (!patch || !places.has(from?.id)) {
      parts.push(bytes);
      return recordOf(thing);
    }
    const [part, [across]] = [new Uint8Array(areaOf(patch)), sizeOf(patch)];
    for (let y = patch[1]; y < patch[3]; y++) part.set(bytes.subarray(y * width + patch[0], y * width + patch[2]), (y - patch[1]) * across);
    parts.push(part);
    return { ...recordOf(thing), base: places.get(from.id), offset: from.offset, patch };
  });
  return [{ start, end, entries, bounds }, parts];
}

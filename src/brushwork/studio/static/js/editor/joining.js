// What a finished stroke becomes: a thing of its own, or more of one that is there. The shares are set by eye.

import { floorOf } from "./arranging.js";
import { areaOf, centreOf, sizeOf } from "./box.js";
import { holesOf, underArch } from "./fills.js";
import { countPixels, merged, somePixel, touches, trimmed, valueAt, without } from "./thing.js";

/** Pixels between strokes that are meant to meet. */
const GAP = 4;
/** In brush widths: anything taller is more than a level stroke. */
const TALL = 1.8;
/** A scribble that covers this many straight strokes across its box is a whole shape, coloured in. */
const BULKY = 2;
/** Filling that adds this share of a stroke's pixels shows that the stroke was an outline. */
const OUTLINE_GAIN = 0.1;

/** Whether the pen came back to about where it began. */
export function isLoop(points, size) {
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const reach = points.reduce((furthest, point) => Math.max(furthest, apart(points[0], point)), 0);
  return reach > size && apart(points[0], points.at(-1)) < 0.3 * reach;
}

/** Whether the pen went up and came down again, as it does over a mountain. */
export function hasSummit(points, size) {
  const summit = points.reduce((highest, { y }) => Math.min(highest, y), Infinity);
  return Math.min(points[0].y, points.at(-1).y) - summit > size / 2;
}

/** A crown over its trunk, a roof over its walls: the narrower one's middle lies within the wider. */
function isAligned(a, b) {
  const [narrow, wide] = [a.bounds, b.bounds].sort((one, other) => sizeOf(one)[0] - sizeOf(other)[0]);
  return centreOf(narrow).x >= wide[0] && centreOf(narrow).x <= wide[2];
}

function risesFrom(stroke, thing) {
  const [left, top, right] = stroke.bounds;
  return !somePixel(stroke, [left, top, right, top + GAP], (x, y) => valueAt(thing, x, y) > 0);
}

/** Closes a thing's outline, and leaves open the holes that its parts had already. */
function filled(thing, parts, { open, form }, isArch) {
  if (open) return thing;
  const holes = parts.map(holesOf).reduce((left, old) => without(left, old), holesOf(thing));
  const whole = trimmed(merged(thing, holes));
  return form === "peak" && isArch ? underArch(whole) : whole;
}

/**
 * The stack with a stroke, which lies in it already, filled and joined to the things that it is meant as part of.
 * `drawing` has the brush's `size`, whether the stroke `isWhole` (a closed or arched outline), the id of the thing that
 * it `beganOn`, and the `recent` things: for the id of each that was just drawn, whether it is whole by now.
 * Returns the things, the stroke's own, and whether that is whole.
 */
export function joined(things, drawn, habit, { size, isWhole, beganOn, recent }) {
  const stroke = filled(drawn, [], habit, isWhole);
  const [place, floor] = [things.indexOf(drawn), floorOf(things)];
  const isTall = ({ bounds }) => sizeOf(bounds)[1] > TALL * size;
  const isDone = ({ id }) => recent.get(id) ?? true;
  // Joining puts the stroke at the other's depth, where a river would vanish under the bank that it was drawn across.
  const staysInSight = (thing, at) => !things.slice(at + 1, place).some((over) => !over.overlay && over.component !== thing.component && touches(stroke, over));
  const belongs = {
    upright: (thing) => isAligned(stroke, thing),
    peak: (thing) => (isWhole ? !isDone(thing) && !isTall(thing) : !(isDone(thing) && isTall(stroke) && risesFrom(drawn, thing))),
    bank: (thing, at) => !(isWhole && isDone(thing)) && staysInSight(thing, at),
    water: staysInSight,
    spread: staysInSight,
  }[habit.form];
  const isAtHand = ({ id }) => id === beganOn || recent.has(id) || habit.form === "water";
  const isKin = (thing) => thing !== drawn && !thing.overlay && thing.component === drawn.component;
  const parts = things.filter((thing, at) => at >= floor && isKin(thing) && isAtHand(thing) && touches(stroke, thing, GAP) && belongs(thing, at));

  const largest = parts.toSorted((a, b) => areaOf(b.bounds) - areaOf(a.bounds));
  const bare = parts.length ? merged(...largest, stroke) : drawn;
  const thing = parts.length ? filled(bare, parts, habit, !parts.some(isDone)) : stroke;
  const pixels = countPixels(thing);
  const whole = isWhole || parts.some(isDone) || pixels > (1 + OUTLINE_GAIN) * countPixels(bare) || pixels > BULKY * size * Math.hypot(...sizeOf(thing.bounds));
  const stand = parts.at(-1) ?? drawn;
  return [things.flatMap((other) => (other === stand ? thing : other === drawn || parts.includes(other) ? [] : other)), thing, whole];
}

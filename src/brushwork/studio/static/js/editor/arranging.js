// Where things go in the stack. Each function returns a new array of things.

import { overlap } from "./box.js";
import { countPixels, isNear, thingWhere, touches, trimmed, without } from "./thing.js";

/** Tiers below this are the distance. */
const NEAR_TIER = 2;
const LINE_REACH = 6;
const LINE_SHARE = 0.7;

export const isLine = ({ overlay }) => overlay === "lines";
const isPhoto = (thing) => Boolean(thing.overlay) && !isLine(thing);

/** The lowest place for what is drawn. Beneath it lie a photo, and under that the map of its regions. */
export const floorOf = (things) => things.findLastIndex(isPhoto) + 1;

/** The place just before the thing at `index` and the lines that were drawn on it. */
function justBefore(things, index) {
  let place = index + 1;
  while (place < things.length && isLine(things[place])) place++;
  return place;
}

/** The place for a new thing of a component. */
export function placeFor(things, component, habits) {
  const [floor, { tier }] = [floorOf(things), habits[component]];
  const isBehind = (thing) => !thing.overlay && habits[thing.component].tier <= tier;
  if (tier >= NEAR_TIER) return justBefore(things, Math.max(floor - 1, things.findLastIndex(isBehind)));
  const nearer = things.findIndex((thing, at) => at >= floor && !thing.overlay && !isBehind(thing));
  return nearer < 0 ? things.length : nearer;
}

/** With `thing` just before the nearest of those that it overlaps. */
export function beforeAll(things, thing) {
  const others = things.filter((other) => other !== thing);
  const nearest = others.findLastIndex((other) => !other.overlay && touches(thing, other));
  return nearest < 0 ? things : others.toSpliced(Math.max(floorOf(others), justBefore(others, nearest)), 0, thing);
}

/** A thing, and then the guide lines that were drawn on it, which go wherever it goes. */
export function withLines(things, thing) {
  const isOnIt = (line) => {
    if (!isLine(line) || !overlap(line.bounds, thing.bounds)) return false;
    return countPixels(line, line.bounds, (x, y) => isNear(thing, x, y, LINE_REACH)) >= LINE_SHARE * countPixels(line);
  };
  return [thing, ...(thing.overlay ? [] : things.slice(things.indexOf(thing) + 1).filter(isOnIt))];
}

/** One step forward (1) or backward (-1): past the next thing that it overlaps. Null if there is none. */
export function stepped(things, thing, direction) {
  const group = withLines(things, thing);
  const [others, place] = [things.filter((other) => !group.includes(other)), things.indexOf(thing)];
  const isInTheWay = (other, at) => at >= floorOf(things) && at >= place === direction > 0 && !other.overlay && touches(thing, other);
  const passed = direction > 0 ? others.findIndex(isInTheWay) : others.findLastIndex(isInTheWay);
  return passed < 0 ? null : others.toSpliced(direction > 0 ? justBefore(others, passed) : passed, 0, ...group);
}

/** A photo stays where it is. So one of its regions, to be changed, is cut out of it and laid on top, as if drawn. */
export function freed(stack, thing) {
  const { things } = stack;
  const floor = floorOf(things);
  if (thing.overlay || things.indexOf(thing) >= floor) return things;
  const part = thingWhere(thing, overlap(thing.bounds, stack.box), (x, y) => stack.shows(thing, x, y));
  if (!part) return things;
  const below = things.slice(0, floor).flatMap((other) => (other === thing ? [] : isPhoto(other) ? without(other, part) : other));
  return [...below, { ...part, id: thing.id }, ...things.slice(floor)];
}

/** After cuts: without what has been cut away whole, and with tight bounds on the rest. */
export function tidied(things, before) {
  const untouched = new Set(before);
  return things.flatMap((thing) => (untouched.has(thing) ? thing : (trimmed(thing) ?? [])));
}

import { mapped, sizeOf } from "../editor/box.js";
import { merged } from "../editor/thing.js";

/** Land that the old canvas cut off at a side goes on as in a mirror, as far as the new one reaches. */
function continued(thing, old, width) {
  const [left, top, right, bottom] = thing.bounds;
  const [span] = sizeOf(thing.bounds);
  const [cutLeft, cutRight] = [left === old[0], right === old[2]];
  // Only what was cut at both sides can be repeated: the mirror image of anything else has an end of its own.
  const times = (room) => Math.min(Math.max(0, Math.ceil(room / span)), cutLeft && cutRight ? Infinity : 1);
  const [first, last] = [cutLeft ? -times(left) : 0, cutRight ? times(width - right) : 0];
  if (first === last) return thing;
  const image = (turn) => ({ ...thing, bounds: [left + turn * span, top, right + turn * span, bottom], flipped: thing.flipped !== (turn % 2 !== 0) });
  return merged(...Array.from({ length: last - first + 1 }, (_, at) => image(first + at)));
}

/** The things of a stack, scaled to a new height and centred. What then lies off the canvas is kept. */
export function reshaped(stack, width, height, habits) {
  const spare = (width - (stack.width * height) / stack.height) / 2;
  const frame = [spare, 0, width - spare, height];
  const old = mapped(stack.box, stack.box, frame);
  return stack.things.map((thing) => {
    const moved = { ...thing, bounds: mapped(thing.bounds, stack.box, frame) };
    return !thing.overlay && habits[thing.component].lies ? continued(moved, old, width) : moved;
  });
}

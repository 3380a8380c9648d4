import { toast } from "../ui/toast.js";
import { floorOf, isLine, tidied } from "./arranging.js";
import { overlap } from "./box.js";
import { brush } from "./drawing-tools.js";
import { Stroke } from "./stroke.js";
import { SKY, somePixel, touches, valueAt, without } from "./thing.js";

/**
 * Rubs out the lines and standing things that it touches, and leaves the land behind them. A stroke that touches none
 * trims the first land that it met, or else rubs out a photo. It uncovers sky only if it comes from the sky.
 */
export function eraser(editor, first) {
  if (editor.labelling) return brush(editor, first, SKY, editor.sizes.eraser);
  const { stack, habits, erasesLinesOnly } = editor;
  const { things: before, width } = stack;
  const [owners, floor] = [stack.owners.slice(), floorOf(before)];
  const drawn = new Map(before.slice(floor).map((thing) => [thing.id, thing]));
  const stroke = new Stroke({}, first, editor.sizes.eraser, editor.limits);
  const standing = new Set();
  let land = drawn.get(owners[stack.indexAt(first)]);
  if (land && !habits[land.component].lies) land = null;
  let [fromSky, overSky] = [false, false];
  /** By the thing as it was, what is left of it. */
  let rubbed = new Map();

  const meet = (box) => {
    for (const thing of before) if (isLine(thing) && overlap(thing.bounds, box) && touches(stroke.thing, thing)) standing.add(thing);
    const seen = overlap(box, stack.box);
    if (erasesLinesOnly || !seen) return;
    const ids = new Set();
    somePixel(stroke.thing, seen, (x, y) => void ids.add(owners[y * width + x]));
    for (const thing of [...ids].flatMap((id) => drawn.get(id) ?? [])) {
      if (habits[thing.component].lies) land ??= thing;
      else standing.add(thing);
    }
    fromSky ||= ids.has(0);
    if (!land || fromSky || overSky) return;
    const behind = before.slice(0, before.indexOf(land)).filter((thing) => !isLine(thing) && overlap(thing.bounds, box));
    overSky = somePixel(stroke.thing, seen, (x, y) => owners[y * width + x] === land.id && !behind.some((thing) => valueAt(thing, x, y)));
  };
  const targets = () => {
    if (standing.size || erasesLinesOnly) return [...standing];
    return land ? (fromSky || !overSky ? [land] : []) : before.slice(0, floor);
  };
  const move = (points) => {
    const box = stroke.add(points);
    if (!box) return;
    meet(box);
    const last = rubbed;
    rubbed = new Map(targets().map((thing) => [thing, last.has(thing) ? without(last.get(thing), stroke.thing, box) : without(thing, stroke.thing)]));
    const sameTargets = last.size === rubbed.size && [...last.keys()].every((thing) => rubbed.has(thing));
    const resampled = [...rubbed].some(([thing, left]) => left !== (last.get(thing) ?? thing) && !left.shape.from);
    editor.set(before.map((thing) => rubbed.get(thing) ?? thing), sameTargets && !resampled ? box : undefined);
  };
  move([first]);
  const lift = () => {
    editor.set(tidied(stack.things, before));
    if (land && !rubbed.size && !erasesLinesOnly) toast("The eraser trims land from the sky inward. To cut a hole, draw with Sky.");
  };
  return { move, lift };
}

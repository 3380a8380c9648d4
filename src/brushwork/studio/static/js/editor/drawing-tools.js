// The tools that add things: brush, lasso, bucket and line brush. See tools.js for what a tool is.

import { beforeAll, floorOf, freed, placeFor, tidied } from "./arranging.js";
import { around, boxAt, overlap, sizeOf } from "./box.js";
import { flood } from "./fills.js";
import { hasSummit, isLoop, joined } from "./joining.js";
import { Stack } from "./stack.js";
import { Stroke } from "./stroke.js";
import { FAR, INSIDE, MIDDLE, SKY, countPixels, indexIn, isNear, merged, newSeed, newThing, repainted, thingWhere, trimmed, without } from "./thing.js";

/** A new thing of which less than this share shows comes out in front of what hides it. */
const LEAST_IN_SIGHT = 0.1;

/** One new thing on its way into the stack. */
class Draft {
  constructor(editor, point, component = editor.component) {
    const { stack, habits, labelling } = editor;
    const under = stack.thingAt(point);
    const plane = habits[component].far ? FAR : Math.max(MIDDLE, under?.plane ?? MIDDLE);
    Object.assign(this, { editor, before: stack.things, beganOn: under?.id, habit: habits[component] });
    this.fields = { component, plane, seed: newSeed(), kind: editor.kinds.get(component) ?? null };
    this.place = labelling || component === SKY ? stack.things.length : placeFor(stack.things, component, habits);
  }

  show(thing, box) {
    this.editor.set(this.before.toSpliced(this.place, 0, thing), box);
  }

  /** A labeller gets exactly the pixels that were drawn. Otherwise sky cuts through everything, and the rest joins up. */
  finish(untrimmed, size, isWhole) {
    const { editor, before } = this;
    const drawn = trimmed(untrimmed);
    if (!drawn || !overlap(drawn.bounds, editor.stack.box)) return editor.set(before);
    if (editor.labelling) return this.show(drawn);
    if (drawn.component === SKY) return editor.set(tidied(before.map((thing) => without(thing, drawn)), before));
    const drawing = { size, isWhole, beganOn: this.beganOn, recent: editor.recent };
    const [things, thing, whole] = joined(before.toSpliced(this.place, 0, drawn), drawn, this.habit, drawing);
    editor.set(things);
    const { stack } = editor;
    const inSight = countPixels(thing, stack.box, (x, y) => stack.shows(thing, x, y));
    if (thing.id === drawn.id && inSight < LEAST_IN_SIGHT * countPixels(thing, stack.box)) editor.set(beforeAll(things, thing));
    editor.recent.set(thing.id, whole);
    editor.selection.choose(thing);
  }
}

export function brush(editor, first, component = editor.component, size = editor.sizes.brush) {
  const draft = new Draft(editor, first, component);
  const stroke = new Stroke(draft.fields, first, size, editor.limits);
  const move = (points) => {
    const box = stroke.add(points);
    draft.show(stroke.thing, box);
  };
  move([first]);
  const lift = () => {
    const { points } = stroke;
    const closes = !editor.labelling && !draft.habit.open && component !== SKY && isLoop(points, size);
    if (closes) stroke.add([first]);
    draft.finish(stroke.thing, size, closes || (draft.habit.form === "peak" && hasSummit(points, size)));
  };
  return { move, lift };
}

export function line(editor, first) {
  const before = editor.stack.things;
  const stroke = new Stroke({ overlay: "lines" }, first, editor.sizes.line, editor.limits);
  const move = (points) => {
    const box = stroke.add(points);
    editor.set([...before, stroke.thing], box);
  };
  move([first]);
  const lift = () => {
    const drawn = trimmed(stroke.thing);
    editor.set(drawn ? beforeAll([...before, drawn], drawn) : before);
  };
  return { move, lift };
}

export function lasso(editor, first) {
  const draft = new Draft(editor, first);
  draft.habit = { ...draft.habit, open: true }; // it is filled as it is drawn
  const outline = new Path2D();
  outline.moveTo(first.x, first.y);
  let [thing, last] = [newThing({ ...draft.fields, bounds: boxAt(first) }), first];
  const move = (points) => {
    for (const { x, y } of points) outline.lineTo(x, y);
    // More corners change the filled shape only between them and the first.
    const box = overlap(around([first, last, ...points], 1), editor.limits);
    last = points.at(-1);
    if (!box) return;
    const [width, height] = sizeOf(box);
    const stencil = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    stencil.translate(-box[0], -box[1]);
    stencil.fill(outline);
    const { data } = stencil.getImageData(0, 0, width, height);
    thing = repainted(thing, box, (bytes, bounds) => {
      for (let y = box[1], alpha = 3; y < box[3]; y++) {
        for (let x = box[0]; x < box[2]; x++, alpha += 4) bytes[indexIn(bounds, x, y)] = data[alpha] > 127 ? INSIDE : 0;
      }
    });
    draft.show(thing, box);
  };
  return { move, lift: () => draft.finish(thing, editor.sizes.brush, true) };
}

/** The connected pixels around a point that show one thing, or sky. Land and sky go on behind what stands on them. */
function regionAt({ stack, habits, labelling }, point, fields) {
  const { width, height, things } = stack;
  const lies = (thing) => !thing || habits[thing.component].lies;
  const outlines = (thing) => lies(thing) || thing.component === fields.component;
  const plane = labelling ? stack.labels : (lies(stack.thingAt(point)) ? new Stack(width, height, things.filter(outlines)) : stack).owners;
  const mask = flood(plane, width, stack.indexAt(point));
  return thingWhere(fields, stack.box, (x, y) => mask[y * width + x]);
}

function pour(editor, point) {
  const { stack, component } = editor;
  if (stack.labels[stack.indexAt(point)] === component) return;
  const draft = new Draft(editor, point);
  const [region, under, { things }] = [regionAt(editor, point, draft.fields), stack.thingAt(point), stack];
  if (editor.labelling || component === SKY) return draft.finish(region);
  // What is poured inside an outline of the same component is that thing, filled.
  const contact = (thing) => (thing.component === component && !thing.overlay ? countPixels(thing, thing.bounds, (x, y) => isNear(region, x, y, 2)) : 0);
  const nearer = things.slice(Math.max(floorOf(things), things.indexOf(under) + 1));
  const [outline] = nearer.map((thing) => [thing, contact(thing)]).reduce((best, each) => (each[1] > best[1] ? each : best), [null, 0]);
  if (outline) editor.set(things.with(things.indexOf(outline), merged(outline, region)));
  else if (under) editor.set(freed(stack, under).map((thing) => (thing.id === under.id ? { ...thing, component, kind: region.kind } : thing)));
  else draft.show(region);
  const poured = outline ?? under ?? region;
  editor.recent.set(poured.id, true);
  editor.selection.choose(poured);
}

/** It pours when the pen lifts, so the first finger of a pinch does nothing. */
export const bucket = (editor, point) => ({ lift: () => pour(editor, point) });

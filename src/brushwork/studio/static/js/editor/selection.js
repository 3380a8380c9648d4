import { $, $$, element, icon, titled } from "../ui/dom.js";
import { freed, isLine, stepped, withLines } from "./arranging.js";
import { boxAt, clamp, mapped, overlap, shifted, sizeOf } from "./box.js";
import { newId, somePixel } from "./thing.js";

/** Screen pixels. */
const [GRIP, SLOP] = [10, 3];
const SMALLEST_SIDE = 4;
const COPY_SHIFT = 24;
/** As shares of the frame's width and height. A corner keeps the proportions, and a side stretches. */
const HANDLES = [[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0], [0.5, 1], [0, 0.5], [1, 0.5]];

const swapped = (things, group, change) => things.map((thing) => (group.includes(thing) ? change(thing) : thing));

/** The chosen thing: the frame around it, and the bar of what can be done to it. */
export class Selection {
  #id = null;
  #kindsOf = null;
  #kind = element("select", { id: "kind" });
  #buttons;

  constructor(editor) {
    this.editor = editor;
    for (const pane of editor.viewport.panes) {
      const handles = HANDLES.map(([x, y]) => {
        const handle = element("i");
        Object.assign(handle.style, { left: `${100 * x}%`, top: `${100 * y}%` });
        return handle;
      });
      pane.append(element("div", { className: "frame", hidden: true }, ...handles));
    }
    this.#buttons = [
      ["Flip", "flip", "x", (things, group) => this.#flipped(things, group)],
      ["Bring forward", "forward", "pageup", (things, [thing]) => stepped(things, thing, 1)],
      ["Send backward", "backward", "pagedown", (things, [thing]) => stepped(things, thing, -1)],
      ["Duplicate", "copy", "mod+d", (things, group) => this.#duplicated(things, group)],
      ["Delete", "bin", "delete backspace", (things, group) => things.filter((thing) => !group.includes(thing))],
    ].map(([name, picture, key, change]) => {
      const button = element("button", { ariaLabel: name, onclick: () => this.#change(change) }, icon(picture));
      button.dataset.key = key;
      return button;
    });
    this.#kind.onchange = () => this.#chooseKind(this.#kind.value || null);
    const kind = element("label", { className: "field" }, element("span", {}, "Kind"), this.#kind);
    $("#components").after(element("div", { id: "thing-bar", role: "group", ariaLabel: "The chosen thing", hidden: editor.labelling }, kind, ...this.#buttons));
  }

  get thing() {
    return this.editor.stack?.find(this.#id);
  }

  choose(thing) {
    this.#id = thing?.id;
    this.show();
  }

  show() {
    const { thing, editor } = this;
    const frame = this.#frame();
    for (const view of $$(".frame")) {
      view.hidden = !frame;
      if (!frame) continue;
      const [{ x, y }, [width, height]] = [editor.viewport.toPane({ x: frame[0], y: frame[1] }), sizeOf(frame).map((side) => side * editor.viewport.zoom)];
      Object.assign(view.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    }
    if (editor.drawing) return;
    for (const button of this.#buttons) button.disabled = !thing;
    const component = thing?.component ?? editor.component;
    const { kinds } = editor.components[component];
    if (this.#kindsOf !== component) this.#kind.replaceChildren(element("option", { value: "" }, "Any"), ...kinds.map((value) => element("option", { value }, titled(value))));
    this.#kindsOf = component;
    this.#kind.disabled = !kinds.length;
    const kind = thing ? thing.kind : editor.kinds.get(component);
    this.#kind.value = kinds.includes(kind) ? kind : "";
  }

  /** The Select tool: a handle scales the chosen thing, and anywhere else chooses the thing there and drags it. */
  grab(first) {
    const { stack, viewport } = this.editor;
    const handle = this.#handleAt(first);
    if (!handle) this.choose(this.#thingAt(first));
    const [frame, { thing }] = [this.#frame(), this];
    if (!thing) return {};
    let things, group;
    const move = (points) => {
      // The part that is held stays on the canvas, so nothing is dragged out of reach.
      const point = { x: clamp(points.at(-1).x, 0, stack.width), y: clamp(points.at(-1).y, 0, stack.height) };
      const [dx, dy] = [Math.round(point.x - first.x), Math.round(point.y - first.y)];
      if (!group && Math.hypot(dx, dy) * viewport.zoom < SLOP) return;
      if (!group) [things, group] = this.#free();
      const target = handle ? scaled(frame, handle, dx, dy) : shifted(frame, dx, dy);
      this.editor.set(swapped(things, group, (each) => ({ ...each, bounds: mapped(each.bounds, frame, target) })));
    };
    return { move };
  }

  /** The part of the chosen thing's bounds that is on the canvas. */
  #frame() {
    const { thing } = this;
    return thing && overlap(thing.bounds, this.editor.stack.box);
  }

  #handleAt({ x, y }) {
    const frame = this.#frame();
    if (!frame) return null;
    const [width, height] = sizeOf(frame);
    // Inside the frame a grip shrinks with it, so that a small thing can still be dragged by its middle.
    const inside = x > frame[0] && x < frame[2] && y > frame[1] && y < frame[3];
    const grip = Math.min(GRIP / this.editor.viewport.zoom, inside ? Math.min(width, height) / 4 : Infinity);
    const distance = ([across, down]) => Math.hypot(frame[0] + across * width - x, frame[1] + down * height - y);
    return HANDLES.filter((handle) => distance(handle) <= grip).sort((a, b) => distance(a) - distance(b))[0];
  }

  #thingAt(point) {
    const { stack, viewport } = this.editor;
    const near = overlap(boxAt(point, SLOP / viewport.zoom), stack.box);
    const isHit = (thing) => isLine(thing) && somePixel(thing, near, (x, y) => stack.lines[y * stack.width + x] > 0);
    return near && (stack.things.findLast(isHit) ?? stack.thingAt(point));
  }

  /** The things with the chosen one ready to be changed, and the group of it and its lines. */
  #free() {
    const things = freed(this.editor.stack, this.thing);
    return [things, withLines(things, things.find(({ id }) => id === this.#id))];
  }

  #change(change) {
    this.editor.finish();
    if (this.thing) this.editor.commit(change(...this.#free()));
  }

  #chooseKind(kind) {
    this.editor.kinds.set(this.#kindsOf, kind);
    this.#change((things, [thing]) => swapped(things, [thing], () => ({ ...thing, kind })));
  }

  #flipped(things, group) {
    const sum = group[0].bounds[0] + group[0].bounds[2];
    const flip = ({ bounds: [left, top, right, bottom], ...thing }) => ({ ...thing, bounds: [sum - right, top, sum - left, bottom], flipped: !thing.flipped });
    return swapped(things, group, flip);
  }

  #duplicated(things, group) {
    const dx = group[0].bounds[0] + 2 * COPY_SHIFT < this.editor.stack.width ? COPY_SHIFT : -COPY_SHIFT;
    const copies = group.map((thing) => ({ ...thing, id: newId(), bounds: shifted(thing.bounds, dx, 0) }));
    this.#id = copies[0].id;
    return things.toSpliced(things.indexOf(group.at(-1)) + 1, 0, ...copies);
  }
}

/** A frame after one of its handles was dragged. The opposite one stays where it is. */
function scaled(frame, handle, dx, dy) {
  const sides = sizeOf(frame);
  const pulls = [dx, dy].map((shift, axis) => (2 * handle[axis] - 1) * shift);
  const alongDiagonal = (pulls[0] * sides[0] + pulls[1] * sides[1]) / (sides[0] ** 2 + sides[1] ** 2);
  const factors = handle.includes(0.5) ? pulls.map((pull, axis) => 1 + pull / sides[axis]) : [1 + alongDiagonal, 1 + alongDiagonal];
  const [width, height] = sides.map((side, axis) => Math.max(Math.min(side, SMALLEST_SIDE), Math.round(side * factors[axis])));
  const [left, top] = [handle[0] ? frame[0] : frame[2] - width, handle[1] ? frame[1] : frame[3] - height];
  return [left, top, left + width, top + height];
}

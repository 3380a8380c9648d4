import { clamp } from "./box.js";
import { somePixel } from "./thing.js";

/** Things from back to front on a canvas, and what shows of them at each pixel. The array of things is never changed. */
export class Stack {
  constructor(width, height, things) {
    Object.assign(this, { width, height, box: [0, 0, width, height] });
    this.labels = new Uint8Array(width * height);
    this.lines = new Uint8Array(width * height);
    /** The id of the thing in front, or 0 in the sky. */
    this.owners = new Uint32Array(width * height);
    this.set(things, this.box);
  }

  /** `box` is the part of the canvas in which these things look different from the last, or null. */
  set(things, box) {
    this.things = things;
    if (!box) return;
    const { labels, lines, owners, width } = this;
    for (const plane of [labels, lines, owners]) for (let y = box[1]; y < box[3]; y++) plane.fill(0, y * width + box[0], y * width + box[2]);
    for (const thing of things) {
      const { id, component, overlay } = thing;
      if (overlay === "lines") somePixel(thing, box, (x, y, value) => void (lines[y * width + x] = Math.max(lines[y * width + x], value)));
      if (overlay) continue;
      somePixel(thing, box, (x, y) => {
        const index = y * width + x;
        labels[index] = component;
        owners[index] = id;
        lines[index] = 0;
      });
    }
  }

  /** The index of the pixel nearest to a point. */
  indexAt({ x, y }) {
    return clamp(Math.floor(y), 0, this.height - 1) * this.width + clamp(Math.floor(x), 0, this.width - 1);
  }

  find(id) {
    return this.things.find((thing) => thing.id === id);
  }

  thingAt(point) {
    return this.find(this.owners[this.indexAt(point)]);
  }

  shows(thing, x, y) {
    return this.owners[y * this.width + x] === thing.id;
  }
}

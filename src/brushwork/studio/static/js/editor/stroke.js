import { around, boxAt, clamp, overlap } from "./box.js";
import { INSIDE, indexIn, newThing, repainted } from "./thing.js";

/** The mark of a round brush, as a thing that grows. A point is {x, y, pressure}. */
export class Stroke {
  points = [];

  /** Nothing is drawn outside `limits`. Guide lines have soft edges, and everything else hard ones. */
  constructor(fields, first, size, limits) {
    Object.assign(this, { size, limits, thing: newThing({ ...fields, bounds: boxAt(first) }) });
  }

  /** Returns the box that changed, or null. */
  add(points) {
    const path = [this.points.at(-1) ?? points[0], ...points];
    this.points.push(...points);
    const box = overlap(around(path, this.size / 2 + 1), this.limits);
    if (box) this.thing = repainted(this.thing, box, (bytes, bounds) => points.forEach((to, at) => this.#segment(path[at], to, box, bytes, bounds)));
    return box;
  }

  #segment(from, to, within, bytes, bounds) {
    const radiusAt = ({ pressure }) => Math.max(0.75, (this.size / 2) * pressure);
    const [dx, dy, r0, r1] = [to.x - from.x, to.y - from.y, radiusAt(from), radiusAt(to)];
    const [left, top, right, bottom] = overlap(around([from, to], Math.max(r0, r1) + 1), within) ?? [0, 0, 0, 0];
    const soft = this.thing.overlay === "lines";
    for (let y = top; y < bottom; y++) {
      for (let x = left, index = indexIn(bounds, x, y); x < right; x++, index++) {
        const px = x + 0.5 - from.x;
        const py = y + 0.5 - from.y;
        const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0, 1);
        const cover = r0 + (r1 - r0) * along + 0.5 - Math.sqrt((px - dx * along) ** 2 + (py - dy * along) ** 2);
        if (soft) bytes[index] = Math.max(bytes[index], INSIDE * Math.min(cover, 1));
        else if (cover >= 0.5) bytes[index] = INSIDE;
      }
    }
  }
}

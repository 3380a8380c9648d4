import { clamp, overlap, sizeOf } from "./box.js";

const NAMES = ["labels", "depth", "lines", "seeds", "shade", "photoMask"];

/** A scene: six planes of bytes, one after the other in one buffer, as the server sends and takes them. */
export class Planes {
  constructor(width, height, bytes = new Uint8Array(NAMES.length * width * height)) {
    Object.assign(this, { width, height, bytes, box: [0, 0, width, height] });
    this.all = NAMES.map((name, at) => (this[name] = bytes.subarray(at * width * height, (at + 1) * width * height)));
  }

  clone() {
    return new Planes(this.width, this.height, this.bytes.slice());
  }

  /** The index of the pixel nearest to a point. */
  indexAt({ x, y }) {
    return clamp(Math.floor(y), 0, this.height - 1) * this.width + clamp(Math.floor(x), 0, this.width - 1);
  }

  /** Calls `visit(index, x, y)` for the pixels of a box that lie on the canvas. */
  each(box, visit) {
    const [left, top, right, bottom] = overlap(box, this.box) ?? [0, 0, 0, 0];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(y * this.width + x, x, y);
  }

  copyPixel(index, source, from = index) {
    for (let plane = 0; plane < NAMES.length; plane++) this.all[plane][index] = source.all[plane][from];
  }

  /** The part inside a box, as planes of its own. */
  cut(box) {
    const part = new Planes(...sizeOf(box));
    this.#rows(box, (plane, start, row) => part.all[plane].set(this.all[plane].subarray(start, start + part.width), row));
    return part;
  }

  paste(box, part) {
    this.#rows(box, (plane, start, row) => this.all[plane].set(part.all[plane].subarray(row, row + part.width), start));
  }

  /** Scaled to the new height and centred; the sides are cropped, or continued as in a mirror. */
  reshaped(width, height) {
    const result = new Planes(width, height);
    const step = this.height / height;
    const columns = Int32Array.from({ length: width }, (_, x) => {
      const unfolded = Math.floor((x + 0.5 - width / 2) * step + this.width / 2);
      const folded = (unfolded < 0 ? -1 - unfolded : unfolded) % (2 * this.width);
      return Math.min(folded, 2 * this.width - 1 - folded);
    });
    result.each(result.box, (index, x, y) => result.copyPixel(index, this, Math.floor(y * step) * this.width + columns[x]));
    // A photo is not mirrored: its map carries on beside it.
    const beside = Math.ceil((width - this.width / step) / 2);
    for (const left of [0, width - beside]) result.each([left, 0, left + beside, height], (index) => (result.photoMask[index] = 0));
    return result;
  }

  #rows([left, top, right, bottom], copy) {
    for (let plane = 0; plane < NAMES.length; plane++) {
      for (let y = top; y < bottom; y++) copy(plane, y * this.width + left, (y - top) * (right - left));
    }
  }
}

import { mapped, sizeOf } from "./box.js";

const WHOLE_UP_TO = 2048;
const STEP = 256;

/**
 * A picture of any length on a canvas element. A browser copies the whole element for every frame in which it
 * changes, so of a long scroll the element holds only the stretch in sight, and the rest waits off screen.
 */
export class Surface {
  #whole = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  #inSight = [0, 1];
  #held = null;

  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
  }

  /** Starts again from white, unless the picture already has this size. */
  resize(width, height) {
    const { canvas } = this.#whole;
    if (canvas.width === width && canvas.height === height) return;
    Object.assign(canvas, { width, height });
    this.#whole.fillStyle = "#fff";
    this.#whole.fillRect(0, 0, width, height);
    this.#held = null;
    this.lookAt(this.#inSight);
  }

  put(image, left, top) {
    this.#whole.putImageData(image, left, top);
    this.context.putImageData(image, left - this.#held[0], top);
  }

  /** Shows an image over the part `bounds` of `box`, in place of any that was laid there before, until the next `put`. */
  overlay(image, bounds, box) {
    const place = mapped(bounds, box, [0, 0, this.#whole.canvas.width, this.#whole.canvas.height]);
    const [[left, top], size] = [place, sizeOf(place)];
    const layer = new OffscreenCanvas(image.width, image.height);
    layer.getContext("2d", { willReadFrequently: true }).putImageData(image, 0, 0);
    this.context.putImageData(this.#whole.getImageData(left, top, ...size), left - this.#held[0], top);
    this.context.drawImage(layer, left - this.#held[0], top, ...size);
  }

  show(picture) {
    this.resize(picture.naturalWidth, picture.naturalHeight);
    this.#whole.drawImage(picture, 0, 0);
    this.context.drawImage(picture, -this.#held[0], 0);
  }

  /** `inSight` is a left and a right edge, as fractions of the width. */
  lookAt(inSight) {
    this.#inSight = inSight;
    const { width, height } = this.#whole.canvas;
    const [from, to] = width > WHOLE_UP_TO ? inSight.map((fraction) => fraction * width) : [0, width];
    const left = Math.min(Math.floor(from / STEP) * STEP, width - 1);
    const right = Math.min(Math.max(Math.ceil(to / STEP) * STEP, left + 1), width);
    if (this.#held?.[0] === left && this.#held[1] === right) return;
    this.#held = [left, right];
    Object.assign(this.canvas, { width: right - left, height });
    Object.assign(this.canvas.style, { left: `${(100 * left) / width}%`, width: `${(100 * (right - left)) / width}%` });
    this.context.putImageData(this.#whole.getImageData(left, 0, right - left, height), 0, 0);
  }
}

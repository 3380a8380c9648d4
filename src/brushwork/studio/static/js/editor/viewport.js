import { $ } from "../ui/dom.js";
import { clamp } from "./box.js";

const MARGIN = 10;
const ELBOW_ROOM = 40;
const MAX_ZOOM = 12;
const SCROLL_RATIO = 4.5;

/** One zoom and position for all panes, so that the map and the painting always show the same place. */
export class Viewport {
  #fitted = true;
  width = 1;
  height = 1;
  zoom = 1;
  x = 0;
  y = 0;

  /** The last pane is the one that is never hidden. */
  constructor(panes, onChange) {
    Object.assign(this, { panes, onChange });
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      this.room = contentRect;
      if (this.#fitted) this.fit();
      else this.#apply();
    }).observe(panes.at(-1));
  }

  /** A long scroll opens where its things begin. */
  show({ width, height, things = [] }) {
    if (width === this.width && height === this.height) return;
    const start = things.length ? Math.min(...things.map(({ bounds }) => bounds[0])) : 0;
    Object.assign(this, { width, height, x: start > 0 ? start + height / 2 : 0, y: 0 });
    $("#desk").classList.toggle("tall", height > width);
    this.fit();
  }

  /** Shows the whole canvas; of a long scroll, its whole height. */
  fit() {
    this.#fitted = true;
    if (!this.room) return;
    this.zoom = this.width / this.height > SCROLL_RATIO ? this.#zoomToFit("height") : this.#zoomToFitAll();
    this.#apply();
  }

  /** Zooms while `anchor`, a point of the canvas, stays where it is on screen. */
  zoomBy(factor, anchor = this) {
    const zoom = clamp(this.zoom * factor, Math.min(this.#zoomToFitAll() / 2, 1), MAX_ZOOM);
    const kept = this.zoom / zoom;
    [this.x, this.y] = [anchor.x + (this.x - anchor.x) * kept, anchor.y + (this.y - anchor.y) * kept];
    this.zoom = zoom;
    this.#fitted = false;
    this.#apply();
  }

  /** Drags the canvas by screen pixels. */
  panBy(dx, dy) {
    this.x -= dx / this.zoom;
    this.y -= dy / this.zoom;
    this.#apply();
  }

  shows(point) {
    const { x, y } = this.toPane(point);
    return x >= 0 && y >= 0 && x <= this.room.width && y <= this.room.height;
  }

  /** Pans just enough to show a point of the canvas with some room around it. */
  reveal(point) {
    const { x, y } = this.toPane(point);
    const shift = (at, side) => clamp(at, ELBOW_ROOM, this.room[side] - ELBOW_ROOM) - at;
    this.panBy(shift(x, "width"), shift(y, "height"));
  }

  /** How far along the canvas the view is, from 0 to 1; null if it shows the whole width. */
  get position() {
    const slack = this.#slack("width");
    return slack > 1 ? (this.x - this.width / 2) / (2 * slack) + 0.5 : null;
  }

  set position(fraction) {
    this.x = this.width / 2 + (2 * fraction - 1) * this.#slack("width");
    this.#apply();
  }

  /** The canvas's left and right columns in sight. */
  get columns() {
    const half = this.room ? this.room.width / this.zoom / 2 : this.width;
    return [Math.floor(this.x - half), Math.ceil(this.x + half)].map((x) => clamp(x, 0, this.width));
  }

  toCanvas(pane, { clientX, clientY }) {
    const { left, top } = pane.getBoundingClientRect();
    return { x: (clientX - left - this.left) / this.zoom, y: (clientY - top - this.top) / this.zoom };
  }

  toPane({ x, y }) {
    return { x: this.left + x * this.zoom, y: this.top + y * this.zoom };
  }

  #zoomToFit(side) {
    return (this.room[side] - 2 * MARGIN) / this[side];
  }

  #zoomToFitAll() {
    return Math.min(this.#zoomToFit("width"), this.#zoomToFit("height"));
  }

  /** How far the view's centre may stray from the canvas's. */
  #slack(side) {
    return Math.max(0, (this[side] - (this.room[side] - 2 * MARGIN) / this.zoom) / 2);
  }

  #apply() {
    const held = (value, side) => clamp(value, this[side] / 2 - this.#slack(side), this[side] / 2 + this.#slack(side));
    [this.x, this.y] = [held(this.x, "width"), held(this.y, "height")];
    this.left = Math.round(this.room.width / 2 - this.x * this.zoom);
    this.top = Math.round(this.room.height / 2 - this.y * this.zoom);
    const place = { left: this.left, top: this.top, width: this.width * this.zoom, height: this.height * this.zoom };
    for (const pane of this.panes) {
      for (const [name, pixels] of Object.entries(place)) $(".sheet", pane).style[name] = `${pixels}px`;
    }
    this.onChange();
  }
}

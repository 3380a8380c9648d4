// Each tool's `begin(editor, point)` starts an edit, and may return a function that takes the pen's next point.
// A point is {x, y, pressure}. Tools write into `editor.planes` and report the box to `editor.changed`.

import { around, clamp, overlap, shifted, sizeOf, union } from "./box.js";
import { regionAt, without } from "./region.js";

const SKY = 0;

/** Returns a function that makes one pixel the chosen component. */
function colouring(editor, point, { extend }) {
  const { labels, depth, lines, seeds, shade, photoMask } = editor.planes;
  const { id, depths } = editor.component;
  const start = editor.planes.indexAt(point);
  // Going on from inside a mountain makes it larger; starting outside makes a new one in front, with its own ridge.
  const same = extend && labels[start] === id;
  const level = same ? depth[start] : depths ? nearerDepth(editor, depths) : 0;
  const seed = same ? seeds[start] : 0;
  return (index) => {
    if (labels[index] !== id) lines[index] = 0;
    labels[index] = id;
    depth[index] = level;
    seeds[index] = seed;
    shade[index] = photoMask[index] = 0;
  };
}

/** A depth between `low` and `high` that is nearer than all others there. */
function nearerDepth(editor, [low, high]) {
  const { depth, box } = editor.planes;
  const present = new Uint8Array(256);
  for (let index = 0; index < depth.length; index++) present[depth[index]] = 1;
  const used = [...present.keys()].filter((level) => present[level] && level >= low && level <= high);
  if (!present[high]) return (used.at(-1) ?? low - 1) + 1;
  if (used.length > high - low) return high;
  // Only the order matters, so closing the gaps makes room at the front.
  const closed = present.map((_, level) => (used.includes(level) ? low + used.indexOf(level) : level));
  for (let index = 0; index < depth.length; index++) depth[index] = closed[depth[index]];
  editor.changed(box);
  return low + used.length;
}

/** Follows the pen, calling `touch(index, cover)`, where cover runs from 0 at the stroke's edge to 1 inside. */
function stroke(editor, first, size, touch) {
  const radiusAt = ({ pressure }) => Math.max(0.75, (size / 2) * pressure);
  let from = first;
  const extend = (to) => {
    const [dx, dy, r0, r1] = [to.x - from.x, to.y - from.y, radiusAt(from), radiusAt(to)];
    const box = around([from, to], Math.max(r0, r1) + 1);
    editor.planes.each(box, (index, x, y) => {
      const px = x + 0.5 - from.x;
      const py = y + 0.5 - from.y;
      const along = clamp((px * dx + py * dy) / (dx * dx + dy * dy || 1), 0, 1);
      const cover = r0 + (r1 - r0) * along + 0.5 - Math.sqrt((px - dx * along) ** 2 + (py - dy * along) ** 2);
      if (cover > 0) touch(index, Math.min(cover, 1));
    });
    editor.changed(box);
    from = to;
  };
  extend(first);
  return extend;
}

function brush(editor, point) {
  const colour = colouring(editor, point, { extend: true });
  return stroke(editor, point, editor.sizes.brush, (index, cover) => cover >= 0.5 && colour(index));
}

function line(editor, point) {
  const { lines } = editor.planes;
  return stroke(editor, point, editor.sizes.line, (index, cover) => (lines[index] = Math.max(lines[index], 255 * cover)));
}

function eraser(editor, point) {
  const { labels, depth, lines, seeds, shade, photoMask } = editor.planes;
  return stroke(editor, point, editor.sizes.eraser, (index) => {
    lines[index] = 0;
    if (editor.erasesLinesOnly) return;
    labels[index] = SKY;
    depth[index] = seeds[index] = shade[index] = photoMask[index] = 0;
  });
}

function lasso(editor, first) {
  const colour = colouring(editor, first, { extend: false });
  const beneath = editor.planes.clone();
  const outline = new Path2D();
  outline.moveTo(first.x, first.y);
  let last = first;
  return (point) => {
    outline.lineTo(point.x, point.y);
    // One more corner changes the filled shape only within this triangle.
    const box = overlap(around([first, last, point], 1), editor.planes.box);
    last = point;
    if (!box) return;
    const [width, height] = sizeOf(box);
    const stencil = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    stencil.translate(-box[0], -box[1]);
    stencil.fill(outline);
    const { data } = stencil.getImageData(0, 0, width, height);
    editor.planes.paste(box, beneath.cut(box));
    editor.planes.each(box, (index, x, y) => data[4 * ((y - box[1]) * width + x - box[0]) + 3] > 127 && colour(index));
    editor.changed(box);
  };
}

function bucket(editor, point) {
  if (editor.planes.labels[editor.planes.indexAt(point)] === editor.component.id) return;
  const region = regionAt(editor.planes, point);
  region.each(colouring(editor, point, { extend: false }));
  editor.changed(region.box);
}

function picker(editor, first) {
  const pick = (point) => editor.chooseComponent(editor.planes.labels[editor.planes.indexAt(point)]);
  pick(first);
  return pick;
}

function move(editor, first) {
  const { planes, before } = editor;
  if (planes.labels[planes.indexAt(first)] === SKY) return;
  const region = regionAt(planes, first);
  const behind = without(planes, region);
  let previous = region.box;
  return (point) => {
    const [dx, dy] = [Math.round(point.x - first.x), Math.round(point.y - first.y)];
    const target = overlap(shifted(region.box, dx, dy), planes.box);
    if (previous) planes.paste(previous, behind.cut(previous));
    if (target) {
      planes.each(target, (index) => {
        const from = index - dy * planes.width - dx;
        if (!region.mask[from]) return;
        planes.copyPixel(index, before, from);
        if (dx || dy) planes.photoMask[index] = 0; // a photo stays where it is, so what moves is painted from the map
      });
    }
    editor.changed(union(previous, target));
    previous = target;
  };
}

function again(editor, point) {
  const { seeds } = editor.planes;
  const region = regionAt(editor.planes, point);
  const next = (seeds[editor.planes.indexAt(point)] % 255) + 1;
  region.each((index) => (seeds[index] = next));
  editor.changed(region.box);
}

/** `guides` tools write planes that only a guided painter reads. `colours` tools lay down the chosen component. */
export const TOOLS = {
  brush: { name: "Brush", key: "b", begin: brush, maxSize: 200, colours: true },
  lasso: { name: "Lasso fill", key: "l", begin: lasso, colours: true },
  bucket: { name: "Bucket", key: "g", begin: bucket, colours: true },
  line: { name: "Line brush", key: "r", begin: line, maxSize: 12, guides: true, title: "Line brush, for ridges and trunks" },
  eraser: { name: "Eraser", key: "e", begin: eraser, maxSize: 200 },
  picker: { name: "Picker", key: "i", begin: picker },
  move: { name: "Move a region", key: "m", begin: move },
  again: { name: "Paint this region again", key: "a", begin: again, guides: true },
  pan: { name: "Pan", key: "h" },
};

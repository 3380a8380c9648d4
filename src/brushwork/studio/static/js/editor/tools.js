// A tool's `begin(editor, point)` puts the pen down, and returns {move(points), lift()}, either of which it may leave
// out. A point is {x, y, pressure}. Tools hand each new array of things to `editor.set`.

import { brush, bucket, lasso, line } from "./drawing-tools.js";
import { eraser } from "./eraser.js";
import { newSeed } from "./thing.js";

function picker(editor, point) {
  const { stack } = editor;
  return { move: (points) => (point = points.at(-1)), lift: () => editor.chooseComponent(stack.labels[stack.indexAt(point)]) };
}

function again(editor, point) {
  const { stack } = editor;
  const thing = stack.thingAt(point);
  // The planes hold the seed's last byte alone, so that must differ too.
  const seed = () => ((newSeed() << 8) | ((thing.seed + 1) & 255)) >>> 0;
  return { lift: () => thing && editor.set(stack.things.with(stack.things.indexOf(thing), { ...thing, seed: seed() })) };
}

/** `guides` tools make marks that only a guided painter reads. `colours` tools lay down the chosen component. */
export const TOOLS = {
  brush: { name: "Brush", key: "b", begin: brush, maxSize: 200, colours: true },
  lasso: { name: "Lasso fill", key: "l", begin: lasso, colours: true },
  bucket: { name: "Bucket", key: "g", begin: bucket, colours: true },
  line: { name: "Line brush", key: "r", begin: line, maxSize: 12, guides: true, title: "Line brush, for ridges and trunks" },
  eraser: { name: "Eraser", key: "e", begin: eraser, maxSize: 200 },
  picker: { name: "Picker", key: "i", begin: picker },
  move: { name: "Select and move", key: "m", begin: (editor, point) => editor.selection.grab(point) },
  again: { name: "Paint this thing again", key: "a", begin: again, guides: true },
  pan: { name: "Pan", key: "h" },
};

import { choices } from "../ui/choices.js";
import { $, $$, caption, icon, picture, titled } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { areaOf, clamp, grown, overlap } from "./box.js";
import { habitsOf } from "./habits.js";
import { History } from "./history.js";
import { bindInput } from "./input.js";
import { MapView } from "./map-view.js";
import { Selection } from "./selection.js";
import { changedBox } from "./stack-wire.js";
import { Surface } from "./surface.js";
import { TOOLS } from "./tools.js";
import { Viewport } from "./viewport.js";

const FIRST_COMPONENT = 7;
const ZOOM_STEP = 1.4;
const COMPONENT_KEYS = ["s", "1", "2", "3", "4", "5", "6", "7", "8", "9", "w", "x"];
/** How far past the canvas a stroke is still drawn, in its pixels. */
const OVERHANG = 256;

/**
 * The map and the tools that edit it, for painting and for labelling.
 * `onEdit(old, box, drawing)` follows every change, with the things as they were. The last of a stroke is not `drawing`.
 * `capture` and `restore` are the history's, for a desk whose state is more than its things.
 */
export class Editor {
  stack = null;
  sizes = { brush: 56, eraser: 56, line: 3 };
  /** By component, the kind that new things get. */
  kinds = new Map();
  /** The ids of the things drawn since a component was last chosen, and whether each is a whole shape yet. */
  recent = new Map();
  /** What the tool in use returned, and the things as they were before it. */
  #pen = null;
  #before = null;
  /** The last size of the brush for each slender component, and for all the others. */
  #brushes = new Map();
  #guided = true;
  #showTool;
  #showComponent;

  constructor({ components, limits }, { labelling = false, onEdit, onView = () => {}, ...states }) {
    Object.assign(this, { components, most: limits, habits: habitsOf(components), labelling, onEdit });
    this.view = new MapView(new Surface($("#map")), components, !labelling);
    this.painting = new Surface($("#painting"));
    this.viewport = new Viewport($$(".pane"), () => {
      this.#showView();
      onView();
    });
    this.selection = new Selection(this);
    this.history = new History({
      capture: () => ({ things: this.stack.things }),
      restore: ({ things }) => this.set(things),
      ...states,
      onChange: ({ canUndo, canRedo }) => {
        $("#undo").disabled = !canUndo;
        $("#redo").disabled = !canRedo;
      },
    });
    this.#buildChoices();
    this.#bindControls();
    this.chooseTool("brush");
    this.offerGuides(!labelling);
    this.chooseComponent(FIRST_COMPONENT);
    bindInput(this);
  }

  get drawing() {
    return this.#before !== null;
  }

  /** The box within which strokes are drawn. */
  get limits() {
    return grown(this.stack.box, this.labelling ? 0 : OVERHANG);
  }

  get erasesLinesOnly() {
    return this.#guided && $("#lines-only").checked;
  }

  /** `tracing` is the address of a picture to lay over the map, or null. */
  load(stack, tracing) {
    this.finish();
    this.stack = stack;
    this.viewport.show(stack);
    this.view.show(stack);
    this.selection.show();
    this.showTracing(tracing);
    for (const sheet of $$(".sheet")) sheet.hidden = false;
  }

  unload() {
    this.stack = null;
    this.selection.show();
    this.history.clear();
    this.showTracing(null);
    for (const sheet of $$(".sheet")) sheet.hidden = true;
  }

  showTracing(address) {
    $("#tracing").hidden = $("#tracing-field").hidden = !address;
    if (address) $("#tracing").src = address;
    else $("#tracing").removeAttribute("src");
  }

  showSamples(painter = "") {
    const query = new URLSearchParams({ painter });
    for (const image of $$("#components .picture")) image.src = `api/samples/component/${image.dataset.component}?${query}`;
  }

  /** Shows or hides the tools whose marks mean nothing in a bare map, as a data set holds it or TOLGAN takes it. */
  offerGuides(guided) {
    this.#guided = guided;
    Object.values(TOOLS).forEach(({ guides }, at) => ($("#tools").children[at].hidden = guides && !guided));
    this.chooseTool(TOOLS[this.tool].guides && !guided ? "brush" : this.tool);
  }

  chooseTool(tool) {
    const { maxSize } = TOOLS[tool];
    $("#desk").dataset.tool = this.tool = tool;
    this.#showTool(tool);
    Object.assign($("#size"), { disabled: !maxSize }, maxSize && { max: maxSize, value: this.sizes[tool] });
    $("#lines-only-field").hidden = tool !== "eraser" || !this.#guided;
    this.showNib(this.nib);
  }

  chooseComponent(id) {
    this.finish();
    const brushOf = (component) => (this.habits[component]?.brush ? component : "broad");
    this.#brushes.set(brushOf(this.component), this.sizes.brush);
    this.sizes.brush = this.#brushes.get(brushOf(id)) ?? this.habits[id].brush;
    this.chooseTool(this.tool);
    this.component = id;
    this.#showComponent(id);
    this.startAfresh();
  }

  /** The next stroke joins nothing that it does not begin on. */
  startAfresh() {
    this.recent.clear();
    this.selection.choose(null);
  }

  resizeBy(steps) {
    const { maxSize } = TOOLS[this.tool];
    if (!maxSize) return;
    const size = this.sizes[this.tool];
    this.sizes[this.tool] = clamp(size + steps * Math.ceil(size / 6), 1, maxSize);
    this.chooseTool(this.tool);
  }

  /** Rings the pen's place in every pane; null hides the rings. */
  showNib(point) {
    this.nib = point;
    $("#desk").classList.toggle("pen-near", Boolean(point));
    if (!point) return;
    const size = Math.max(4, (this.sizes[this.tool] ?? 0) * this.viewport.zoom);
    const { x, y } = this.viewport.toPane(point);
    for (const { style } of $$(".nib")) {
      style.width = style.height = `${size}px`;
      style.transform = `translate(${x - size / 2}px, ${y - size / 2}px)`;
    }
  }

  begin(point, tool) {
    this.finish();
    this.#before = this.stack.things;
    if (tool !== "move" && tool !== "picker") this.selection.choose(null);
    this.#pen = TOOLS[tool].begin(this, point);
  }

  extend(points) {
    this.#pen?.move?.(points);
  }

  finish() {
    const [pen, before] = [this.#pen, this.#before];
    if (!pen) return;
    this.#pen = this.#before = null;
    const drafted = this.stack.things;
    pen.lift?.();
    const { things } = this.stack;
    if (things === drafted && things !== before) this.onEdit(things, null, false); // the server still waits for the pen
    if (changedBox(before, things)) this.history.record({ ...this.history.capture(), things: before });
    this.selection.show();
  }

  abandon() {
    if (!this.#pen) return;
    const before = this.#before;
    this.#pen = { lift: () => this.set(before) };
    this.finish();
  }

  /** Makes a change as one step that can be undone. Null changes nothing. */
  commit(things) {
    const state = this.history.capture();
    if (things && this.set(things)) this.history.record(state);
  }

  /** Shows and reports new things. `box` is around all that looks different. Returns whether anything changed. */
  set(things, box = changedBox(this.stack.things, things)) {
    const old = this.stack.things;
    if ((things.length === old.length && things.every((thing, at) => thing === old[at])) || !this.canHold(things)) return false;
    const seen = box && overlap(box, this.stack.box);
    this.stack.set(things, seen);
    if (seen) this.view.update(this.stack, seen);
    this.selection.show();
    this.onEdit(old, seen, this.drawing);
    return true;
  }

  /** Whether the server would take so many things. If not, the user is told. */
  canHold(things) {
    const pixels = things.reduce((sum, { shape, bounds }) => sum + Math.max(shape.bytes.length, areaOf(bounds)), 0);
    const fits = things.length <= this.most.things && pixels <= this.most.pixels;
    if (!fits) toast(`A sketch holds up to ${this.most.things} things, and ${Math.floor(this.most.pixels / 1e6)} megapixels of them. Delete some first.`);
    return fits;
  }

  #buildChoices() {
    const toolOptions = Object.entries(TOOLS).map(([value, tool]) => ({ ...tool, value, content: [icon(value)] }));
    this.#showTool = choices($("#tools"), toolOptions, (tool) => this.chooseTool(tool));

    const swatches = this.components.flatMap(({ name, colour, drawable }, id) => {
      const sample = picture();
      sample.dataset.component = id;
      sample.style.setProperty("--colour", colour);
      const swatch = { value: id, name: titled(name), key: COMPONENT_KEYS[id], content: [sample, caption(titled(name))] };
      return drawable || this.labelling ? [swatch] : [];
    });
    this.#showComponent = choices($("#components"), swatches, (id) => this.chooseComponent(id));
    // Whoever reaches for a component, even the chosen one, means to draw a new thing with it.
    $("#components").onclick = ({ target }) => {
      if (!target.matches("input")) return;
      this.startAfresh();
      if (!TOOLS[this.tool].colours) this.chooseTool("brush");
    };
  }

  #bindControls() {
    const { viewport } = this;
    for (const direction of ["undo", "redo"]) {
      $(`#${direction}`).onclick = () => {
        this.finish();
        return this.history[direction]();
      };
    }
    $("#size").oninput = ({ target }) => (this.sizes[this.tool] = target.valueAsNumber);
    $("#zoom-in").onclick = () => viewport.zoomBy(ZOOM_STEP);
    $("#zoom-out").onclick = () => viewport.zoomBy(1 / ZOOM_STEP);
    $("#zoom-fit").onclick = () => viewport.fit();
    $("#position").oninput = ({ target }) => (viewport.position = target.valueAsNumber);
    $("#solo").onclick = () => ($("#solo").ariaPressed = $("#desk").classList.toggle("solo"));
    $("#tracing-opacity").oninput = () => ($("#tracing").style.opacity = $("#tracing-opacity").value);
    $("#tracing-opacity").oninput();
  }

  #showView() {
    const { zoom, position, columns, width } = this.viewport;
    for (const surface of [this.view.surface, this.painting]) surface.lookAt(columns.map((x) => x / width));
    $("#zoom-fit").textContent = `${Math.round(100 * zoom)}%`;
    $("#position-field").hidden = position === null;
    $("#position").value = position ?? 0;
    this.selection.show();
  }
}

import { choices } from "../ui/choices.js";
import { $, $$, caption, icon, picture, titled } from "../ui/dom.js";
import { clamp, overlap, union } from "./box.js";
import { History } from "./history.js";
import { bindInput } from "./input.js";
import { MapView } from "./map-view.js";
import { Surface } from "./surface.js";
import { TOOLS } from "./tools.js";
import { Viewport } from "./viewport.js";

const FIRST_COMPONENT = 7;
const ZOOM_STEP = 1.4;
const COMPONENT_KEYS = ["s", "1", "2", "3", "4", "5", "6", "7", "8", "9", "w", "x"];

/**
 * The map and the tools that edit it, for painting and for labelling.
 * `onEdit(box, drawing)` follows every change; when the pen lifts it comes once more, with no box.
 */
export class Editor {
  planes = null;
  /** The planes as they were before the stroke in progress. */
  before = null;
  sizes = { brush: 56, eraser: 56, line: 3 };
  #follow = null;
  #stroked = null;
  #unreported = null;
  #guided = true;
  #showTool;
  #showComponent;

  constructor(components, { labelling = false, onEdit, onView = () => {} }) {
    Object.assign(this, { components, labelling, onEdit });
    this.view = new MapView(new Surface($("#map")), components);
    this.painting = new Surface($("#painting"));
    this.viewport = new Viewport($$(".pane"), () => {
      this.#showView();
      onView();
    });
    this.history = new History(({ canUndo, canRedo }) => {
      $("#undo").disabled = !canUndo;
      $("#redo").disabled = !canRedo;
    });
    this.#buildChoices();
    this.#bindControls();
    this.chooseTool("brush");
    this.offerGuides(!labelling);
    this.chooseComponent(FIRST_COMPONENT);
    bindInput(this);
  }

  get drawing() {
    return this.#follow !== null;
  }

  get erasesLinesOnly() {
    return this.#guided && $("#lines-only").checked;
  }

  /** `tracing` is the address of a picture to lay over the map, or null. */
  load(planes, tracing) {
    this.finish();
    this.planes = planes;
    this.before = planes.clone();
    this.viewport.show(planes);
    this.view.show(planes);
    this.showTracing(tracing);
    for (const sheet of $$(".sheet")) sheet.hidden = false;
  }

  unload() {
    this.planes = null;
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
    $$("#components .picture").forEach((image, id) => (image.src = `api/samples/component/${id}?${query}`));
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
    this.component = { id, depths: this.labelling ? null : this.components[id].depths };
    this.#showComponent(id);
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
    this.#follow = TOOLS[tool].begin(this, point) ?? null;
    this.#report();
    if (!this.drawing) this.finish();
  }

  extend(points) {
    if (!this.drawing) return;
    for (const point of points) this.#follow(point);
    this.#report();
  }

  changed(box) {
    this.#unreported = union(this.#unreported, box && overlap(box, this.planes.box));
  }

  finish() {
    const box = this.#lift();
    if (!box) return;
    const [was, is] = [this.before.cut(box), this.planes.cut(box)];
    this.before.paste(box, is);
    this.history.add({ undo: () => this.#restore(box, was), redo: () => this.#restore(box, is), bytes: 2 * is.bytes.length });
    this.onEdit(null, false);
  }

  abandon() {
    const box = this.#lift();
    if (box) this.#restore(box, this.before.cut(box));
  }

  #lift() {
    const box = this.#stroked;
    this.#follow = this.#stroked = null;
    return box;
  }

  #report() {
    const box = this.#unreported;
    if (!box) return;
    this.#unreported = null;
    this.#stroked = union(this.#stroked, box);
    this.view.update(this.planes, box);
    this.onEdit(box, this.drawing);
  }

  #restore(box, part) {
    this.planes.paste(box, part);
    this.before.paste(box, part);
    this.view.update(this.planes, box);
    this.onEdit(box, false);
  }

  #buildChoices() {
    const toolOptions = Object.entries(TOOLS).map(([value, tool]) => ({ ...tool, value, content: [icon(value)] }));
    this.#showTool = choices($("#tools"), toolOptions, (tool) => this.chooseTool(tool));

    const swatches = this.components.flatMap(({ name, colour, drawable }, id) => {
      const sample = picture();
      sample.style.setProperty("--colour", colour);
      const swatch = { value: id, name: titled(name), key: COMPONENT_KEYS[id], content: [sample, caption(titled(name))] };
      return drawable || this.labelling ? [swatch] : [];
    });
    this.#showComponent = choices($("#components"), swatches, (id) => this.chooseComponent(id));
    // Whoever reaches for a component means to draw with it.
    $("#components").onclick = () => TOOLS[this.tool].colours || this.chooseTool("brush");
  }

  #bindControls() {
    const { viewport } = this;
    for (const direction of ["undo", "redo"]) {
      $(`#${direction}`).onclick = () => {
        this.finish();
        this.history[direction]();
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
  }
}

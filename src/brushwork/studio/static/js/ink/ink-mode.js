import { recall, remember } from "../address.js";
import { call, callForJson, callForPacket, isOffline, pack } from "../api.js";
import { sizeOf } from "../editor/box.js";
import { Editor } from "../editor/editor.js";
import { Planes } from "../editor/planes.js";
import { patiently } from "../keeper.js";
import { $, $$, element, showStatus } from "../ui/dom.js";
import { chooseFile, download } from "../ui/files.js";
import { toast } from "../ui/toast.js";
import { showGallery } from "./gallery.js";
import { Hints } from "./hints.js";
import { LiveSketch } from "./live.js";
import { Look } from "./look.js";

const SHAPES = {
  "1024x512": "Wide 2:1",
  "910x512": "Screen 16:9",
  "768x512": "Photo 3:2",
  "512x512": "Square",
  "512x724": "Upright page",
  "512x1024": "Hanging scroll 1:2",
  "2048x512": "Panorama 4:1",
  "4096x512": "Handscroll 8:1",
  "8192x512": "Long handscroll 16:1",
};
const [FIRST_SHAPE] = Object.keys(SHAPES);

const tracingOf = ({ tracing }) => tracing && `api/photos/${tracing}`;
const asSketch = ([header, bytes]) => ({ header, planes: new Planes(header.width, header.height, bytes) });

/** Drawing a map and watching it painted. A sketch is {header, planes}; its header holds the ink request. */
export class InkMode {
  sketch = null;
  #live = null;
  #entered = null;
  /** The sketch on the desk, and any that have left it but are not saved yet. */
  #lives = new Map();
  /** The style picker that has its samples. Each change of painter brings a new one. */
  #sampled = null;
  /** Tells the other tabs the id of a deleted sketch. */
  #deletions = new BroadcastChannel("deleted sketches");
  #hints = new Hints();

  constructor(setup) {
    this.suffix = setup.document_suffix;
    this.editor = new Editor(setup.components, {
      onEdit: (box, drawing) => this.#edited(box, drawing),
      onView: () => this.#live?.line.tell({ type: "view", columns: this.editor.viewport.columns }),
    });
    this.look = new Look(setup.ink, (request, header) => this.#changeLook(request, header));
    $("#compose").onclick = () => this.#create("composed");
    $("#blank").onclick = () => this.#create("blank");
    $("#open").onclick = chooseFile;
    $("#save").onclick = () => this.#save();
    $("#remove-tracing").onclick = () => this.#removePhoto();
    $("#recent").onclick = () => this.#showRecent();
    $("#shape").onchange = ({ target }) => this.#reshape(target.value);
    this.#deletions.onmessage = ({ data }) => this.#forget(data);
  }

  enter() {
    const waiting = ({ message }) => showStatus($("#status"), "problem", message);
    return (this.#entered ??= patiently(() => this.#resume(), waiting).catch((error) => {
      this.#entered = null;
      throw error;
    }));
  }

  async open(file, isDocument) {
    await this.#switchTo(callForPacket("POST", "sketches/opened", file), (header) => {
      if (isDocument) header.painter ??= this.sketch?.header.painter ?? null;
      else this.#keepLook(header);
    });
  }

  exportable() {
    if (!this.sketch) return null;
    const { header, planes } = this.sketch;
    const longSide = Math.max(header.width, header.height);
    const { keeper } = this.#live;
    this.#changeSettings({}, { kept: true }); // the dialog's command names the stored sketch, so it must stay
    return {
      ...header,
      layered: this.look.painter.guided,
      longSide: header.request.size ?? 2 * longSide,
      dpi: header.request.dpi,
      presets: [1, 2, 4, 8].map((times) => ({ value: times * longSide, name: `${times}×` })),
      exported: (size, dpi) => header === this.sketch.header && this.#changeSettings({ size, dpi }),
      stored: () => keeper.ensure(),
      job: () => ({ type: "ink", sketch: header }),
      payload: () => planes.bytes,
    };
  }

  /** Opens this tab's sketch, or else the last one worked on, or else a new scene. */
  async #resume() {
    const kept = await callForJson("GET", "sketches");
    const id = (kept.find(({ id }) => id === recall("sketch")) ?? kept[0])?.id;
    const passOver = (error) => (isOffline(error) ? Promise.reject(error) : toast(error.message));
    if (id) await this.#switchTo(callForPacket("GET", `sketches/${id}`)).catch(passOver);
    if (!this.sketch) await this.#create("composed");
    $("#invitation").hidden = kept.length > 0;
  }

  #create(origin, size = this.sketch ? `${this.sketch.header.width}x${this.sketch.header.height}` : FIRST_SHAPE) {
    return this.#switchTo(callForPacket("POST", `sketches/${origin}?size=${size}`), (header) => this.#keepLook(header));
  }

  #keepLook(header) {
    header.request = { ...header.request, ...this.sketch?.header.request, size: null };
    header.painter = this.sketch?.header.painter ?? null;
  }

  #reshape(size) {
    const { header, planes } = this.sketch;
    this.#showShape(header);
    if (header.untouched) return this.#create(planes.labels.some(Boolean) ? "composed" : "blank", size);
    const [width, height] = size.split("x").map(Number);
    const copy = { ...header, id: crypto.randomUUID(), revision: "", width, height };
    return this.#switchTo([copy, planes.reshaped(width, height).bytes], (next) => this.#keepLook(next));
  }

  /** Makes the awaited packet the current sketch, as one step that can be undone. The old one stays in Recent. */
  async #switchTo(pendingPacket, adjust = () => {}) {
    const keeper = this.#live?.keeper;
    const before = keeper?.status;
    if (keeper) keeper.show("working", "Opening…");
    else showStatus($("#status"), "working", "Opening…");
    try {
      const next = asSketch(await pendingPacket);
      const previous = this.sketch;
      adjust(next.header);
      this.editor.finish();
      this.#show(next);
      if (!previous) return;
      const bytes = previous.planes.bytes.length;
      this.editor.history.add({ undo: () => this.#show(previous), redo: () => this.#show(next), bytes, sketches: [previous, next] });
    } catch (error) {
      if (!keeper) showStatus($("#status"), "problem", error.message);
      else if (keeper.status[1] === "Opening…") keeper.show(...before);
      throw error;
    }
  }

  #show(sketch) {
    const { header, planes } = sketch;
    this.#live?.leave();
    this.#live = null;
    this.sketch = sketch;
    this.editor.load(planes, tracingOf(header));
    $("#remove-tracing").hidden = !header.tracing;
    this.editor.painting.resize(header.width, header.height);
    this.look.show(header);
    this.#offerControls();
    this.#showShape(header);
    this.#hints.reset(header);
    $("#invitation").hidden = true;
    remember("sketch", header.id);
    this.#lives.get(sketch)?.comeBack();
    this.#live = this.#lives.get(sketch) ?? this.#connect(sketch);
    this.#lives.set(sketch, this.#live);
  }

  #connect(sketch) {
    return new LiveSketch(sketch, {
      opening: () => ({ variations: this.look.seeds, columns: this.editor.viewport.columns }),
      opened: () => this.#mendPictures(),
      pixels: (message, bytes) => this.#showPixels(message, bytes),
      settled: ({ hints }) => this.#settled(hints),
      variation: ({ seed }, bytes) => this.look.showVariation(seed, new Blob([bytes])),
      forked: () => {
        remember("sketch", this.sketch.header.id);
        toast("This sketch was also changed in another tab. Both versions are in Recent.");
      },
      closed: () => this.#lives.delete(sketch),
      download: () => this.#downloadUnsaved(),
    });
  }

  /** Asks again for the pictures that failed to load while the studio was away. */
  #mendPictures() {
    for (const image of $$("#desk img[src^=api]")) if (image.complete && !image.naturalWidth) image.src = image.getAttribute("src");
  }

  async #showRecent() {
    await this.#live?.keeper.flush();
    const open = (id) => this.#switchTo(callForPacket("GET", `sketches/${id}`));
    await showGallery(this.sketch?.header.id, open, (id) => {
      this.#forget(id);
      this.#deletions.postMessage(id);
    });
  }

  /** Leaves no way back to a deleted sketch. */
  #forget(id) {
    const isDeleted = ({ header }) => header.id === id;
    this.editor.history.cut(({ sketches }) => sketches?.some(isDeleted));
    for (const [sketch, live] of this.#lives) if (isDeleted(sketch) && live !== this.#live) live.close();
    if (!this.sketch || !isDeleted(this.sketch)) return;
    this.editor.history.clear();
    toast("This sketch was deleted in another tab. It is kept again only if you change it.");
  }

  #removePhoto() {
    this.editor.showTracing(null);
    $("#remove-tracing").hidden = true;
    this.#changeSettings({}, { tracing: null });
    this.#offerControls();
    this.#live.keeper.flush();
  }

  #offerControls() {
    const { guided } = this.look.painter;
    this.editor.offerGuides(guided);
    $("#fidelity-field").hidden = !(guided && this.sketch?.header.tracing && this.sketch.planes.photoMask.some(Boolean));
  }

  #showShape({ width, height }) {
    const size = `${width}x${height}`;
    const shapes = Object.entries({ ...SHAPES, [size]: SHAPES[size] ?? `${width} × ${height}` });
    $("#shape").replaceChildren(...shapes.map(([value, name]) => element("option", { value }, name)));
    $("#shape").value = size;
  }

  #edited(box, drawing) {
    this.sketch.header.untouched = false;
    $("#invitation").hidden = true;
    this.#live.change({ type: "edit", bounds: box, drawing }, box ? this.sketch.planes.cut(box).bytes : undefined);
  }

  /** A scene that was given a look is worth keeping. Asking for more variations changes no field. */
  #changeLook(request, header) {
    if (header?.painter) this.#offerControls();
    if (this.sketch) this.#changeSettings(request, { kept: this.sketch.header.kept || Object.keys(request).length > 0, ...header });
  }

  #changeSettings(requestFields, headerFields) {
    const { request, painter, tracing, kept } = Object.assign(this.sketch.header, headerFields);
    Object.assign(request, requestFields);
    this.#live.change({ type: "settings", request, painter, tracing, kept, variations: this.look.seeds });
  }

  #showPixels({ bounds, extent, number, draft }, bytes) {
    const { painting } = this.editor;
    painting.resize(...extent);
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
    painting.put(new ImageData(pixels, ...sizeOf(bounds)), bounds[0], bounds[1]);
    painting.canvas.dispatchEvent(new CustomEvent("painted", { detail: { number, draft } }));
  }

  #settled(hints) {
    this.#live.keeper.show("ready", "Painted");
    if (!this.editor.drawing) this.#hints.show(hints, this.sketch.header);
    if (this.#sampled === this.look.stylePicker) return;
    // The samples wait for the first painting, which needs the same cores.
    this.#sampled = this.look.stylePicker;
    this.editor.showSamples(this.look.painter.name);
    this.look.showSamples();
  }

  #save() {
    if (!this.sketch.header.kept) this.#changeSettings({}, { kept: true });
    return this.#download(this.sketch);
  }

  async #downloadUnsaved() {
    for (const [sketch, { keeper }] of this.#lives) if (keeper.unsaved) await this.#download(sketch);
  }

  async #download({ header, planes }) {
    download(await call("POST", "document", pack(header, planes.bytes)), `painting${this.suffix}`);
  }
}

import { recall, remember } from "../address.js";
import { call, callForJson, callForPacket, isOffline, pack } from "../api.js";
import { sizeOf } from "../editor/box.js";
import { Editor } from "../editor/editor.js";
import { Stack } from "../editor/stack.js";
import { packThings, spliceOf, unpackThings } from "../editor/stack-wire.js";
import { patiently } from "../keeper.js";
import { $, $$, element, showStatus } from "../ui/dom.js";
import { chooseFile, download } from "../ui/files.js";
import { toast } from "../ui/toast.js";
import { showGallery } from "./gallery.js";
import { Hints } from "./hints.js";
import { Inscription, UNINSCRIBED } from "./inscription.js";
import { keepHistory, keptHistory } from "./kept-history.js";
import { LiveSketch } from "./live.js";
import { Look } from "./look.js";
import { reshaped } from "./reshape.js";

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
const asSketch = ([header, bytes]) => ({ header, stack: new Stack(header.width, header.height, unpackThings(bytes)) });
const isPhoto = ({ overlay }) => overlay === "photo_mask";

/** Drawing a map and watching it painted. A sketch is {header, stack}; its header holds the ink request. */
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
  #hints;
  #name = element("input", { id: "sketch-name", type: "text", placeholder: "Untitled", ariaLabel: "Name of the sketch", autocomplete: "off" });

  constructor(setup) {
    this.suffix = setup.document_suffix;
    this.editor = new Editor(setup, {
      onEdit: (...edit) => this.#edited(...edit),
      onView: () => {
        this.#live?.line.tell({ type: "view", columns: this.editor.viewport.columns });
        this.#hints.show();
      },
      capture: () => this.#state(),
      restore: (state) => this.#restore(state),
    });
    this.#hints = new Hints(this.editor.viewport);
    this.#name.maxLength = setup.limits.name;
    this.#name.oninput = () => this.sketch && this.#changeSettings({}, { name: this.#name.value.trim().toWellFormed(), kept: true });
    this.#name.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && this.#name.blur());
    $("#compose").before(this.#name);
    addEventListener("pagehide", () => this.sketch && keepHistory(this.editor.history, this.sketch.header.id));
    this.look = new Look(setup.ink, (request, header) => this.#changeLook(request, header));
    this.inscription = new Inscription((fields) => this.#changeLook(fields), () => this.#live.keeper.ensure());
    $("#scene-options").onclick = () => ($("#scene-panel").open ? $("#scene-panel").close() : $("#scene-panel").show());
    $("#compose").onclick = $("#scene-form").onchange = () => this.#create("composed");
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
      header.name ||= file.name.replace(/\.[^.]*$/, "").slice(0, this.#name.maxLength).toWellFormed();
    });
  }

  exportable() {
    if (!this.sketch) return null;
    const { header, stack } = this.sketch;
    const longSide = Math.max(header.width, header.height);
    const { keeper } = this.#live;
    this.#changeSettings({}, { kept: true }); // the dialog's command names the stored sketch, so it must stay
    return {
      ...header,
      transparent: header.request.paper === "transparent",
      layered: this.look.painter.guided,
      longSide: header.request.size ?? 2 * longSide,
      dpi: header.request.dpi,
      presets: [1, 2, 4, 8].map((times) => ({ value: times * longSide, name: `${times}×` })),
      exported: (size, dpi) => header === this.sketch.header && this.#changeSettings({ size, dpi }),
      stored: () => keeper.ensure(),
      job: () => ({ type: "ink", sketch: header }),
      payload: () => packThings(stack.things),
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
    this.editor.history.load(...keptHistory(this.sketch.header.id));
  }

  #create(origin, size = this.sketch ? `${this.sketch.header.width}x${this.sketch.header.height}` : FIRST_SHAPE, kept = {}) {
    const query = new URLSearchParams([["size", size], ...new FormData($("#scene-form"))]);
    return this.#switchTo(callForPacket("POST", `sketches/${origin}?${query}`), (header) => this.#keepLook(header, kept));
  }

  #keepLook(header, kept) {
    header.request = { ...header.request, ...this.sketch?.header.request, ...UNINSCRIBED, ...kept, size: null };
    header.request.detail = Math.min(header.request.detail, this.look.mostDetail(header));
    header.painter = this.sketch?.header.painter ?? null;
  }

  #reshape(size) {
    const { editor } = this;
    editor.finish();
    const { header, stack } = this.sketch;
    this.#showShape(header);
    if (header.untouched) return this.#create(stack.things.length ? "composed" : "blank", size, { inscription: header.request.inscription });
    const [width, height] = size.split("x").map(Number);
    const things = reshaped(stack, width, height, editor.habits);
    if (!editor.canHold(things)) return;
    editor.history.record();
    this.#changeSettings({ size: null, detail: Math.min(header.request.detail, this.look.mostDetail({ width, height })) });
    this.#resize(things, width, height);
  }

  #resize(things, width, height) {
    const old = this.sketch.stack.things;
    Object.assign(this.sketch.header, { width, height });
    this.sketch.stack = new Stack(width, height, things);
    this.#edited(old, null, false, [width, height]);
    this.#layOut();
    this.editor.viewport.position = 0.5; // where the drawing now lies
    this.#live.comeBack();
  }

  /** Makes the awaited packet the current sketch, as one step that can be undone. The old one stays in Recent. */
  async #switchTo(pendingPacket, adjust = () => {}) {
    const keeper = this.#live?.keeper;
    const before = keeper?.status;
    if (keeper) keeper.show("working", "Opening…");
    else showStatus($("#status"), "working", "Opening…");
    try {
      const next = asSketch(await pendingPacket);
      adjust(next.header);
      this.editor.finish();
      if (this.sketch) this.editor.history.record();
      this.#show(next);
    } catch (error) {
      if (!keeper) showStatus($("#status"), "problem", error.message);
      else if (keeper.status[1] === "Opening…") keeper.show(...before);
      throw error;
    }
  }

  #show(sketch) {
    this.#live?.leave();
    this.#live = null;
    this.sketch = sketch;
    this.#layOut();
    remember("sketch", sketch.header.id);
    this.#lives.get(sketch)?.comeBack();
    this.#live = this.#lives.get(sketch) ?? this.#connect(sketch);
    this.#lives.set(sketch, this.#live);
  }

  #layOut() {
    const { header, stack } = this.sketch;
    this.editor.load(stack, tracingOf(header));
    this.#name.value = header.name;
    $("#remove-tracing").hidden = !header.tracing;
    this.editor.painting.resize(header.width, header.height);
    this.look.show(header);
    this.inscription.show(header);
    this.#offerControls();
    this.#showShape(header);
    this.#hints.reset();
    $("#invitation").hidden = true;
  }

  /** What Undo can bring back. */
  #state() {
    const { sketch } = this;
    const { width, height, painter, request } = sketch.header;
    return { sketch, things: sketch.stack.things, width, height, painter, request: { ...request } };
  }

  /** A state that was kept through a reload has its sketch's `id` in place of the sketch. */
  async #restore({ sketch, id = sketch.header.id, things, width, height, painter, request }) {
    const { header } = this.sketch;
    if (id !== header.id) return this.#show(sketch ?? asSketch(await callForPacket("GET", `sketches/${id}`)));
    if (width !== header.width || height !== header.height) this.#resize(things, width, height);
    else this.editor.set(things);
    const look = { ...request, size: header.request.size, dpi: header.request.dpi }; // those are the last export's
    if (painter === header.painter && JSON.stringify(look) === JSON.stringify(header.request)) return;
    this.look.update({ ...header, painter, request: look });
    this.#changeSettings(look, { painter });
    this.inscription.show(header);
    this.#offerControls();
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
    this.editor.history.cut((state) => (state.sketch?.header.id ?? state.id) === id);
    for (const [sketch, live] of this.#lives) if (isDeleted(sketch) && live !== this.#live) live.close();
    if (!this.sketch || !isDeleted(this.sketch)) return;
    this.editor.history.clear();
    toast("This sketch was deleted in another tab. It is kept again only if you change it.");
  }

  #removePhoto() {
    this.editor.showTracing(null);
    $("#remove-tracing").hidden = true;
    this.#changeSettings({}, { tracing: null });
    this.editor.set(this.sketch.stack.things.filter((thing) => !isPhoto(thing)));
    this.#offerControls();
    this.#live.keeper.flush();
  }

  #offerControls() {
    const { guided } = this.look.painter;
    this.editor.offerGuides(guided);
    $("#fidelity-field").hidden = !(guided && this.sketch?.header.tracing && this.sketch.stack.things.some(isPhoto));
  }

  #showShape({ width, height }) {
    const size = `${width}x${height}`;
    const shapes = Object.entries({ ...SHAPES, [size]: SHAPES[size] ?? `${width} × ${height}` });
    $("#shape").replaceChildren(...shapes.map(([value, name]) => element("option", { value }, name)));
    $("#shape").value = size;
  }

  #edited(old, box, drawing, extent = null) {
    this.sketch.header.untouched = false;
    $("#invitation").hidden = true;
    const [splice, payload] = spliceOf(old, this.sketch.stack.things, box);
    this.#live.change({ type: "edit", splice, drawing, extent }, ...payload);
  }

  /** A scene that was given a look is worth keeping. Asking for more variations changes no field. */
  #changeLook(request, header) {
    if (this.sketch && Object.keys(request).length) this.editor.history.record(this.#state(), true);
    if (header?.painter) this.#offerControls();
    if (this.sketch) this.#changeSettings(request, { kept: this.sketch.header.kept || Object.keys(request).length > 0, ...header });
  }

  #changeSettings(requestFields, headerFields) {
    const { request, name, painter, tracing, kept } = Object.assign(this.sketch.header, headerFields);
    Object.assign(request, requestFields);
    this.#live.change({ type: "settings", request, name, painter, tracing, kept, variations: this.look.seeds });
  }

  /** Pixels of the painting's own grid, or an overlay to be stretched over a part of the sketch. */
  #showPixels({ type, bounds, extent, size = sizeOf(bounds), number, draft = true }, bytes) {
    const { painting } = this.editor;
    const image = new ImageData(new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length), ...size);
    if (type === "overlay") painting.overlay(image, bounds, this.sketch.stack.box);
    else {
      painting.resize(...extent);
      painting.put(image, bounds[0], bounds[1]);
    }
    painting.canvas.dispatchEvent(new CustomEvent("painted", { detail: { number, draft } }));
  }

  #settled(hints) {
    this.#live.keeper.show("ready", "Painted");
    this.inscription.refresh();
    if (!this.editor.drawing) this.#hints.show(hints);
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

  async #download({ header, stack }) {
    download(await call("POST", "document", pack(header, packThings(stack.things))), `${header.name || "painting"}${this.suffix}`);
  }
}

import { recall, remember } from "../address.js";
import { OFFLINE, callForBlob, callForJson, callForPacket, pack } from "../api.js";
import { sizeOf } from "../editor/box.js";
import { Editor } from "../editor/editor.js";
import { Planes } from "../editor/planes.js";
import { $, element, showStatus } from "../ui/dom.js";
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

const asSketch = ([header, bytes]) => ({ header, planes: new Planes(header.width, header.height, bytes) });

/** Drawing a map and watching it painted. A sketch is {header, planes}; its header holds the ink request. */
export class InkMode {
  sketch = null;
  #live = null;
  #entered = null;
  #samplesShown = false;
  #hints = new Hints();

  constructor(setup) {
    this.suffix = setup.document_suffix;
    this.editor = new Editor(setup.components, {
      onEdit: (box, drawing) => this.#edited(box, drawing),
      onView: () => this.#live?.tell({ type: "view", columns: this.editor.viewport.columns }),
    });
    this.look = new Look(setup.ink, (fields) => this.#changeRequest(fields));
    $("#compose").onclick = () => this.#create("composed");
    $("#blank").onclick = () => this.#create("blank");
    $("#open").onclick = chooseFile;
    $("#save").onclick = () => this.#save();
    $("#recent").onclick = () => showGallery(this.sketch?.header.id, (id) => this.#switchTo(callForPacket("GET", `sketches/${id}`)));
    $("#shape").onchange = ({ target }) => this.#reshape(target.value);
    addEventListener("beforeunload", (event) => this.#live?.stranded && event.preventDefault());
  }

  enter() {
    return (this.#entered ??= this.#resume());
  }

  async open(file) {
    await this.#switchTo(callForPacket("POST", "sketches/opened", file), (header) => {
      if (!file.name.endsWith(this.suffix)) this.#keepLook(header);
    });
  }

  exportable() {
    if (!this.sketch) return null;
    const { header, planes } = this.sketch;
    const longSide = Math.max(header.width, header.height);
    return {
      ...header,
      layered: true,
      longSide: header.request.size ?? 2 * longSide,
      presets: [1, 2, 4, 8].map((times) => ({ value: times * longSide, name: `${times}×` })),
      setLongSide: (size) => size === header.request.size || this.#changeRequest({ size }),
      job: () => ({ type: "ink", sketch: header }),
      payload: () => planes.bytes,
    };
  }

  /** Opens this tab's sketch, or else the last one worked on, or else a new scene. */
  async #resume() {
    const kept = await callForJson("GET", "sketches");
    const id = (kept.find(({ id }) => id === recall("sketch")) ?? kept[0])?.id;
    if (id) await this.#switchTo(callForPacket("GET", `sketches/${id}`)).catch((error) => toast(error.message));
    if (!this.sketch) await this.#create("composed");
    $("#invitation").hidden = kept.length > 0;
  }

  #create(origin, size = this.sketch ? `${this.sketch.header.width}x${this.sketch.header.height}` : FIRST_SHAPE) {
    return this.#switchTo(callForPacket("POST", `sketches/${origin}?size=${size}`), (header) => this.#keepLook(header));
  }

  #keepLook(header) {
    header.request = { ...header.request, ...this.sketch?.header.request, size: null };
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
    const { textContent, dataset: { state } } = $("#status");
    showStatus($("#status"), "working", "Opening…");
    try {
      const next = asSketch(await pendingPacket);
      const previous = this.sketch;
      adjust(next.header);
      this.editor.finish();
      this.#show(next);
      if (!previous) return;
      const bytes = previous.planes.bytes.length;
      this.editor.history.add({ undo: () => this.#show(previous), redo: () => this.#show(next), bytes });
    } catch (error) {
      if ($("#status").textContent === "Opening…") showStatus($("#status"), state, textContent);
      throw error;
    }
  }

  #show(sketch) {
    if (this.#live?.stranded) throw new Error(OFFLINE);
    const { header, planes } = sketch;
    this.#live?.close();
    this.#live = null;
    this.sketch = sketch;
    this.editor.load(planes, header.tracing && `api/photos/${header.tracing}`);
    this.editor.painting.resize(header.width, header.height);
    this.look.show(header.request);
    this.#showShape(header);
    this.#hints.reset(header);
    $("#invitation").hidden = true;
    remember("sketch", header.id);
    showStatus($("#status"), "working", "Painting…");
    this.#live = new LiveSketch(sketch, {
      opening: () => ({ variations: this.look.seeds, columns: this.editor.viewport.columns }),
      pixels: (message, bytes) => this.#showPixels(message, bytes),
      settled: ({ hints }) => this.#settled(hints),
      variation: ({ seed }, bytes) => this.look.showVariation(seed, new Blob([bytes])),
      problem: (message) => showStatus($("#status"), "problem", message),
      saved: (forked) => {
        remember("sketch", header.id);
        if (forked) toast("This sketch was also changed in another tab. Both versions are in Recent.");
      },
    });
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
    this.#change({ type: "edit", bounds: box, drawing }, box ? this.sketch.planes.cut(box).bytes : undefined);
  }

  #changeRequest(fields) {
    if (!this.sketch) return;
    const request = Object.assign(this.sketch.header.request, fields);
    this.#change({ type: "request", request, variations: this.look.seeds });
  }

  #change(message, payload) {
    this.#live.change(message, payload);
    if (this.#live.connected) showStatus($("#status"), "working", "Painting…");
  }

  #showPixels({ bounds, extent, number, draft }, bytes) {
    const { painting } = this.editor;
    painting.resize(...extent);
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
    painting.put(new ImageData(pixels, ...sizeOf(bounds)), bounds[0], bounds[1]);
    painting.canvas.dispatchEvent(new CustomEvent("painted", { detail: { number, draft } }));
  }

  #settled(hints) {
    showStatus($("#status"), "ready", "Painted");
    if (!this.editor.drawing) this.#hints.show(hints, this.sketch.header);
    if (this.#samplesShown) return;
    // The samples wait for the first painting, which needs the same cores.
    this.#samplesShown = true;
    this.editor.showSamples();
    this.look.showSamples();
  }

  async #save() {
    const { header, planes } = this.sketch;
    download(await callForBlob("POST", "document", pack(header, planes.bytes)), `painting${this.suffix}`);
  }
}

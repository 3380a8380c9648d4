import { call, callForJson } from "../api.js";
import { Keeper, patiently } from "../keeper.js";
import { Line } from "../line.js";
import { $, showBlob } from "../ui/dom.js";
import { chooseFile } from "../ui/files.js";
import { PainterChoice } from "../ui/painter-choice.js";
import { Attributes } from "./attributes.js";
import { ReferenceChoice } from "./reference.js";

const TAB_STORE = "easel-1";
const UNSAVED_MARK = "easel-unsaved";

/** A photo, its oil painting, and a thumbnail of what each other choice would give. */
export class OilMode {
  /** {photo, request, painter}; the photo is {id, name, width, height}, or null. */
  #easel = null;
  #entered = null;
  #painting = false;
  #refreshes = 0;
  /** By painter, what was last chosen, so that trying another painter does not lose a blend. */
  #chosen = new Map();
  /** What each image shows, so that nothing is painted twice. */
  #shown = new Map();

  constructor({ oil }) {
    const line = new Line("easel", { onLost: (error) => this.keeper.failed(error) });
    this.keeper = new Keeper({
      what: "Your oil painting",
      line: $("#oil-status"),
      send: (unsaved) => line.save({ easel: this.#easel, unsaved }),
      onKept: () => sessionStorage.removeItem(UNSAVED_MARK),
    });
    this.painterChoice = new PainterChoice($("#oil-painter"), oil.painters, ({ name }) => {
      const { attributes, reference } = this.#easel.request;
      this.#chosen.set(this.painter.name, { attributes, reference });
      this.#showPainter((this.#easel.painter = name));
      return this.#change(this.#chosen.get(name) ?? { attributes: this.attributes.known(attributes), reference: null });
    });
    this.reference = new ReferenceChoice({
      onFile: (file) => this.#takeReference(file),
      onShare: (reference_share) => this.#change({ reference_share }),
    });
    $("#remove-photo").onclick = () => this.#setPhoto(null);
    $("#open-photo").onclick = $("#choose-photo").onclick = chooseFile;
    $("#strength").oninput = ({ target }) => this.#change({ strength: target.valueAsNumber });
    $("#stroke-size").oninput = ({ target }) => this.#change({ stroke_size: target.valueAsNumber });
    $("#keep-colours").onchange = ({ target }) => this.#change({ keep_colours: target.checked });
    $("#oil-again").onclick = () => this.#change({ seed: this.#easel.request.seed + 1 });
    $("#divider").oninput = () => $("#comparison").style.setProperty("--split", `${$("#divider").value}%`);
    $("#divider").oninput();
    // A tab that was reloaded on the ink desk must still claim its photo.
    if (sessionStorage.getItem(TAB_STORE)) this.#entered = this.#resume();
  }

  async enter() {
    await (this.#entered ??= this.#resume());
    await this.#refresh();
  }

  async open(file) {
    const photo = await callForJson("POST", "photos", file);
    await this.#entered;
    this.#setPhoto({ ...photo, name: file.name });
  }

  exportable() {
    if (!this.#easel?.photo) return null;
    const { photo, request, painter } = this.#easel;
    const own = Math.max(photo.width, photo.height);
    const others = [2048, 4096, 8192].filter((value) => value !== own).map((value) => ({ value, name: `${value} px` }));
    return {
      ...photo,
      longSide: request.size ?? own,
      dpi: request.dpi,
      presets: [{ value: own, name: "As the photo" }, ...others],
      stored: async () => {},
      exported: (size, dpi) => this.#change({ size: size === own ? null : size, dpi }),
      job: () => ({ type: "oil", photo, request, painter }),
      payload: () => undefined,
    };
  }

  /** Takes up this tab's own work, or else the last that any tab did. */
  async #resume() {
    this.#easel = JSON.parse(sessionStorage.getItem(TAB_STORE)) ?? (await this.#patiently(() => callForJson("GET", "easel")));
    const { request, painter } = this.#easel;
    this.#showPainter(painter);
    request.attributes = this.attributes.known(request.attributes);
    $("#strength").value = request.strength;
    $("#stroke-size").value = request.stroke_size;
    $("#keep-colours").checked = request.keep_colours;
    this.#showPhoto();
    $("#oil-controls").inert = false;
    if (sessionStorage.getItem(UNSAVED_MARK)) this.keeper.changed();
    this.keeper.flush();
  }

  #patiently(work) {
    return patiently(work, ({ message }) => this.keeper.show("problem", message));
  }

  #showPainter(name) {
    this.painter = this.painterChoice.show(name);
    this.attributes = new Attributes(this.painter.attributes, (name, blend) =>
      this.#change({ attributes: { ...this.#easel.request.attributes, [name]: blend } }),
    );
    if (this.painter.guided) $("#attributes").firstElementChild.after(this.reference.section);
    this.#forgetPictures((image) => !image.isConnected);
  }

  /** A new painting is shown by itself at first. Choosing an artist then blends the two. */
  async #takeReference(file) {
    if (!file) return this.#change({ reference: null, reference_share: null });
    const painter = this.painter.name;
    this.keeper.show("working", "Studying the painting…");
    try {
      const reference = await callForJson("POST", `oil/reference?${new URLSearchParams({ painter })}`, file);
      if (painter === this.painter.name) Object.assign(this.#easel.request, { reference, reference_share: null, attributes: {} });
    } finally {
      this.#change({});
    }
  }

  #setPhoto(photo) {
    this.#easel.photo = photo;
    this.#showPhoto();
    Object.assign(this.#easel.request, { size: null, dpi: null }); // those were the last photo's
    this.#change({});
  }

  #showPhoto() {
    const { photo } = this.#easel;
    $("#no-photo").hidden = Boolean(photo);
    $("#comparison").hidden = $("#remove-photo").hidden = !photo;
    if (photo) $("#comparison").style.setProperty("--ratio", photo.width / photo.height);
    this.#forgetPictures(() => true);
  }

  #forgetPictures(test) {
    for (const image of [...this.#shown.keys()].filter(test)) {
      showBlob(image, null);
      this.#shown.delete(image);
    }
  }

  #change(fields) {
    Object.assign(this.#easel.request, fields);
    sessionStorage.setItem(TAB_STORE, JSON.stringify(this.#easel));
    sessionStorage.setItem(UNSAVED_MARK, "yes");
    this.keeper.changed();
    this.keeper.flush(); // an easel is small, and the server has no copy to save if the tab is closed
    return this.#refresh();
  }

  /** Brings everything up to date, one request at a time, and starts over whenever it is called meanwhile. */
  async #refresh() {
    this.#refreshes++;
    this.keeper.show("working", this.#easel.photo ? "Painting…" : "");
    if (this.#painting) return;
    this.#painting = true;
    let begun;
    const current = () => begun === this.#refreshes;
    const catchUp = async () => {
      for (const step of this.#steps()) if (current()) await step(current);
    };
    while (!current()) {
      begun = this.#refreshes;
      await this.#patiently(catchUp).catch(({ message }) => current() && this.keeper.show("problem", message));
    }
    this.#painting = false;
  }

  *#steps() {
    const { photo, request } = this.#easel;
    yield async (current) => {
      const resolved = await callForJson("POST", "oil/choice", this.#easel);
      if (!current()) return;
      this.attributes.show(request.attributes, resolved);
      this.reference.show(request, Boolean(request.attributes[this.attributes.groups[0].name]));
    };
    if (photo) {
      yield () => this.#showOriginal(photo);
      yield () => this.#paint($("#after"), "preview", request);
    }
    yield () => this.keeper.show("ready", photo?.name ?? "");
    for (const { name, values, picker } of this.attributes.groups) {
      for (const value of values) {
        const attributes = { ...request.attributes, [name]: { [value]: 1 } };
        // Thumbnails wait while the ink desk is in use, which needs the cores more.
        yield () => $("#easel").hidden || this.#paint(picker.image(value), "thumbnail", { attributes });
      }
    }
  }

  /** The photo also stands in for its painting until that arrives. */
  async #showOriginal(photo) {
    if (this.#shown.has($("#before"))) return;
    const blob = await call("GET", `photos/${photo.id}`);
    if (photo !== this.#easel.photo) return;
    for (const image of [$("#before"), $("#after")]) {
      showBlob(image, blob);
      this.#shown.set(image, photo.id);
    }
  }

  async #paint(image, kind, request) {
    const job = { ...this.#easel, request: { ...request, size: null, dpi: null } };
    const key = JSON.stringify(job);
    if (this.#shown.get(image) === key) return;
    const blob = await call("POST", `oil/${kind}`, job);
    if (job.photo !== this.#easel.photo) return;
    showBlob(image, blob);
    this.#shown.set(image, key);
  }
}

import { call, callForBlob, callForJson } from "../api.js";
import { $, showBlob, showStatus } from "../ui/dom.js";
import { chooseFile } from "../ui/files.js";
import { Attributes } from "./attributes.js";

const TAB_STORE = "easel-1";

/** A photo, its oil painting, and a thumbnail of what each other choice would give. */
export class OilMode {
  /** {photo, request}; the photo is {id, name, width, height}, or null. */
  #easel = null;
  #entered = null;
  #painting = false;
  #refreshes = 0;
  #changed = false;
  /** What each image shows, so that nothing is painted twice. */
  #shown = new Map();

  constructor({ oil }) {
    this.attributes = new Attributes(oil.attributes, (name, blend) =>
      this.#change({ attributes: { ...this.#easel.request.attributes, [name]: blend } }),
    );
    $("#oil-model").textContent = oil.model ? `Model: ${oil.model}` : "";
    $("#open-photo").onclick = $("#choose-photo").onclick = chooseFile;
    $("#strength").oninput = ({ target }) => this.#change({ strength: target.valueAsNumber });
    $("#stroke-size").oninput = ({ target }) => this.#change({ stroke_size: target.valueAsNumber });
    $("#keep-colours").onchange = ({ target }) => this.#change({ keep_colours: target.checked });
    $("#oil-again").onclick = () => this.#change({ seed: this.#easel.request.seed + 1 });
    $("#divider").oninput = () => $("#comparison").style.setProperty("--split", `${$("#divider").value}%`);
    $("#divider").oninput();
  }

  async enter() {
    await (this.#entered ??= this.#resume());
    await this.#refresh();
  }

  async open(file) {
    const photo = await callForJson("POST", "photos", file);
    this.#easel.photo = { ...photo, name: file.name };
    this.#showPhoto();
    this.#change({});
  }

  exportable() {
    if (!this.#easel?.photo) return null;
    const { photo, request } = this.#easel;
    const own = Math.max(photo.width, photo.height);
    const others = [2048, 4096, 8192].filter((value) => value !== own).map((value) => ({ value, name: `${value} px` }));
    return {
      ...photo,
      longSide: request.size ?? own,
      presets: [{ value: own, name: "As the photo" }, ...others],
      setLongSide: (size) => this.#change({ size: size === own ? null : size }),
      job: () => ({ type: "oil", photo, request }),
      payload: () => undefined,
    };
  }

  /** Takes up this tab's own work, or else the last that any tab did. */
  async #resume() {
    this.#easel = JSON.parse(sessionStorage.getItem(TAB_STORE)) ?? (await callForJson("GET", "easel"));
    const { request } = this.#easel;
    request.attributes = this.attributes.known(request.attributes);
    $("#strength").value = request.strength;
    $("#stroke-size").value = request.stroke_size;
    $("#keep-colours").checked = request.keep_colours;
    this.#showPhoto();
  }

  #showPhoto() {
    const { photo } = this.#easel;
    $("#no-photo").hidden = Boolean(photo);
    $("#comparison").hidden = !photo;
    if (!photo) return;
    $("#comparison").style.setProperty("--ratio", photo.width / photo.height);
    $("#before").src = $("#after").src = `api/photos/${photo.id}`;
    this.#shown.delete($("#after"));
  }

  #change(fields) {
    Object.assign(this.#easel.request, fields);
    sessionStorage.setItem(TAB_STORE, JSON.stringify(this.#easel));
    this.#changed = true;
    return this.#refresh();
  }

  /** Brings everything up to date, one request at a time, and starts over whenever it is called meanwhile. */
  async #refresh() {
    this.#refreshes++;
    if (this.#easel.photo) showStatus($("#oil-status"), "working", "Painting…");
    if (this.#painting) return;
    this.#painting = true;
    try {
      let begun;
      const current = () => begun === this.#refreshes;
      while (!current()) {
        begun = this.#refreshes;
        for (const step of this.#steps()) if (current()) await step(current);
      }
    } catch (error) {
      showStatus($("#oil-status"), "problem", error.message);
    } finally {
      this.#painting = false;
    }
  }

  *#steps() {
    const { photo, request } = this.#easel;
    if (this.#changed) yield () => call("PUT", "easel", this.#easel);
    yield async (current) => {
      const resolved = await callForJson("POST", "oil/choice", request);
      if (current()) this.attributes.show(request.attributes, resolved);
    };
    yield async (current) => {
      if (!photo) return;
      await this.#paint($("#after"), "preview", request);
      if (current()) showStatus($("#oil-status"), "ready", photo.name);
    };
    for (const { name, values, picker } of this.attributes.groups) {
      for (const value of values) {
        const attributes = { ...request.attributes, [name]: { [value]: 1 } };
        // Thumbnails wait while the ink desk is in use, which needs the cores more.
        yield () => $("#easel").hidden || this.#paint(picker.image(value), "thumbnail", { attributes });
      }
    }
  }

  async #paint(image, kind, request) {
    const job = { photo: this.#easel.photo, request: { ...request, size: null } };
    const key = JSON.stringify(job);
    if (this.#shown.get(image) === key) return;
    const blob = await callForBlob("POST", `oil/${kind}`, job);
    if (job.photo !== this.#easel.photo) return;
    showBlob(image, blob);
    this.#shown.set(image, key);
  }
}

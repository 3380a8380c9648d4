import { recall, remember } from "../address.js";
import { callForJson, callForPacket, pack } from "../api.js";
import { Editor } from "../editor/editor.js";
import { Planes } from "../editor/planes.js";
import { $, element, showStatus } from "../ui/dom.js";

/** Correcting the maps of a data set. Each stroke is saved when the pen lifts. */
export class LabelMode {
  /** The map on the desk: {name, revision, width, height}. */
  #map = null;
  #edits = 0;
  #savedEdits = 0;
  #queue = Promise.resolve();

  constructor({ components, paintings }) {
    this.names = paintings;
    this.editor = new Editor(components, { labelling: true, onEdit: (_, drawing) => this.#edited(drawing) });
    const list = $("#painting-name");
    list.append(...paintings.map((value, at) => element("option", { value }, `${at + 1} of ${paintings.length} · ${value}`)));
    list.onchange = () => this.#turnTo(list.selectedIndex);
    $("#previous").onclick = () => this.#turnTo(list.selectedIndex - 1);
    $("#next").onclick = () => this.#turnTo(list.selectedIndex + 1);
    $("#save-map").onclick = () => this.#inTurn(() => this.#save());
    addEventListener("beforeunload", (event) => this.#savedEdits < this.#edits && event.preventDefault());
  }

  async enter() {
    this.editor.showSamples();
    await this.#turnTo(Math.max(0, this.names.indexOf(recall("painting"))));
  }

  /** Saves and page turns happen one at a time, in the order asked. */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch((error) => showStatus($("#status"), "problem", error.message));
    return done;
  }

  #edited(drawing) {
    this.#edits++;
    showStatus($("#status"), "working", "Not saved yet");
    if (!drawing) this.#inTurn(() => this.#saveChanges());
  }

  async #saveChanges() {
    while (this.#savedEdits < this.#edits && !this.editor.drawing) await this.#save();
  }

  async #save() {
    const [map, edits] = [this.#map, this.#edits];
    map.revision = await callForJson("PUT", "label/map", pack(map, this.editor.planes.bytes));
    this.#savedEdits = edits;
    if (edits === this.#edits) showStatus($("#status"), "ready", "Saved");
  }

  #turnTo(at) {
    this.#showPlace(at);
    return this.#inTurn(async () => {
      const query = new URLSearchParams({ name: this.names[at] });
      const painting = element("img", { src: `api/label/painting?${query}` });
      const [map, bytes] = await callForPacket("GET", `label/map?${query}`);
      await painting.decode();
      this.editor.finish();
      await this.#saveChanges();
      this.#map = map;
      this.editor.load(new Planes(map.width, map.height, bytes), painting.src);
      this.editor.history.clear();
      this.editor.painting.show(painting);
      remember("painting", map.name);
      showStatus($("#status"), "ready", "No changes");
    }).catch((error) => {
      if (this.#map) this.#showPlace(this.names.indexOf(this.#map.name));
      throw error;
    });
  }

  #showPlace(at) {
    $("#painting-name").selectedIndex = at;
    $("#previous").disabled = at === 0;
    $("#next").disabled = at === this.names.length - 1;
  }
}

import { recall, remember } from "../address.js";
import { call, callForJson, callForPacket, pack } from "../api.js";
import { Editor } from "../editor/editor.js";
import { Stack } from "../editor/stack.js";
import { unpackThings } from "../editor/stack-wire.js";
import { thingWhere } from "../editor/thing.js";
import { Keeper, patiently } from "../keeper.js";
import { $, element } from "../ui/dom.js";

const CONFLICT = 409;

const about = (route, name) => `label/${route}?${new URLSearchParams({ name })}`;

/** Correcting the maps of a data set. Each stroke is saved when the pen lifts. */
export class LabelMode {
  /** The map on the desk: {name, revision, width, height}. */
  #map = null;
  /** Its labels as they are at that revision, which tells this tab's corrections from the rest. */
  #stored = null;
  #turns = 0;

  constructor(setup) {
    const { paintings } = setup;
    this.names = paintings;
    this.editor = new Editor(setup, { labelling: true, onEdit: (old, box, drawing) => this.#edited(drawing) });
    const waysOut = {
      "Add my strokes to that map": () => this.#merge(),
      "Replace it with mine": () => this.#overwrite(),
    };
    this.keeper = new Keeper({
      what: "Your map",
      line: $("#status"),
      send: (unsaved) => unsaved && this.#save(),
      waysOut: ({ status }) => (status === CONFLICT ? waysOut : {}),
      onKept: () => this.keeper.show("ready", "Saved"),
    });
    const list = $("#painting-name");
    list.append(...paintings.map((value, at) => element("option", { value }, `${at + 1} of ${paintings.length} · ${value}`)));
    list.onchange = () => this.#turnTo(list.selectedIndex);
    $("#previous").onclick = () => this.#turnTo(list.selectedIndex - 1);
    $("#next").onclick = () => this.#turnTo(list.selectedIndex + 1);
    $("#save-map").onclick = () => this.#map && this.#edited(false);
  }

  async enter() {
    await this.#turnTo(Math.max(0, this.names.indexOf(recall("painting"))));
    this.editor.showSamples();
  }

  #edited(drawing) {
    this.keeper.changed();
    this.keeper.show("working", "Not saved yet");
    this.#turns++; // drawing on this painting calls off a turn that still waits
    this.#showPlace(this.names.indexOf(this.#map.name));
    if (!drawing) this.keeper.flush();
  }

  async #save() {
    const [map, labels] = [this.#map, this.editor.stack.labels.slice()];
    const revision = await callForJson("PUT", "label/map", pack(map, labels));
    Object.assign(map, { revision, overwrite: false });
    this.#stored = labels;
    $("#no-map").hidden = true;
  }

  #overwrite() {
    this.#map.overwrite = true;
    return this.keeper.flush();
  }

  /** Takes the map as it now is stored, and lays over it every pixel that was corrected here since the last save. */
  async #merge() {
    const [theirs, bytes] = await callForPacket("GET", about("map", this.#map.name));
    if (theirs.fault) throw new Error(`${theirs.fault}, so it can only be replaced.`);
    if (theirs.name !== this.#map.name) return;
    const { labels, width, height, box } = this.editor.stack;
    if (theirs.width !== width || theirs.height !== height) throw new Error("That map has another size, so it can only be replaced.");
    const merged = new Stack(width, height, unpackThings(bytes));
    const stored = merged.labels.slice();
    const corrected = (component) => thingWhere({ component }, box, (x, y) => labels[y * width + x] === component && this.#stored[y * width + x] !== component);
    merged.set([...merged.things, ...[...new Set(labels)].flatMap((component) => corrected(component) ?? [])], box);
    this.#lay(theirs, stored, merged, $("#tracing").src);
    this.#edited(false);
  }

  async #turnTo(at) {
    this.editor.finish();
    const [name, turn] = [this.names[at], ++this.#turns];
    const wanted = () => turn === this.#turns;
    this.#showPlace(at);
    try {
      if (this.keeper.unsaved) await this.keeper.ensure();
    } catch (error) {
      this.#showPlace(this.names.indexOf(this.#map.name));
      throw error;
    }
    try {
      const waiting = ({ message }) => this.keeper.show("problem", message);
      const fetched = await patiently(() => wanted() && this.#fetch(name), waiting);
      if (wanted()) this.#show(...fetched);
    } catch (error) {
      if (wanted()) this.#showNothing(error);
    }
    if (wanted()) remember("painting", name);
  }

  async #fetch(name) {
    const blob = await call("GET", about("painting", name));
    const [map, bytes] = await callForPacket("GET", about("map", name));
    const painting = element("img", { src: URL.createObjectURL(blob) });
    await painting.decode();
    return [map, new Stack(map.width, map.height, unpackThings(bytes)), painting];
  }

  #show(map, stack, painting) {
    URL.revokeObjectURL($("#tracing").src);
    this.#lay(map, stack.labels.slice(), stack, painting.src);
    this.editor.painting.show(painting);
    this.keeper.show("ready", map.fault ? "No map" : "No changes");
  }

  #lay(map, stored, stack, tracing) {
    this.editor.load(stack, tracing);
    this.editor.history.clear();
    [this.#map, this.#stored] = [map, stored];
    $("#no-map").hidden = !map.fault;
    $("#no-map-cause").textContent = map.fault;
  }

  /** A painting that cannot be read leaves an empty desk, from which the others can still be reached. */
  #showNothing({ message }) {
    this.editor.unload();
    this.#map = null;
    $("#no-map").hidden = true;
    this.keeper.show("problem", message);
  }

  #showPlace(at) {
    $("#painting-name").selectedIndex = at;
    $("#previous").disabled = at === 0;
    $("#next").disabled = at === this.names.length - 1;
  }
}

import { isOffline } from "../api.js";
import { packThings } from "../editor/stack-wire.js";
import { Keeper } from "../keeper.js";
import { Line } from "../line.js";
import { $ } from "../ui/dom.js";

const isDisposable = ({ untouched, kept }) => untouched && !kept;

/**
 * The server's copy of one sketch, kept in step with this page's. The server paints it and saves it.
 * If the server goes away, the whole sketch is sent again when it returns.
 */
export class LiveSketch {
  #sent = 0;
  #onDesk = true;

  /** `listener` has opening(), opened(), pixels(), settled(), variation(), forked(), closed() and download(). */
  constructor(sketch, listener) {
    Object.assign(this, { sketch, listener });
    const { header } = sketch;
    header.writer ||= crypto.randomUUID();
    const pixels = (message, bytes) => this.#onDesk && listener.pixels(message, bytes);
    const handlers = {
      pixels,
      overlay: pixels,
      variation: (message, bytes) => this.#onDesk && listener.variation(message, bytes),
      settled: (message) => this.#onDesk && message.number === this.#sent && listener.settled(message),
      problem: ({ message }) => this.keeper.show("problem", message),
    };
    this.line = new Line("live", { handlers, onOpen: () => this.#open(), onLost: (error) => this.keeper.failed(error) });
    this.keeper = new Keeper({
      what: "Your drawing",
      line: $("#status"),
      send: () => this.#save(),
      waysOut: (error) => (isOffline(error) ? {} : { "Download a copy": () => listener.download() }),
      onKept: () => this.#onDesk || this.close(),
    });
    // A scene that was only looked at may have been tidied away since.
    if (!header.revision || isDisposable(header)) this.keeper.changed();
    this.keeper.show("working", "Painting…");
    this.keeper.flush();
  }

  change(header, ...payload) {
    this.keeper.changed();
    this.#repaint(header, ...payload);
  }

  /** Takes the sketch off the desk. Unsaved work goes on trying to be saved, and only then closes. */
  leave() {
    this.#onDesk = false;
    this.keeper.line = null;
    if (!this.keeper.unsaved || (this.keeper.trouble && isDisposable(this.sketch.header))) this.close();
    else this.keeper.flush();
  }

  /** Puts a sketch that has not closed back on the desk. */
  comeBack() {
    this.#onDesk = true;
    this.keeper.line = $("#status");
    this.#repaint({ type: "show", ...this.listener.opening() });
  }

  close() {
    this.keeper.stop();
    this.line.close();
    this.listener.closed();
  }

  /** Replies carry the number of the last message that they take into account. */
  #repaint(header, ...payload) {
    this.line.tell({ ...header, number: ++this.#sent }, ...payload);
    this.keeper.show("working", "Painting…");
  }

  #open() {
    const { sketch, listener } = this;
    this.#repaint({ type: "open", sketch: sketch.header, unsaved: this.keeper.unsaved, ...listener.opening() }, packThings(sketch.stack.things));
    if (this.#onDesk) listener.opened();
  }

  async #save() {
    const { header } = this.sketch;
    const { id, revision } = await this.line.save();
    const forked = id !== header.id;
    Object.assign(header, { id, revision });
    if (forked) this.listener.forked();
  }
}

import { OFFLINE, hangUp, openSocket, pack } from "../api.js";
import { toast } from "../ui/toast.js";

const RETRY_MILLISECONDS = 1000;

/**
 * The server's copy of one sketch, kept in step with this page's. The server paints it and saves it.
 * If the server goes away, the whole sketch is sent again when it returns.
 */
export class LiveSketch {
  #socket;
  #retry;
  #sent = 0;
  #saved = 0;

  /** `listener` has opening(), pixels(), settled(), variation(), saved() and problem(). */
  constructor(sketch, listener) {
    Object.assign(this, { sketch, listener });
    this.#connect();
  }

  /** Whether this page holds changes that no server has been given. */
  get stranded() {
    return this.#socket.readyState !== WebSocket.OPEN && this.#saved < this.#sent;
  }

  get connected() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** Sends a change. Replies carry the number of the last change that they take into account. */
  change(header, payload) {
    this.tell({ ...header, number: ++this.#sent }, payload);
  }

  tell(header, payload) {
    if (this.connected) this.#socket.send(pack(header, payload));
  }

  close() {
    clearTimeout(this.#retry);
    hangUp(this.#socket);
  }

  #connect() {
    const { sketch, listener } = this;
    let farewell = OFFLINE;
    this.#socket = openSocket("live", {
      pixels: listener.pixels,
      variation: listener.variation,
      settled: (message) => message.number === this.#sent && listener.settled(message),
      saved: ({ id, revision, number }) => {
        const forked = id !== sketch.header.id;
        Object.assign(sketch.header, { id, revision });
        this.#saved = number;
        listener.saved(forked);
      },
      unsaved: ({ message }) => toast(`Your work is not being kept: ${message}`),
      problem: ({ message, final }) => (final ? (farewell = message) : listener.problem(message)),
    });
    this.#socket.onopen = () => this.change({ type: "open", sketch: sketch.header, ...listener.opening() }, sketch.planes.bytes);
    this.#socket.onclose = () => {
      listener.problem(farewell);
      this.#retry = setTimeout(() => this.#connect(), RETRY_MILLISECONDS);
    };
  }
}

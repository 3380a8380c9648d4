import { OFFLINE, hangUp, openSocket, pack } from "./api.js";

/** A socket over which a keeper saves. Saving is what opens it, at first and after it is lost. */
export class Line {
  #socket = null;
  #opened;
  #asked = null;

  /** `handlers` are by packet type. `onLost(error)` follows any close but our own. */
  constructor(path, { handlers = {}, onOpen = () => {}, onLost }) {
    Object.assign(this, { path, handlers, onOpen, onLost });
  }

  get connected() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** What is told while the line is down is dropped, so `onOpen` must tell everything afresh. */
  tell(header, ...payload) {
    if (this.connected) this.#socket.send(pack(header, ...payload));
  }

  /** Resolves to the server's answer once it has stored the work. One at a time. */
  save(fields) {
    if (!this.#socket) this.#connect();
    return new Promise((resolve, reject) => {
      this.#asked = { resolve, reject };
      this.#opened.then(() => this.tell({ type: "save", ...fields }));
    });
  }

  close() {
    if (this.#socket) hangUp(this.#socket);
    this.#socket = null;
    this.#asked?.reject(new Error(OFFLINE));
  }

  #connect() {
    let farewell = OFFLINE;
    this.#socket = openSocket(this.path, {
      ...this.handlers,
      saved: (answer) => this.#asked.resolve(answer),
      unsaved: ({ message }) => this.#asked.reject(new Error(message)),
      farewell: ({ message }) => (farewell = message),
    });
    this.#opened = new Promise((resolve) => (this.#socket.onopen = () => resolve(this.onOpen())));
    this.#socket.onclose = () => {
      this.#socket = null;
      this.#asked.reject(new Error(farewell));
      this.onLost(new Error(farewell));
    };
  }
}

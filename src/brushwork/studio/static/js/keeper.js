// How the ink desk, the easel and the labeller save their work, and carry on after the studio has been away.

import { isOffline } from "./api.js";
import { $, $$, capitalised, element, showStatus } from "./ui/dom.js";

const SAVE_AFTER_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 1000;

/** The keepers that hold changes which the studio has not confirmed. */
const owing = new Set();

addEventListener("beforeunload", (event) => owing.size && event.preventDefault());

/** Resolves to what `work` does, trying it again for as long as the studio is not running. */
export async function patiently(work, onWait) {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOffline(error)) throw error;
      onWait(error);
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
  }
}

/**
 * Saves one piece of work soon after each change, and tries again until that succeeds. Meanwhile its status line and
 * a notice say what is wrong, and the tab does not close without asking.
 */
export class Keeper {
  /** Why the last try failed, or null. */
  trouble = null;
  /** The state and text that the status line shows while there is no trouble. */
  status = ["ready", ""];
  #changes = 0;
  #timer;
  #turn = Promise.resolve();
  #stopped = false;

  /**
   * `send(unsaved)` connects if need be, stores the work if it is `unsaved`, and throws if it cannot.
   * `line` is the status line, or null while the work is out of sight. `waysOut(error)` gives {name: action}.
   */
  constructor({ what, line, send, waysOut = () => ({}), onKept = () => {} }) {
    Object.assign(this, { what, line, send, waysOut, onKept });
  }

  get unsaved() {
    return owing.has(this);
  }

  changed() {
    this.#changes++;
    owing.add(this);
    if (this.trouble) showNotices();
    else this.#schedule(SAVE_AFTER_MILLISECONDS);
  }

  /** Saves now, after any save that is under way. Resolves to whether that worked. */
  flush() {
    return (this.#turn = this.#turn.then(() => this.#stopped || this.#try()));
  }

  /** Saves now, and throws if it cannot. */
  async ensure() {
    do if (!(await this.flush())) throw new Error(`${this.what} is not saved: ${this.trouble.message}`);
    while (this.unsaved && !this.#stopped);
  }

  failed(error) {
    if (this.#stopped) return;
    this.trouble = error;
    this.#schedule(RETRY_MILLISECONDS);
    this.#render();
  }

  /** Gives up on the work. */
  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    owing.delete(this);
    showNotices();
  }

  show(state, text) {
    this.status = [state, text];
    this.#showStatus();
  }

  #schedule(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), milliseconds);
  }

  async #try() {
    clearTimeout(this.#timer);
    const changes = this.#changes;
    try {
      await this.send(this.unsaved);
    } catch (error) {
      this.failed(error);
      return this.#stopped;
    }
    this.trouble = null;
    if (changes === this.#changes) owing.delete(this);
    else this.#schedule(SAVE_AFTER_MILLISECONDS);
    this.#render();
    if (!this.unsaved) this.onKept();
    return true;
  }

  #render() {
    this.#showStatus();
    showNotices();
  }

  #showStatus() {
    const { line, trouble } = this;
    if (!line) return;
    if (!trouble) showStatus(line, ...this.status);
    else showStatus(line, "problem", this.unsaved && !isOffline(trouble) ? "Not saved" : trouble.message);
  }
}

/** One notice for each cause. They are left alone while they stay true, so that a retry cannot swallow a click. */
function showNotices() {
  const textOf = ({ what, trouble }) => `${what} is not saved. ${capitalised(trouble.message).replace(/\.?$/, ".")}`;
  const keepers = new Map([...owing].filter(({ trouble }) => trouble).map((keeper) => [textOf(keeper), keeper]));
  const texts = [...keepers.keys()];
  if (String(texts) === String($$("#notices p").map(({ textContent }) => textContent))) return;
  const notice = ([text, { waysOut, trouble }]) => {
    const buttons = Object.entries(waysOut(trouble)).map(([name, onclick]) => element("button", { className: "outlined", onclick }, name));
    return element("div", { className: "notice", role: "alert" }, element("p", {}, text), ...buttons);
  };
  $("#notices").replaceChildren(...[...keepers].map(notice));
}

import { isOffline } from "../api.js";

const MAX_BYTES = 192 * 2 ** 20;
const MAX_STEPS = 1000;

// A slider or a text field says `input` many times for one `change`.
let gesture = null;
addEventListener("input", ({ target }) => (gesture = gesture?.target === target ? gesture : { target }), true);
addEventListener("change", () => (gesture = null), true);

/**
 * The states of the desk before and after the present one. Each has `things`, and shares most with its neighbours.
 * `capture()` gives the present state, and `restore(state)` brings one back, perhaps after a wait.
 */
export class History {
  done = [];
  undone = [];
  #gesture = null;
  #travelling = false;

  constructor({ capture, restore, onChange }) {
    Object.assign(this, { capture, restore });
    this.onChange = () => onChange({ canUndo: this.done.length > 0, canRedo: this.undone.length > 0 });
  }

  /** Notes the state that a change leaves behind. All the changes of one gesture on a `control` are one step. */
  record(state = this.capture(), control = false) {
    if (control && gesture && gesture === this.#gesture) return;
    this.#gesture = control ? gesture : null;
    this.load([...this.done, state].slice(-MAX_STEPS), []);
  }

  /** The oldest states are forgotten once they hold too much memory. */
  load(done, undone) {
    const counted = new Set();
    let bytes = 0;
    const isTooMuch = ({ things = [], sketch }, at) => {
      for (const { shape } of things) if (counted.size < counted.add(shape).size) bytes += shape.bytes.length;
      if (sketch && counted.size < counted.add(sketch).size) bytes += sketch.stack.owners.length * 6;
      return bytes > MAX_BYTES && at < done.length - 1;
    };
    [this.done, this.undone] = [done.slice(done.findLastIndex(isTooMuch) + 1), undone];
    this.onChange();
  }

  undo() {
    return this.#travel(this.done, this.undone);
  }

  redo() {
    return this.#travel(this.undone, this.done);
  }

  clear() {
    this.load([], []);
  }

  /** Forgets the states that pass the test, with all that could be reached only through them. */
  cut(test) {
    this.load(...[this.done, this.undone].map((states) => states.slice(states.findLastIndex(test) + 1)));
  }

  async #travel(from, to) {
    if (!from.length || this.#travelling) return;
    const [present, state] = [this.capture(), from.at(-1)];
    [this.#travelling, this.#gesture] = [true, null];
    try {
      await this.restore(state);
      to.push(present);
      from.pop();
    } catch (error) {
      if (!isOffline(error)) from.length = 0; // it leads to a sketch that is gone
      throw error;
    } finally {
      this.#travelling = false;
      this.onChange();
    }
  }
}

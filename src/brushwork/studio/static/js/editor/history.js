const MAX_BYTES = 192 * 2 ** 20;

/** Steps of {undo(), redo(), bytes}. The oldest are forgotten once they hold too much memory. */
export class History {
  #done = [];
  #undone = [];

  constructor(onChange) {
    this.onChange = () => onChange({ canUndo: this.#done.length > 0, canRedo: this.#undone.length > 0 });
  }

  add(step) {
    this.#done.push(step);
    this.#undone = [];
    let bytes = this.#done.reduce((sum, { bytes }) => sum + bytes, 0);
    while (bytes > MAX_BYTES && this.#done.length > 1) bytes -= this.#done.shift().bytes;
    this.onChange();
  }

  undo() {
    this.#travel("undo", this.#done, this.#undone);
  }

  redo() {
    this.#travel("redo", this.#undone, this.#done);
  }

  clear() {
    [this.#done, this.#undone] = [[], []];
    this.onChange();
  }

  /** Forgets the steps that pass the test, with all that could be reached only through them. */
  cut(test) {
    [this.#done, this.#undone] = [this.#done, this.#undone].map((steps) => steps.slice(steps.findLastIndex(test) + 1));
    this.onChange();
  }

  #travel(direction, from, to) {
    if (!from.length) return;
    from.at(-1)[direction](); // first, so that a step that fails stays where it is
    to.push(from.pop());
    this.onChange();
  }
}

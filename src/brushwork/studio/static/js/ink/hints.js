import { overlap } from "../editor/box.js";
import { $ } from "../ui/dom.js";

/** Shows the first hint in sight that has not been dismissed, and marks its place on the map. */
export class Hints {
  #hints = [];
  #dismissed = [];

  constructor(viewport) {
    this.viewport = viewport;
  }

  show(hints = this.#hints) {
    this.#hints = hints;
    const { width, height, columns } = this.viewport;
    const isNew = ({ text, bounds }) => !this.#dismissed.some((old) => old.text === text && overlap(old.bounds, bounds));
    const hint = hints.find((each) => isNew(each) && overlap(each.bounds, [columns[0], 0, columns[1], height]));
    $("#hint").hidden = $("#hint-mark").hidden = !hint;
    if (!hint) return;
    const [left, top, right, bottom] = hint.bounds;
    const gaps = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    $("#hint-mark").style.inset = gaps.map((gap) => `calc(${100 * gap}% - 8px)`).join(" ");
    $("#hint-text").textContent = hint.text;
    $("#dismiss-hint").onclick = () => {
      this.#dismissed.push(hint);
      this.show();
    };
  }

  reset() {
    this.#dismissed = [];
    this.show([]);
  }
}

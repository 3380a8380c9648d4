import { overlap } from "../editor/box.js";
import { $ } from "../ui/dom.js";

/** Shows the first hint that has not been dismissed, and marks its place on the map. */
export class Hints {
  #dismissed = [];

  show(hints, { width, height }) {
    const isNew = ({ text, bounds }) => !this.#dismissed.some((old) => old.text === text && overlap(old.bounds, bounds));
    const hint = hints.find(isNew);
    $("#hint").hidden = $("#hint-mark").hidden = !hint;
    if (!hint) return;
    const [left, top, right, bottom] = hint.bounds;
    const gaps = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    $("#hint-mark").style.inset = gaps.map((gap) => `calc(${100 * gap}% - 8px)`).join(" ");
    $("#hint-text").textContent = hint.text;
    $("#dismiss-hint").onclick = () => {
      this.#dismissed.push(hint);
      this.show(hints, { width, height });
    };
  }

  reset(extent) {
    this.#dismissed = [];
    this.show([], extent);
  }
}

import { element } from "../ui/dom.js";

const PLACES = {
  "The subject": null,
  "The middle": [0.5, 0.5],
  "The top": [0.5, 0],
  "The bottom": [0.5, 1],
  "The left": [0, 0.5],
  "The right": [1, 0.5],
};

/** What an export of another shape than the photo's keeps. */
export class FocusChoice {
  constructor(onChoose) {
    const options = Object.keys(PLACES).map((name) => element("option", {}, name));
    this.select = element("select", { onchange: () => onChoose(PLACES[this.select.value]) }, ...options);
    this.label = element("label", { className: "slider" }, element("span", {}, "Crops keep"), this.select);
  }

  show(focus) {
    this.select.selectedIndex = Math.max(0, Object.values(PLACES).map(String).indexOf(String(focus)));
  }
}

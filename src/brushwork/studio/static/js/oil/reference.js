import { $, element } from "../ui/dom.js";
import { opening } from "../ui/files.js";

/** A painting to take palette and hand from, chosen or dropped here. What is kept is its measures, not the picture. */
export class ReferenceChoice {
  /** `onFile(file)` gets no file when the painting is put away. */
  constructor({ onFile, onShare }) {
    const input = element("input", { type: "file", accept: "image/*", hidden: true });
    const take = opening(input, onFile);
    this.well = element("button", { id: "reference-well", className: "outlined", onclick: () => input.click() });
    this.well.ondrop = (event) => {
      event.preventDefault();
      event.stopPropagation();
      $("#drop-veil").hidden = true;
      take(event.dataTransfer.files);
    };
    this.remove = element("button", { onclick: () => onFile() }, "Put the painting away");
    this.share = element("input", { type: "range", min: 0, max: 1, step: 0.05, oninput: () => onShare(this.share.valueAsNumber) });
    this.slider = element("label", { className: "slider" }, element("span", {}, "Its share"), this.share);
    const header = element("header", {}, element("h2", {}, "Any painting"), this.remove);
    this.section = element("section", {}, header, this.well, this.slider, input);
    this.show({});
  }

  /** `named` says that an artist is chosen too. */
  show({ reference, reference_share }, named) {
    this.remove.hidden = this.slider.hidden = !reference;
    this.share.value = reference_share ?? (named ? 0.5 : 1);
    this.well.textContent = reference ? "Drop or choose another" : "Drop a painting here, or choose one";
    const stripes = (reference?.palette ?? []).map((rgb, at, all) => `rgb(${rgb}) 0 ${(100 * (at + 1)) / all.length}%`);
    this.well.style.borderBottom = reference ? "12px solid" : "";
    this.well.style.borderImage = reference ? `linear-gradient(to right, ${stripes}) 1` : "";
  }
}

import { element } from "./dom.js";

/** A list of the models on offer for one medium, each {name, title, ...}. The first is the default. */
export class PainterChoice {
  constructor(select, painters, onChoose) {
    Object.assign(this, { select, painters });
    select.append(...painters.map(({ name, title }) => element("option", { value: name }, title)));
    select.onchange = () => onChoose(painters[select.selectedIndex]);
    select.closest(".painter").hidden = painters.length < 2;
  }

  /** Returns the painter of this name or, if none is on offer, the default. */
  show(name) {
    const painter = this.painters.find((painter) => painter.name === name) ?? this.painters[0];
    this.select.value = painter.name;
    return painter;
  }
}

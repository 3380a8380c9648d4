import { BlendPicker } from "../ui/blend-picker.js";
import { $, element, titled } from "../ui/dom.js";

/** A blend picker for each of the model's attributes. All but the first follow the first until they are chosen. */
export class Attributes {
  groups = [];

  /** `onChoose(attribute, blend)` gets no blend when the attribute goes back to what is typical. */
  constructor(vocabulary, onChoose) {
    $("#attributes").replaceChildren();
    for (const [name, values] of vocabulary) {
      const tiles = element("div", { className: "tiles", role: "group", ariaLabel: titled(name) });
      const reset = element("button", { hidden: true, onclick: () => onChoose(name) }, `Use the typical ${name}`);
      $("#attributes").append(element("section", {}, element("header", {}, element("h2", {}, titled(name)), reset), tiles));
      this.groups.push({ name, values, reset, picker: new BlendPicker(tiles, values, (blend) => onChoose(name, blend)) });
    }
  }

  /** What was `chosen`, less anything that this model does not know. */
  known(chosen) {
    const knows = ([attribute, blend]) =>
      this.groups.some(({ name, values }) => name === attribute && Object.keys(blend).every((value) => values.includes(value)));
    return Object.fromEntries(Object.entries(chosen).filter(knows));
  }

  /** `resolved` has a blend for every attribute, typical ones included. */
  show(chosen, resolved) {
    this.groups.forEach(({ name, picker, reset }, at) => {
      picker.show(chosen[name] ?? resolved[name]);
      reset.hidden = at === 0 || !chosen[name];
    });
  }
}

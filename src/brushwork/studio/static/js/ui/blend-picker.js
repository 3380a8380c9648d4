import { caption, element, icon, picture, titled } from "./dom.js";

/** Names are of painters and schools, so every word takes a capital. */
const proper = (name) => name.split(/[-_ ]/).map(titled).join(" ");

/** Thumbnails of names. A click picks one alone; its corner button mixes it in, and sliders then set the weights. */
export class BlendPicker {
  #tiles = new Map();
  #weights = new Map();

  constructor(group, names, onChange) {
    this.onChange = onChange;
    group.replaceChildren(...names.map((name) => this.#tile(name)));
  }

  image(name) {
    return this.#tiles.get(name).image;
  }

  /** Shows a name, or an object of weights by name. */
  show(blend) {
    this.#weights = new Map(typeof blend === "string" ? [[blend, 1]] : Object.entries(blend));
    this.#render();
  }

  #tile(name) {
    const [image, text] = [picture(), caption("")];
    const pick = element("button", { className: "pick", ariaLabel: proper(name), title: proper(name) }, image, text);
    const mix = element("button", { className: "mix" });
    const weight = element("input", { className: "weight", type: "range", min: 0.05, max: 1, step: 0.05 });
    weight.ariaLabel = `Weight of ${proper(name)}`;
    pick.onclick = ({ shiftKey }) => (shiftKey ? this.#toggle(name) : this.#change(new Map([[name, 1]])));
    mix.onclick = () => this.#toggle(name);
    weight.oninput = () => this.#change(this.#weights.set(name, weight.valueAsNumber));
    const tile = element("div", { className: "tile" }, pick, mix, weight);
    this.#tiles.set(name, { tile, image, text, pick, mix, weight });
    return tile;
  }

  #toggle(name) {
    const weights = this.#weights;
    if (weights.size > 1 && weights.delete(name)) return this.#change(weights);
    if (weights.size === 1) weights.forEach((_, other) => weights.set(other, 0.5));
    this.#change(weights.set(name, 0.5));
  }

  #change(weights) {
    this.#weights = weights;
    this.#render();
    this.onChange(Object.fromEntries(weights));
  }

  #render() {
    const total = [...this.#weights.values()].reduce((sum, weight) => sum + weight, 0);
    for (const [name, { tile, text, pick, mix, weight }] of this.#tiles) {
      const chosen = this.#weights.has(name);
      const blended = chosen && this.#weights.size > 1;
      const share = blended ? `${Math.round((100 * this.#weights.get(name)) / total)}% ` : "";
      tile.classList.toggle("chosen", chosen);
      pick.ariaPressed = chosen;
      text.textContent = share + proper(name);
      mix.hidden = chosen && !blended;
      mix.title = mix.ariaLabel = `${chosen ? "Take out" : "Mix in"} ${proper(name)}`;
      mix.replaceChildren(icon(chosen ? "minus" : "plus"));
      weight.hidden = !blended;
      if (blended) weight.value = this.#weights.get(name);
    }
  }
}

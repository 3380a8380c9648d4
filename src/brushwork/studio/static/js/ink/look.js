import { BlendPicker } from "../ui/blend-picker.js";
import { choices } from "../ui/choices.js";
import { $, picture, showBlob, titled } from "../ui/dom.js";

const VARIATIONS = 4;

const sample = (kind, name) => `api/samples/${kind}?${new URLSearchParams({ name })}`;

/** The controls for an ink request: style, seed, paper, enhancer, detail and loop. */
export class Look {
  seeds = [];
  #variations = new Map();
  #showSeed;
  #showPaper;

  /** `onChange` takes the fields of the request that changed. */
  constructor({ styles, papers, model }, onChange) {
    Object.assign(this, { styles, onChange });
    this.stylePicker = new BlendPicker($("#styles"), styles, (style) => onChange({ style, reference: null }));
    const sheets = papers.map((value) => ({ value, name: `${titled(value)} paper`, content: [picture(sample("paper", value))] }));
    this.#showPaper = choices($("#papers"), sheets, (paper) => this.#choosePaper(paper));
    $("#paper-colour").oninput = ({ target }) => this.#choosePaper(target.value);
    $("#enhance").oninput = ({ target }) => onChange({ enhance: target.valueAsNumber });
    $("#detail").oninput = ({ target }) => onChange({ detail: target.valueAsNumber });
    $("#loop").onchange = ({ target }) => onChange({ loop: target.checked });
    $("#more-variations").onclick = () => {
      this.#offerSeeds(this.seed, Math.max(...this.seeds));
      onChange({});
    };
    $("#ink-model").textContent = $("#ink-model").title = model ?? "";
  }

  show({ style, seed, paper, enhance, detail, loop }) {
    this.stylePicker.show(style ?? this.styles[0]);
    this.#variations.forEach((image) => URL.revokeObjectURL(image.src)); // they show the sketch that was here before
    this.#variations.clear();
    this.#offerSeeds(seed, seed);
    this.#markPaper(paper);
    $("#enhance").value = enhance;
    $("#detail").value = detail;
    $("#loop").checked = loop;
  }

  showSamples() {
    for (const style of this.styles) this.stylePicker.image(style).src = sample("style", style);
  }

  showVariation(seed, blob) {
    if (this.#variations.has(seed)) showBlob(this.#variations.get(seed), blob);
  }

  /** Offers the seed in use, then those that follow `last`. */
  #offerSeeds(seed, last) {
    this.seed = seed;
    this.seeds = [seed, ...Array.from({ length: VARIATIONS - 1 }, (_, at) => last + at + 1)];
    const old = this.#variations;
    old.forEach((image, value) => this.seeds.includes(value) || URL.revokeObjectURL(image.src));
    this.#variations = new Map(this.seeds.map((value) => [value, old.get(value) ?? picture()]));
    const options = this.seeds.map((value) => ({ value, name: `Seed ${value}`, content: [this.#variations.get(value)] }));
    this.#showSeed = choices($("#variations"), options, (value) => this.onChange({ seed: (this.seed = value) }));
    this.#showSeed(seed);
  }

  #choosePaper(paper) {
    this.#markPaper(paper);
    this.onChange({ paper });
  }

  #markPaper(paper) {
    this.#showPaper(paper);
    if ($("#paper-colour").classList.toggle("chosen", /^#[0-9a-f]{6}$/i.test(paper))) $("#paper-colour").value = paper;
  }
}

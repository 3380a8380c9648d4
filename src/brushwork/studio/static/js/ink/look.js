import { BlendPicker } from "../ui/blend-picker.js";
import { choices } from "../ui/choices.js";
import { $, picture, showBlob, titled } from "../ui/dom.js";
import { PainterChoice } from "../ui/painter-choice.js";

const VARIATIONS = 4;

const sample = (kind, query) => `api/samples/${kind}?${new URLSearchParams(query)}`;

/** The controls for how a sketch is painted: painter, style, seed, paper, enhancer, detail, fidelity and loop. */
export class Look {
  seeds = [];
  #variations = new Map();
  /** By painter, the style last used on this sketch, so that trying another painter does not lose a blend. */
  #styles = new Map();
  #finest = Number($("#detail").max);
  #showSeed;
  #showPaper;

  /** `onChange` takes the fields of the request that changed, and then those of the sketch's header. */
  constructor({ painters, papers, max_pixels: maxPixels }, onChange) {
    Object.assign(this, { maxPixels, onChange });
    this.painterChoice = new PainterChoice($("#ink-painter"), painters, ({ name }) => {
      const { style = null, reference = null } = this.#styles.get(name) ?? {};
      this.#showStyles(name, { style, reference });
      onChange({ style, reference }, { painter: name });
    });
    const sheets = papers.map((value) => ({ value, name: `${titled(value)} paper`, content: [picture(sample("paper", { name: value }))] }));
    this.#showPaper = choices($("#papers"), sheets, (paper) => this.#choosePaper(paper));
    $("#paper-colour").oninput = ({ target }) => this.#choosePaper(target.value);
    $("#fidelity").oninput = ({ target }) => onChange({ fidelity: target.valueAsNumber });
    $("#enhance").oninput = ({ target }) => onChange({ enhance: target.valueAsNumber });
    $("#detail").oninput = ({ target }) => onChange({ detail: target.valueAsNumber });
    $("#loop").onchange = ({ target }) => onChange({ loop: target.checked });
    $("#more-variations").onclick = () => {
      this.#offerSeeds(this.seed, Math.max(...this.seeds));
      onChange({});
    };
  }

  /** For another sketch, or another canvas. */
  show(header) {
    this.#styles.clear();
    this.#variations.forEach((image) => URL.revokeObjectURL(image.src)); // they show the sketch that was here before
    this.#variations.clear();
    this.seeds = [];
    this.update(header);
  }

  update({ painter, request, width, height }) {
    const { seed, paper, enhance, detail, fidelity, loop } = request;
    this.#showStyles(painter, request);
    if (this.seeds.includes(seed)) this.#showSeed((this.seed = seed));
    else this.#offerSeeds(seed, seed);
    $("#detail").max = this.mostDetail({ width, height });
    this.#markPaper(paper);
    $("#enhance").value = enhance;
    $("#fidelity").value = fidelity;
    $("#detail").value = detail;
    $("#loop").checked = loop;
  }

  /** The highest Detail at which the screen can show a canvas. */
  mostDetail({ width, height }) {
    const { step } = $("#detail");
    return Math.min(this.#finest, Math.floor(Math.sqrt(this.maxPixels / (width * height)) / step) * step);
  }

  showSamples() {
    const { name: painter, styles } = this.painter;
    for (const name of styles) this.stylePicker.image(name).src = sample("style", { painter, name });
  }

  showVariation(seed, blob) {
    if (this.#variations.has(seed)) showBlob(this.#variations.get(seed), blob);
  }

  #showStyles(name, { style, reference }) {
    const painter = this.painterChoice.show(name);
    if (painter !== this.painter) {
      this.stylePicker = new BlendPicker($("#styles"), painter.styles, (style) => {
        this.#styles.set(painter.name, { style });
        this.onChange({ style, reference: null });
      });
    }
    this.painter = painter;
    this.#styles.set(painter.name, { style, reference });
    $("#style-shelf").hidden = !painter.styles.length;
    this.stylePicker.show(style ?? painter.styles[0] ?? {});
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

import { callForJson, isOffline, pack } from "../api.js";
import { clamp } from "../editor/box.js";
import { $, $$, capitalised, element, titled } from "../ui/dom.js";
import { opening } from "../ui/files.js";

const TYPING_REST_MILLISECONDS = 350;
const STEP = 0.01;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SMALLEST = 0.25;

/** What a new sketch does not take over from the last. It keeps the seal and the font, which are the painter's own. */
export const UNINSCRIBED = { inscription: "", inscription_at: null, seal_at: null };

const insetOf = ([left, top, right, bottom]) => [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");

/** The panel for the inscription and the seal, and their pictures over the painting, which can be dragged. */
export class Inscription {
  #header;
  /** {name, bytes} of the font file that was last chosen. A sketch keeps only the part that its text needs. */
  #font = null;
  #timer;
  #checks = 0;
  #refreshes = 0;
  #dragging = false;

  /** `onChange` takes fields of the request. `stored()` resolves once the studio has the sketch as it is. */
  constructor(onChange, stored) {
    Object.assign(this, { onChange, stored });
    const panel = $("#inscription-panel");
    $("#inscribe").onclick = () => (panel.open ? panel.close() : this.#open());
    for (const field of [$("#inscription-text"), $("#seal-text")]) {
      field.oninput = () => {
        clearTimeout(this.#timer);
        this.#checks++;
        this.#timer = setTimeout(() => this.#submit(), TYPING_REST_MILLISECONDS);
      };
    }
    $("#font").onchange = () => this.#submit();
    $("#inscription-size").oninput = ({ target }) => onChange({ inscription_size: target.valueAsNumber });
    $("#place-inscription").onclick = () => onChange({ inscription_at: null, seal_at: null });
    $("#choose-seal").onclick = () => (this.#header.request.seal_picture ? this.#submit({ seal_picture: "" }) : $("#seal-file").click());
    $("#choose-font").onclick = () => $("#font-file").click();
    opening($("#seal-file"), async (file) => this.#submit(await callForJson("POST", "seal", file)));
    opening($("#font-file"), async (file) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const { font } = await callForJson("POST", "inscription", pack({}, bytes));
      this.#font = { name: font, bytes };
      this.#showFont(font);
      await this.#submit();
    });
  }

  /** Takes the header of the sketch on the desk, whenever its request was changed elsewhere. */
  show(header) {
    if (header !== this.#header) $("#inscription-layer").replaceChildren();
    this.#header = header;
    clearTimeout(this.#timer);
    this.#checks++;
    this.#refreshes++;
    const { inscription, seal, font, inscription_size } = header.request;
    $("#inscription-text").value = inscription;
    $("#seal-text").value = seal;
    $("#inscription-size").value = inscription_size;
    this.#showFont(font);
    this.#showSeal();
    this.#say("");
  }

  /** Asks again for the pictures, whose places follow what is drawn. */
  async refresh() {
    const [header, asked] = [this.#header, ++this.#refreshes];
    const { inscription, seal, seal_picture, inscription_at, seal_at } = header.request;
    $("#place-inscription").disabled = !(inscription_at || seal_at);
    let pieces = [];
    try {
      if (inscription || seal || seal_picture) pieces = await this.stored().then(() => callForJson("GET", `sketches/${header.id}/inscription`));
    } catch (error) {
      if (asked !== this.#refreshes || !error.status) return; // the keeper tells of a studio that is away or cannot save
      this.#say(error.message);
      if (!$("#inscription-panel").open) this.#open();
    }
    if (asked !== this.#refreshes || this.#dragging) return;
    const focused = document.activeElement.dataset.piece;
    $("#inscription-layer").replaceChildren(...pieces.map((piece) => this.#overlay(piece)));
    if (focused) $(`[data-piece=${focused}]`)?.focus({ preventScroll: true });
  }

  async #open() {
    $("#inscription-panel").show();
    if ($("#installed-fonts").children.length) return;
    const names = await callForJson("GET", "fonts");
    const chosen = $("#font").value;
    $("#installed-fonts").replaceChildren(...names.map((value) => element("option", { value }, value)));
    this.#showFont(chosen);
  }

  /** Changes the request only to what the studio can write, so that a sketch always paints. */
  async #submit(more = {}) {
    const [{ request }, asked, font] = [this.#header, ++this.#checks, $("#font").value];
    const [inscription, seal] = ["#inscription-text", "#seal-text"].map((field) => $(field).value.toWellFormed());
    const fields = { inscription, seal, font, font_subset: font === request.font ? request.font_subset : "", ...more };
    try {
      const packet = pack({ ...request, ...fields }, font === this.#font?.name ? this.#font.bytes : undefined);
      Object.assign(fields, await callForJson("POST", "inscription", packet));
    } catch (error) {
      if (isOffline(error)) this.#timer = setTimeout(() => asked === this.#checks && this.#submit(more), 1000);
      return asked === this.#checks && this.#say(error.message);
    }
    if (asked !== this.#checks) return;
    this.#say("");
    this.onChange(fields);
    this.#showSeal();
  }

  #say(problem) {
    $("#inscription-problem").textContent = capitalised(problem);
  }

  #showFont(name) {
    const listed = $$("#installed-fonts option").map(({ value }) => value);
    const others = [...new Set([name, this.#font?.name])].filter((value) => value && !listed.includes(value));
    $("#own-fonts").replaceChildren(...others.map((value) => element("option", { value }, value)));
    $("#own-fonts").hidden = !others.length;
    $("#font").value = name;
  }

  #showSeal() {
    $("#seal-text").disabled = Boolean(this.#header.request.seal_picture);
    $("#choose-seal").textContent = $("#seal-text").disabled ? "Remove picture" : "Picture…";
  }

  #overlay({ name, png, bounds, grip, shrunk }) {
    const [frame, handle] = [element("div"), element("button", { ariaLabel: `${titled(name)} on the painting: drag it, or use the arrow keys` })];
    frame.append(element("img", { src: `data:image/png;base64,${png}`, alt: "" }));
    frame.style.inset = insetOf(bounds);
    handle.style.inset = insetOf(grip);
    handle.dataset.piece = name;
    const whole = element("div", {}, frame, handle);
    const middle = [(grip[0] + grip[2]) / 2, (grip[1] + grip[3]) / 2];
    let moved = [0, 0];
    const shift = (by) => {
      moved = by.map((share, axis) => clamp(share, -grip[axis], 1 - grip[axis + 2]));
      const followers = name === "inscription" && !this.#header.request.seal_at ? $$("#inscription-layer > div") : [whole];
      for (const each of followers) each.style.translate = moved.map((share) => `${100 * share}%`).join(" ");
    };
    const size = Math.max(SMALLEST, this.#header.request.inscription_size * shrunk);
    const settle = () => {
      this.#refreshes++;
      const fields = { [`${name}_at`]: middle.map((share, axis) => clamp(Number((share + moved[axis]).toFixed(4)), 0, 1)) };
      // Writing that shrank to find room keeps that size once it is placed by hand.
      if (!whole.previousSibling && shrunk < 1) $("#inscription-size").value = fields.inscription_size = size;
      this.onChange(fields);
    };
    handle.onpointerdown = (start) => {
      start.stopPropagation(); // or the pane would draw
      const [{ width, height }, from] = [$("#inscription-layer").getBoundingClientRect(), moved];
      handle.setPointerCapture(start.pointerId);
      this.#dragging = true;
      handle.onpointermove = ({ clientX, clientY }) => shift([from[0] + (clientX - start.clientX) / width, from[1] + (clientY - start.clientY) / height]);
      handle.onlostpointercapture = () => {
        handle.onpointermove = null;
        this.#dragging = false;
        if (moved !== from) settle();
      };
    };
    handle.ondblclick = () => this.#open();
    handle.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      const { width, height } = this.#header;
      shift([width, height].map((side, axis) => moved[axis] + (ARROWS[event.key][axis] * STEP * Math.min(width, height)) / side));
      settle();
    };
    return whole;
  }
}

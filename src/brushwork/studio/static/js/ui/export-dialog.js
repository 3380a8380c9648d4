import { OFFLINE, callForJson, hangUp, openSocket, pack } from "../api.js";
import { choices } from "./choices.js";
import { $, capitalised, element, titled } from "./dom.js";
import { download } from "./files.js";
import { toast } from "./toast.js";

const MILLIMETRES_PER_INCH = 25.4;

/**
 * Exports a subject: {width, height, longSide, dpi, layered, transparent, presets, exported(longSide, dpi), stored(),
 * job(), payload()}. The socket is the job, so closing it cancels the painting.
 */
export class ExportDialog {
  #subject;
  #socket;
  #showPreset;
  #commandsAsked = 0;
  #possible = true;

  /** `formats` maps a name to its {longest_side, alpha}, and `sheets` to its short and long side in millimetres. */
  constructor({ formats, sheets, max_pixels, dpi }) {
    Object.assign(this, { formats: { ...formats, layers: formats.png }, sheets, maxPixels: max_pixels, usualDpi: dpi });
    const option = (value, name) => element("option", { value }, name);
    $("#export-format").append(...Object.keys(formats).map((name) => option(name, name.toUpperCase())), option("layers", "Layers"));
    $("#export-sheet").append(...Object.keys(sheets).map((name) => option(name, name)));
    $("#export-format").onchange = $("#export-focus").onchange = () => this.#update();
    $("#export-sheet").onchange = $("#export-crop").onchange = () => this.#fitSheet();
    $("#export-dpi").oninput = ({ target }) => {
      if (target.validity.valid) this.dpi = target.valueAsNumber;
      if ($("#export-sheet").value) this.#fitSheet();
      else this.#update();
    };
    for (const side of ["width", "height"]) {
      const input = $(`#export-${side}`);
      input.oninput = () => input.validity.valid && this.#resize(this.#scaled(input.valueAsNumber / this.#subject[side]), input);
    }
    $("#export-form").onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    $("#start-export").addEventListener("click", (event) => event.detail > 1 && event.preventDefault()); // a double click is one export
    $("#cancel-export").onclick = () => this.#stop("Cancelled.");
    $("#export-dialog").onclose = () => this.running && this.#stop("");
    $("#copy-command").onclick = async () => {
      await navigator.clipboard.writeText($("#command").textContent);
      toast("Command copied.");
    };
  }

  get running() {
    return Boolean(this.#socket);
  }

  open(subject) {
    if (!subject) return toast("There is nothing to export yet.");
    this.#subject = subject;
    $("#command").textContent = ""; // the last one was for another painter or picture
    $("#export-focus").value = "";
    $("#export-dpi").value = this.dpi = subject.dpi ?? this.usualDpi;
    const presets = subject.presets.filter(({ value }) => !this.#sizeProblem(this.#withLongSide(value)));
    this.#showPreset = choices($("#export-presets"), presets, (longSide) => this.#resize(this.#withLongSide(longSide)));
    const sides = this.#withLongSide(subject.longSide);
    if (this.#formatProblem($("#export-format").value, sides)) $("#export-format").selectedIndex = 0;
    this.#resize(sides);
    $("#export-dialog").showModal();
  }

  /** Closes it, and tells whether it was open. */
  close() {
    const { open } = $("#export-dialog");
    $("#export-dialog").close();
    return open;
  }

  #scaled(factor) {
    return [this.#subject.width, this.#subject.height].map((side) => Math.max(1, Math.round(side * factor)));
  }

  #withLongSide(pixels) {
    return this.#scaled(pixels / Math.max(this.#subject.width, this.#subject.height));
  }

  /** The sheet lies as the picture does. The picture is cropped to fill it, or else fits inside it. */
  #onSheet(name) {
    const { width, height } = this.#subject;
    const sides = this.sheets[name].map((side) => (side / MILLIMETRES_PER_INCH) * this.dpi);
    if (width > height) sides.reverse();
    if ($("#export-crop").checked) return sides.map((side) => Math.max(1, Math.round(side)));
    return this.#withLongSide(Math.round(Math.max(width, height) * Math.min(sides[0] / width, sides[1] / height)));
  }

  #fitSheet() {
    const sheet = $("#export-sheet").value;
    this.#resize(sheet ? this.#onSheet(sheet) : this.#withLongSide(this.longSide), null, sheet);
  }

  #resize(sides, typedIn = null, sheet = "") {
    Object.assign(this, { sides, longSide: Math.max(...sides) });
    [$("#export-width"), $("#export-height")].forEach((input, at) => input === typedIn || (input.value = sides[at]));
    $("#export-sheet").value = sheet;
    $("#export-crop").disabled = !sheet;
    $("#export-focus").disabled = !(sheet && $("#export-crop").checked);
    this.#showPreset(sheet ? null : this.longSide);
    this.#update();
  }

  #sizeProblem([width, height]) {
    return width * height > this.maxPixels && `${width} × ${height} is over the limit of ${this.maxPixels / 1e6} megapixels.`;
  }

  #formatProblem(name, sides) {
    const { longest_side, alpha } = this.formats[name];
    if (name === "layers" && !this.#subject.layered) return "This painter has no layers.";
    if (this.#subject.transparent && !alpha) return `${name.toUpperCase()} has no transparency.`;
    return Math.max(...sides) > longest_side && `${name.toUpperCase()} stops at ${longest_side} px a side.`;
  }

  #update() {
    const printed = this.sides.map((pixels) => ((pixels / this.dpi) * (MILLIMETRES_PER_INCH / 10)).toFixed(1)).join(" × ");
    $("#print-size").textContent = `Prints at ${printed} cm at ${this.dpi} dpi.`;
    for (const option of $("#export-format").options) option.disabled = Boolean(this.#formatProblem(option.value, this.sides));
    for (const option of $("#export-sheet").options) option.disabled = Boolean(option.value && this.#sizeProblem(this.#onSheet(option.value)));
    $("#export-format [value=layers]").hidden = !this.#subject.layered;
    const problem = this.#sizeProblem(this.sides) || this.#formatProblem($("#export-format").value, this.sides);
    this.#possible = !problem;
    this.#show(problem || "");
    this.#showCommand();
  }

  #order() {
    const { value, disabled } = $("#export-focus");
    const focus = value && !disabled ? value.split(",").map(Number) : null;
    return { job: this.#subject.job(), size: this.sides, format: $("#export-format").value, dpi: this.dpi, focus };
  }

  /** The box holds a command that can be copied, or nothing. */
  async #showCommand() {
    const asked = ++this.#commandsAsked;
    $("#copy-command").disabled = true;
    let [command, problem] = ["", ""];
    try {
      // The command reads the workspace's copy.
      if (this.#possible) command = await this.#subject.stored().then(() => callForJson("POST", "command", this.#order()));
    } catch ({ message }) {
      problem = capitalised(message);
    }
    if (asked !== this.#commandsAsked) return;
    $("#command").textContent = command;
    $("#no-command").textContent = problem;
    $("#copy-command").disabled = !command;
  }

  #start() {
    const [parts, subject, order] = [[], this.#subject, this.#order()];
    this.#socket = openSocket("export", {
      progress: ({ stage, done, total }) => {
        Object.assign($("#export-progress"), { max: total, value: done });
        $("#export-message").textContent = `${titled(stage)}…`;
      },
      part: (_, bytes) => parts.push(new Blob([bytes])),
      done: ({ name }) => {
        download(new Blob(parts), name);
        subject.exported(this.longSide, order.dpi); // only now, so that a size which was refused is never stored
        this.#stop(`Saved ${name}.`);
      },
      problem: ({ message }) => this.#stop(capitalised(message)),
    });
    this.#socket.onopen = () => this.#socket.send(pack(order, subject.payload()));
    this.#socket.onclose = () => this.#stop(OFFLINE);
    $("#export-progress").value = 0;
    this.#show("Starting…");
    $("#export-progress").focus(); // not Cancel, which a second Enter would press
  }

  #stop(message) {
    if (this.#socket) hangUp(this.#socket);
    this.#socket = null;
    this.#show(message);
    $("#start-export").focus();
  }

  /** Export keeps its place while it runs, so that Cancel never comes under the pointer. */
  #show(message) {
    $("#export-settings").disabled = this.running;
    $("#start-export").disabled = this.running || !this.#possible;
    $("#export-progress").hidden = $("#cancel-export").hidden = !this.running;
    $("#export-message").textContent = message;
  }
}

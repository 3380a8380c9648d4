import { OFFLINE, callForJson, hangUp, openSocket, pack } from "../api.js";
import { choices } from "./choices.js";
import { $, capitalised, element, titled } from "./dom.js";
import { download } from "./files.js";
import { toast } from "./toast.js";

const CENTIMETRES_PER_INCH = 2.54;

/**
 * Exports a subject: {width, height, longSide, dpi, layered, presets, exported(longSide, dpi), stored(), job(), payload()}.
 * The socket is the job, so closing it cancels the painting.
 */
export class ExportDialog {
  #subject;
  #socket;
  #layers;
  #showPreset;
  #commandsAsked = 0;

  constructor({ formats, dpi }) {
    this.usualDpi = dpi;
    $("#export-dpi").oninput = ({ target }) => {
      if (target.validity.valid) this.dpi = target.valueAsNumber;
      this.#showPrint();
    };
    $("#export-format").append(...formats.map((value) => element("option", { value }, value.toUpperCase())));
    $("#export-format").append((this.#layers = element("option", { value: "layers" }, "Layers")));
    $("#export-format").onchange = () => this.#showCommand();
    for (const side of ["width", "height"]) {
      const input = $(`#export-${side}`);
      input.oninput = () => input.validity.valid && this.#scale(input.valueAsNumber / this.#subject[side], input);
    }
    $("#export-form").onsubmit = (event) => {
      event.preventDefault();
      this.#start();
    };
    $("#cancel-export").onclick = () => this.#stop("Cancelled.");
    $("#export-dialog").onclose = () => this.#stop("");
    $("#copy-command").onclick = async () => {
      await navigator.clipboard.writeText($("#command").textContent);
      toast("Command copied.");
    };
  }

  open(subject) {
    if (!subject) return toast("There is nothing to export yet.");
    this.#subject = subject;
    $("#command").textContent = ""; // the last one was for another painter or picture
    $("#export-dpi").value = this.dpi = subject.dpi ?? this.usualDpi;
    this.#layers.hidden = this.#layers.disabled = !subject.layered;
    if (!subject.layered && this.#layers.selected) $("#export-format").selectedIndex = 0;
    const choose = (longSide) => this.#scale(longSide / Math.max(subject.width, subject.height));
    this.#showPreset = choices($("#export-presets"), subject.presets, choose);
    choose(subject.longSide);
    $("#export-dialog").showModal();
  }

  #scale(factor, typedIn) {
    this.sides = ["width", "height"].map((side) => {
      const [input, pixels] = [$(`#export-${side}`), Math.max(1, Math.round(this.#subject[side] * factor))];
      if (input !== typedIn) input.value = pixels;
      return pixels;
    });
    this.longSide = Math.max(...this.sides);
    this.#showPreset(this.longSide);
    this.#showPrint();
  }

  #showPrint() {
    const printed = this.sides.map((pixels) => ((pixels / this.dpi) * CENTIMETRES_PER_INCH).toFixed(1)).join(" × ");
    $("#print-size").textContent = `Prints at ${printed} cm at ${this.dpi} dpi.`;
    this.#showCommand();
  }

  #order() {
    return { job: this.#subject.job(), long_side: this.longSide, format: $("#export-format").value, dpi: this.dpi };
  }

  async #showCommand() {
    const asked = ++this.#commandsAsked;
    const text = await this.#subject
      .stored() // the command reads the workspace's copy
      .then(() => callForJson("POST", "command", this.#order()))
      .catch(({ message }) => capitalised(message));
    if (asked === this.#commandsAsked) $("#command").textContent = text;
  }

  #start() {
    const parts = [];
    this.#socket = openSocket("export", {
      progress: ({ stage, done, total }) => {
        Object.assign($("#export-progress"), { max: total, value: done });
        $("#export-message").textContent = `${titled(stage)}…`;
      },
      part: (_, bytes) => parts.push(new Blob([bytes])),
      done: ({ name }) => {
        download(new Blob(parts), name);
        this.#subject.exported(this.longSide, this.dpi); // only now, so that a size which was refused is never stored
        this.#stop(`Saved ${name}.`);
      },
      problem: ({ message }) => this.#stop(message),
    });
    this.#socket.onopen = () => this.#socket.send(pack(this.#order(), this.#subject.payload()));
    this.#socket.onclose = () => this.#stop(OFFLINE);
    $("#export-progress").value = 0;
    this.#show(true, "Starting…");
    $("#cancel-export").focus();
  }

  #stop(message) {
    if (this.#socket) hangUp(this.#socket);
    this.#socket = null;
    this.#show(false, message);
    $("#start-export").focus();
  }

  #show(running, message) {
    $("#export-settings").disabled = $("#start-export").hidden = running;
    $("#export-progress").hidden = $("#cancel-export").hidden = !running;
    $("#export-message").textContent = message;
  }
}

import { OFFLINE, callForJson, hangUp, openSocket, pack } from "../api.js";
import { choices } from "./choices.js";
import { $, element, titled } from "./dom.js";
import { download } from "./files.js";
import { toast } from "./toast.js";

const CENTIMETRES_PER_PIXEL = 2.54 / 300;

/**
 * Exports a subject: {width, height, longSide, layered, presets, setLongSide(pixels), job(), payload()}.
 * The socket is the job, so closing it cancels the painting.
 */
export class ExportDialog {
  #subject;
  #socket;
  #layers;
  #showPreset;
  #commandsAsked = 0;

  constructor(formats) {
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
    this.#layers.hidden = this.#layers.disabled = !subject.layered;
    if (!subject.layered && this.#layers.selected) $("#export-format").selectedIndex = 0;
    const choose = (longSide) => this.#scale(longSide / Math.max(subject.width, subject.height));
    this.#showPreset = choices($("#export-presets"), subject.presets, choose);
    choose(subject.longSide);
    $("#export-dialog").showModal();
  }

  #scale(factor, typedIn) {
    const sides = ["width", "height"].map((side) => {
      const [input, pixels] = [$(`#export-${side}`), Math.max(1, Math.round(this.#subject[side] * factor))];
      if (input !== typedIn) input.value = pixels;
      return pixels;
    });
    this.longSide = Math.max(...sides);
    this.#showPreset(this.longSide);
    const printed = sides.map((pixels) => (pixels * CENTIMETRES_PER_PIXEL).toFixed(1)).join(" × ");
    $("#print-size").textContent = `Prints at ${printed} cm at 300 dpi.`;
    this.#showCommand();
  }

  #order() {
    return { job: this.#subject.job(), long_side: this.longSide, format: $("#export-format").value };
  }

  async #showCommand() {
    const asked = ++this.#commandsAsked;
    const text = await callForJson("POST", "command", this.#order()).catch((error) => titled(error.message));
    if (asked === this.#commandsAsked) $("#command").textContent = text;
  }

  #start() {
    const parts = [];
    this.#subject.setLongSide(this.longSide);
    this.#socket = openSocket("export", {
      progress: ({ stage, done, total }) => {
        Object.assign($("#export-progress"), { max: total, value: done });
        $("#export-message").textContent = `${titled(stage)}…`;
      },
      part: (_, bytes) => parts.push(new Blob([bytes])),
      done: ({ name }) => {
        download(new Blob(parts), name);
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

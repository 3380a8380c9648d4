import { recall, remember } from "./address.js";
import { callForJson } from "./api.js";
import { InkMode } from "./ink/ink-mode.js";
import { LabelMode } from "./label/label-mode.js";
import { OilMode } from "./oil/oil-mode.js";
import { choices } from "./ui/choices.js";
import { $, $$, icon } from "./ui/dom.js";
import { ExportDialog } from "./ui/export-dialog.js";
import { onFile, startsWith } from "./ui/files.js";
import { bindShortcuts } from "./ui/shortcuts.js";
import { toast } from "./ui/toast.js";

// Actions just throw; this is where the user hears of it. Only bugs, which are no plain Error, also reach the console.
addEventListener("unhandledrejection", (event) => {
  toast(event.reason.message);
  if (event.reason.name === "Error") event.preventDefault();
});

for (const button of $$("[data-icon]")) button.prepend(icon(button.dataset.icon));
for (const button of $$("[data-close]")) button.onclick = () => button.closest("dialog").close();

function reveal(name) {
  for (const part of $$("[data-modes]")) part.hidden = !part.dataset.modes.split(" ").includes(name);
}

function startPainting(setup) {
  const modes = { ink: new InkMode(setup), oil: new OilMode(setup) };
  let current;
  const enter = (name) => {
    current = modes[name];
    showMode(name);
    remember("mode", name);
    reveal(name);
    return current.enter();
  };
  const showMode = choices($("#modes"), [{ value: "ink", name: "Ink" }, { value: "oil", name: "Oil" }], enter);
  const exportDialog = new ExportDialog(setup);
  $("#export").onclick = () => exportDialog.open(current.exportable());
  onFile(setup.max_upload_bytes, async (file) => {
    const isDocument = await startsWith(file, setup.document_signature);
    if (isDocument) await enter("ink");
    await current.open(file, isDocument);
  });
  return enter(recall("mode") === "oil" ? "oil" : "ink");
}

function startLabelling(setup) {
  reveal("label");
  return new LabelMode(setup).enter();
}

callForJson("GET", "setup").then((setup) => {
  const started = setup.paintings ? startLabelling(setup) : startPainting(setup);
  bindShortcuts();
  return started;
});

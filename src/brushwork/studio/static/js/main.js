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
for (const panel of $$("dialog.panel")) panel.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());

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
    for (const panel of $$("dialog.panel")) panel.close();
    return current.enter();
  };
  const showMode = choices($("#modes"), [{ value: "ink", name: "Ink" }, { value: "oil", name: "Oil" }], enter);
  const exportDialog = new ExportDialog(setup.export);
  let arriving; // Export waits for a file that is on its way, and so never offers the picture before it
  const showExport = async () => {
    await Promise.allSettled([arriving]);
    exportDialog.open(current.exportable());
  };
  const open = async (file) => {
    const isDocument = await startsWith(file, setup.document_signature);
    if (isDocument) await enter("ink");
    await current.open(file, isDocument);
  };
  $("#export").onclick = showExport;
  onFile(setup.max_upload_bytes, (file) => {
    if (exportDialog.running) throw new Error("an export is running; wait for it, or cancel it");
    arriving = open(file);
    if (exportDialog.close()) showExport();
    return arriving;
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

// Files in and out of the page.

import { $, element } from "./dom.js";
import { hideToast } from "./toast.js";

export const chooseFile = () => $("#file").click();

/** Calls `open(file)` for a file that is chosen with this input. Returns a function that does so for other files. */
export function opening(input, open) {
  const take = async ([file]) => {
    if (!file) return;
    hideToast(); // it may tell of the last file
    try {
      await open(file);
    } catch (error) {
      throw new Error(`Could not open “${file.name}”: ${error instanceof DOMException ? "it cannot be read" : error.message}`);
    }
  };
  input.onchange = () => {
    take([...input.files]);
    input.value = ""; // or the same file could not be chosen twice
  };
  return take;
}

/** Calls `open(file)` for a file that is chosen, dropped or pasted. */
export function onFile(maxBytes, open) {
  const veil = $("#drop-veil");
  const take = opening($("#file"), (file) => {
    if (file.size > maxBytes) throw new Error(`it is over the limit of ${Math.round(maxBytes / 2 ** 20)} MB`);
    return open(file);
  });
  addEventListener("paste", ({ clipboardData }) => take(clipboardData.files));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    veil.hidden = !event.dataTransfer.types.includes("Files");
  });
  addEventListener("dragleave", ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));
  addEventListener("drop", (event) => {
    event.preventDefault();
    veil.hidden = true;
    take(event.dataTransfer.files);
  });
}

export async function startsWith(file, signature) {
  const head = new Uint8Array(await file.slice(0, signature.length).arrayBuffer());
  return signature.every((byte, at) => byte === head[at]);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

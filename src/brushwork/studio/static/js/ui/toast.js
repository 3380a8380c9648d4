import { $, capitalised } from "./dom.js";

let timer;

export function toast(message) {
  const line = $("#toast");
  line.textContent = capitalised(message);
  line.hidePopover(); // showing it afresh puts it above an open dialog
  line.showPopover();
  clearTimeout(timer);
  timer = setTimeout(() => line.hidePopover(), 2500 + 50 * message.length);
}

import { $, capitalised } from "./dom.js";

let timer;

export const hideToast = () => $("#toast").hidePopover();

export function toast(message) {
  const line = $("#toast");
  line.textContent = capitalised(message);
  hideToast(); // showing it afresh puts it above an open dialog
  line.showPopover();
  clearTimeout(timer);
  timer = setTimeout(hideToast, 2500 + 50 * message.length);
}

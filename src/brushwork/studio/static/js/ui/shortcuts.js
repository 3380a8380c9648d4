// A control's `data-key` lists the keys that click it. Tooltips and the help sheet are made from the same list.

import { $, $$, element, titled } from "./dom.js";

const MODIFIER = /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl";
const TEXT_KEYS = ["mod+z", "mod+shift+z", "mod+y"];
const GESTURES = [
  ["Smaller or larger brush", "[ or ]"],
  ["Pick a component", "Alt+click"],
  ["Pan", "Space+drag"],
  ["Zoom", "Wheel or pinch"],
  ["Move the pen", "Arrows"],
  ["Pen down or up", "Enter"],
  ["Abandon a stroke, or start a new thing", "Esc"],
];

/** Whether a key press belongs to a text field or a dialog, and not to the desk. */
export const isTyping = ({ target }) => Boolean(target.closest?.("dialog[open], textarea, input:is([type=number], [type=text], :not([type]))"));

const nameOf = (control) => control.ariaLabel ?? control.textContent;
const available = () => $$("[data-key]").filter((control) => !control.closest("[hidden]"));

function spelled(control) {
  const [key] = control.dataset.key.split(" ");
  return key.replace("mod", MODIFIER).replaceAll(/[a-z]+/gi, titled).replace("Pageup", "Page Up").replace("Pagedown", "Page Down");
}

function pressed(event) {
  const key = event.key.toLowerCase();
  return event.ctrlKey || event.metaKey ? `mod+${event.shiftKey ? "shift+" : ""}${key}` : key;
}

function showHelp() {
  const rows = available().map((control) => [nameOf(control), spelled(control)]);
  $("#shortcuts").replaceChildren(
    ...[...rows, ...($("#desk").hidden ? [] : GESTURES)].map(([name, key]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, element("kbd", {}, key))),
    ),
  );
  $("#help-dialog").showModal();
}

/** A list that kept the focus would take the desk's keys. Only someone who steps through it by arrow stays in it. */
function releaseLists() {
  let stepping = false;
  addEventListener("keydown", ({ key }) => (stepping = key.startsWith("Arrow")), true);
  for (const type of ["keyup", "pointerdown"]) addEventListener(type, () => (stepping = false), true);
  addEventListener("change", ({ target }) => target.matches("select:not(dialog *)") && !stepping && target.blur());
}

export function bindShortcuts() {
  for (const control of $$("[data-key]")) control.title = `${control.title || nameOf(control)} (${spelled(control)})`;
  $("#help").onclick = showHelp;
  releaseLists();
  addEventListener("keydown", (event) => {
    if (event.altKey || event.target.closest?.("dialog[open]")) return;
    const key = pressed(event);
    if (isTyping(event) && (!key.startsWith("mod+") || TEXT_KEYS.includes(key))) return;
    const control = available().find(({ dataset }) => dataset.key.split(" ").includes(key));
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}

// Mouse, pen, fingers and keys, turned into strokes and changes of view.

import { isTyping } from "../ui/shortcuts.js";
import { clamp } from "./box.js";

const MIDDLE_BUTTON = 1;
const ERASER_END = 5;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function bindInput(editor) {
  const keys = { space: false };
  for (const pane of editor.viewport.panes) {
    bindPointers(editor, pane, keys);
    bindWheel(editor.viewport, pane);
  }
  bindKeyboardPen(editor, editor.viewport.panes[0]);
  addEventListener("keydown", (event) => {
    if (isTyping(event)) return;
    if (event.key === "Escape" && editor.drawing) editor.abandon();
    else if (event.key === "Escape") editor.startAfresh();
    if (event.key === "[" || event.key === "]") editor.resizeBy(event.key === "]" ? 1 : -1);
    keys.space ||= event.key === " ";
    if (event.key === " " && event.target.matches("body, .pane")) event.preventDefault(); // it would scroll the page
  });
  addEventListener("keyup", ({ key }) => (keys.space &&= key !== " "));
  addEventListener("blur", () => (keys.space = false));
}

function bindPointers(editor, pane, keys) {
  const { viewport } = editor;
  const held = new Map();
  let drawing = null;
  const pointOf = (event) => ({
    ...viewport.toCanvas(pane, event),
    pressure: event.pointerType === "pen" ? 0.15 + 0.85 * event.pressure : 1,
  });

  pane.onpointerdown = (event) => {
    if (![0, MIDDLE_BUTTON, ERASER_END].includes(event.button) || !editor.stack) return;
    if (drawing && drawing.pointerType !== "touch") return; // a palm beside the pen
    if (drawing) editor.abandon(); // that was a palm, or the first finger of a pinch
    drawing = null;
    if (event.pointerType !== "touch") held.clear();
    pane.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
    if (held.size > 1 || keys.space || event.button === MIDDLE_BUTTON || editor.tool === "pan") return;
    drawing = event;
    editor.begin(pointOf(event), event.button === ERASER_END ? "eraser" : event.altKey ? "picker" : editor.tool);
  };

  pane.onpointermove = (event) => {
    if (event.pointerType !== "touch") editor.showNib(pointOf(event));
    if (!held.has(event.pointerId)) return;
    if (drawing) {
      const samples = event.getCoalescedEvents?.() ?? [];
      return editor.extend((samples.length ? samples : [event]).map(pointOf));
    }
    const before = grip(held);
    const after = grip(held.set(event.pointerId, event));
    viewport.panBy(after.clientX - before.clientX, after.clientY - before.clientY);
    if (before.spread && after.spread) viewport.zoomBy(after.spread / before.spread, viewport.toCanvas(pane, after));
  };

  pane.onpointerup = pane.onpointercancel = ({ pointerId }) => {
    held.delete(pointerId);
    if (pointerId !== drawing?.pointerId) return;
    drawing = null;
    editor.finish();
  };
  pane.onpointerleave = () => editor.showNib(null);
  pane.oncontextmenu = (event) => held.size && event.preventDefault(); // a long press is a stroke
}

/** The middle of the pointers that hold the canvas, and how far apart they are. */
function grip(held) {
  const [a, b = a] = held.values();
  return {
    clientX: (a.clientX + b.clientX) / 2,
    clientY: (a.clientY + b.clientY) / 2,
    spread: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY),
  };
}

function bindWheel(viewport, pane) {
  const onWheel = (event) => {
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY)) return viewport.panBy(-(deltaX || deltaY), 0);
    // A trackpad's pinch comes as small turns of the wheel with Ctrl held.
    viewport.zoomBy(Math.exp(-clamp(deltaY * (ctrlKey ? 0.01 : 0.002), -0.3, 0.3)), viewport.toCanvas(pane, event));
  };
  pane.addEventListener("wheel", onWheel, { passive: false });
}

function bindKeyboardPen(editor, pane) {
  const { viewport } = editor;
  let pen = null;
  pane.onkeydown = (event) => {
    if (!editor.stack || !(event.key in ARROWS || event.key === "Enter")) return;
    event.preventDefault();
    const [dx, dy] = (ARROWS[event.key] ?? [0, 0]).map((direction) => direction * (event.shiftKey ? 2 : 12));
    if (editor.tool === "pan") return viewport.panBy(-4 * dx, -4 * dy);
    // A pen that the view has been moved away from starts again in its middle.
    const { x, y } = pen && (editor.drawing || viewport.shows(pen)) ? pen : viewport;
    pen = { x: clamp(x + dx / viewport.zoom, 0, viewport.width), y: clamp(y + dy / viewport.zoom, 0, viewport.height), pressure: 1 };
    viewport.reveal(pen);
    editor.showNib(pen);
    if (event.key !== "Enter") editor.extend([pen]);
    else if (editor.drawing) editor.finish();
    else editor.begin(pen, editor.tool);
  };
  pane.onblur = () => {
    if (pen) editor.finish();
    pen = null;
    editor.showNib(null);
  };
}

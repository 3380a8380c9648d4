export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** An element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  use.setAttribute("href", `icons.svg#${name}`);
  svg.append(use);
  return svg;
}

const NO_PICTURE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export const picture = (src = NO_PICTURE) => element("img", { className: "picture", alt: "", draggable: false, src });
export const caption = (text) => element("span", { className: "caption" }, text);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (name) => capitalised(name).replaceAll(/(?<=.)[-_]/g, " ");

/** Shows a blob, or nothing, in an image, and frees the one that was there. */
export function showBlob(image, blob) {
  URL.revokeObjectURL(image.src);
  image.src = blob ? URL.createObjectURL(blob) : NO_PICTURE;
}

/** `state` is "ready", "working" or "problem". */
export function showStatus(line, state, text) {
  if (line.textContent !== text) line.title = line.textContent = text;
  if (line.dataset.state !== state) line.dataset.state = state;
}

import { element } from "./dom.js";

/**
 * Fills `group` with radio buttons, one for each {value, name, content?, key?, title?}.
 * Returns a function that shows a value as the chosen one.
 */
export function choices(group, options, onChoose) {
  const inputs = options.map(({ value, name, key, title = name }) => {
    const input = element("input", { type: "radio", name: group.id, ariaLabel: name, title });
    if (key) input.dataset.key = key;
    input.onchange = () => onChoose(value);
    return input;
  });
  group.replaceChildren(
    ...options.map(({ name, content = [name] }, at) => element("label", { className: "choice" }, inputs[at], ...content)),
  );
  return (value) => inputs.forEach((input, at) => (input.checked = options[at].value === value));
}

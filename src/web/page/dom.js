// What every widget needs from the page.

/**
 * An element. Children that are strings stay text; attributes that are false or null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null) made.setAttribute(name, value === true ? "" : `${value}`);
  }
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string | number | boolean | null>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", class: "nim-button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * A message, or an error's, as nodes in which `backticks` become code.
 * @param {unknown} message
 */
export function prose(message) {
  const parts = (message instanceof Error ? message.message : `${message}`).split("`");
  return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/**
 * Hands the reader a file, as a download.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} html Escaped by the engine. */
export function htmlBlock(html) {
  const block = element("div");
  block.innerHTML = html;
  return block;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

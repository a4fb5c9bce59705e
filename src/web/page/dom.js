// What every widget needs from the page.

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * An element. Children that are strings stay text; attributes that are false or null are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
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

/** @param {string} label @param {() => void} action @param {Attributes} [attributes] */
export function button(label, action, attributes = {}) {
  const made = element("button", { type: "button", class: "nim-button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** The attributes of the button that stands out. */
export const PRIMARY = { class: "nim-button nim-primary" };

/** @param {(Node | string)[]} children */
export const row = (...children) => element("div", { class: "nim-row" }, ...children);

/** @param {string} className @param {string} summary @param {(Node | string)[]} children */
export const fold = (className, summary, ...children) =>
  element("details", { class: className }, element("summary", {}, summary), ...children);

/** @param {string[]} heads @param {(Node | string)[][]} rows A text gets a cell of its own. @param {Attributes} [attributes] */
export function table(heads, rows, attributes = {}) {
  const head = element("tr", {}, ...heads.map((text) => element("th", { scope: "col" }, text)));
  const lines = rows.map((cells) => element("tr", {}, ...cells.map((cell) => (cell instanceof Node ? cell : element("td", {}, cell)))));
  return element("table", attributes, element("thead", {}, head), element("tbody", {}, ...lines));
}

/** Opens every fold that hides it. @param {Element} node */
export function unfoldAround(node) {
  for (let outer = node.closest("details"); outer; outer = outer.parentElement?.closest("details") ?? null) outer.open = true;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/** A message, or an error's, as nodes in which `backticks` become code. @param {unknown} message */
export const prose = (message) => messageOf(message).split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** @param {unknown} message As for `prose`. @param {Attributes} [attributes] */
export const paragraph = (message, attributes = {}) => element("p", attributes, ...prose(message));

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

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

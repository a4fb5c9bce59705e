// Keeps a half-filled table in the browser. docs/formats.md gives the format.

import { storageKey } from "../page/site.js";
import { readStored, writeStored } from "../page/stored.js";

const FILL_VERSION = 1;
export const FOUND_MARKS = ["right", "shown"];

/**
 * Earlier releases kept a table of values for the tab only, by its place on the page.
 * @param {HTMLElement} widget
 * @param {string} key
 */
function takeOverFromTab(widget, key) {
  const number = [...document.querySelectorAll(".nim-fill:not([data-show=outcome])")].indexOf(widget) + 1;
  const oldKey = storageKey(`fill:${location.pathname}:${number}`);
  const kept = sessionStorage.getItem(oldKey);
  if (kept && !localStorage.getItem(key)) localStorage.setItem(key, kept);
  sessionStorage.removeItem(oldKey);
}

/**
 * Brings back the cells that were found, and from then on stores every change of a `data-mark`.
 * @param {HTMLElement} widget
 * @param {{node: HTMLElement, value: string, write: (text: string, mark: "right" | "shown") => void}[]} cells
 */
export function keepTable(widget, cells) {
  // Named by what it holds, so that it survives another table being added to the lesson.
  const name = `${widget.dataset.show ?? "grundy"}:${cells.at(-1)?.node.dataset.position}`;
  const key = `fill:${location.pathname}:${name}`;
  try {
    takeOverFromTab(widget, storageKey(key));
    const { version, marks } = readStored(key);
    // A later release's table is left as it is.
    if (version > FILL_VERSION) return;
    for (const cell of version === FILL_VERSION ? cells : []) {
      const mark = marks[cell.node.dataset.position ?? ""];
      if (FOUND_MARKS.includes(mark)) cell.write(cell.value, mark);
    }
  } catch {
    // The table starts empty.
  }
  new MutationObserver(() => {
    const marks = Object.fromEntries(cells.map(({ node: { dataset } }) => [dataset.position, dataset.mark]));
    writeStored(key, { version: FILL_VERSION, marks });
  }).observe(widget, { subtree: true, attributeFilter: ["data-mark"] });
}

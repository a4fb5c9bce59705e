// Small pieces that the desk's screens share.

import { button, element, messageOf, paragraph, prose, row } from "../page/dom.js";
import { fileButton } from "../page/forms.js";
import { say } from "../page/words.js";

/** @import { Extras, Progress } from "./engine/client.js" */
/** @import { Files } from "./engine/files.js" */

/** @typedef {ReturnType<typeof createStatus>} Status */

const MAX_GIVEN_MEGABYTES = 300;

/** @param {string} title @param {(Node | string)[]} children */
export const panel = (title, ...children) => element("section", { class: "nim-desk-panel" }, element("h3", {}, title), ...children);
/** @param {string} text */
export const note = (text) => paragraph(text, { class: "nim-desk-note" });

/** @param {string[]} notes */
export const noteList = (notes) =>
  notes.length ? element("ul", { class: "nim-desk-notes" }, ...notes.map((text) => element("li", {}, ...prose(text)))) : "";

/** @param {Record<string, string | number | boolean>} attributes */
export const numberInput = (attributes) => element("input", { class: "nim-field", type: "number", ...attributes });

/** @typedef {{path: string, file: File}} Given */

/** @param {string} label @param {(given: Given[]) => void} take @param {Record<string, string | boolean>} [attributes] */
export function filePicker(label, take, attributes = {}) {
  const given = (/** @type {File} */ file) => ({ path: file.webkitRelativePath || file.name, file });
  return element("span", {}, ...fileButton(label, (files) => take(files.map(given)), { "aria-label": label, ...attributes }));
}

/** @param {FileSystemEntry} entry @returns {Promise<Given[]>} */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return found;
    for (const inner of some) found.push(...(await filesBelow(inner)));
  }
}

/** @param {HTMLElement} node @param {(given: Given[]) => void} take */
export function acceptDrops(node, take) {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  node.addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), node.classList.add("nim-dropping")));
  node.addEventListener("dragleave", () => node.classList.remove("nim-dropping"));
  node.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    node.classList.remove("nim-dropping");
    const found = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? filesBelow(entry) : file ? [{ path: file.name, file }] : [];
    });
    take((await Promise.all(found)).flat());
  });
  return node;
}

/** @param {Given[]} given @returns {Promise<Files>} */
export async function readGiven(given) {
  if (given.reduce((sum, { file }) => sum + file.size, 0) > MAX_GIVEN_MEGABYTES * 1e6) {
    throw new Error(say("desk.too-large", { megabytes: MAX_GIVEN_MEGABYTES }));
  }
  /** @type {Files} */
  const files = new Map();
  for (const { path, file } of given) {
    // Two files of one name, from different folders, must both count.
    let name = path;
    for (let copy = 1; files.has(name); copy++) name = path.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    files.set(name, new Uint8Array(await file.arrayBuffer()));
  }
  return files;
}

/** The line that says what the desk is doing, or why it could not. */
export function createStatus() {
  const words = element("span", { role: "status" });
  const bar = element("progress", { hidden: true, "aria-label": say("desk.working") });
  const error = element("p", { class: "nim-desk-error", role: "alert" });
  /** @type {Set<AbortController>} */
  const running = new Set();
  const stop = button(say("desk.stop"), () => running.forEach((run) => run.abort(new Error(say("desk.stopped")))), { hidden: true });
  const node = element("div", { class: "nim-desk-status" }, row(words, bar, stop), error);

  /** @param {Progress} progress */
  function show({ doing, done, all }) {
    words.textContent = say(`desk.doing-${doing}`, { done, all });
    Object.assign(bar, { hidden: false, max: all, value: done });
    stop.hidden = false;
  }

  return {
    node,
    jobCount: () => running.size,
    clear: () => error.replaceChildren(),

    /**
     * Resolves to null if the work fails.
     * @template Result
     * @param {(extras: Extras) => Promise<Result>} work
     */
    async run(work) {
      const own = new AbortController();
      running.add(own);
      [words.textContent, node.ariaBusy] = [say("desk.working"), "true"];
      error.replaceChildren();
      try {
        return await work({ show, stop: own.signal });
      } catch (failure) {
        const message = messageOf(failure);
        error.replaceChildren(...prose(message[0].toUpperCase() + message.slice(1).replace(/(?<![.?!])$/, ".")));
        return null;
      } finally {
        running.delete(own);
        if (!running.size) [words.textContent, node.ariaBusy, bar.hidden, stop.hidden] = ["", "false", true, true];
      }
    },
  };
}

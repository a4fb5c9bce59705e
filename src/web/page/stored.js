// Small things that this course keeps in localStorage, as JSON, and can do without.

import { storageKey } from "./site.js";

/** Empty if nothing can be read. The caller must check what it holds. @param {string} what @returns {any} */
export function readStored(what) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(what)) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Whether the browser kept it. @param {string} what @param {object | null} value Null removes it. */
export function writeStored(what, value) {
  try {
    if (value) localStorage.setItem(storageKey(what), JSON.stringify(value));
    else localStorage.removeItem(storageKey(what));
    return true;
  } catch {
    return false;
  }
}

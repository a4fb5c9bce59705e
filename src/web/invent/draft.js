// Keeps what is typed in an `invent` form in localStorage.

import { readStored, writeStored } from "../page/stored.js";
import { INVENT_FIELDS } from "./form.js";
/** @import { Draft } from "../engine/types.js" */

const DRAFT_VERSION = 1;

/**
 * @param {number} number Which of the page's forms, from 1.
 * @param {Draft} usual
 */
export function createDraftStore(number, usual) {
  const key = `invent:${location.pathname.replace(/\.html$/, "")}:${number}`;

  /** @param {any} draft @returns {draft is Draft} */
  const isWhole = (draft) =>
    Object.entries(usual).every(([name, value]) => typeof draft?.[name] === typeof value) &&
    Object.hasOwn(INVENT_FIELDS, draft.kind);

  return {
    read() {
      const { version, draft } = readStored(key);
      return version === DRAFT_VERSION && isWhole(draft) ? draft : usual;
    },

    /** @param {Draft} draft @returns {boolean} Whether the browser kept it. */
    write: (draft) => writeStored(key, { version: DRAFT_VERSION, draft }),
  };
}

// The widgets' own wording, from the `key = text` lines of templates/web/.

import { templateSources } from "./site.js";

/** @type {Map<string, string> | undefined} */
let wordsByKey;

function readWords() {
  const { builtin, overrides } = templateSources();
  /** @type {Map<string, string>} */
  const words = new Map();
  for (const [file, text] of [...Object.entries(builtin), ...Object.entries(overrides)]) {
    const topic = /^web\/(.+)\.txt$/.exec(file)?.[1];
    if (!topic) continue;
    for (const [, key, value] of text.matchAll(/^\uFEFF?([\w-]+) *= *(.*)$/gm)) {
      words.set(`${topic}.${key}`, value.trim());
    }
  }
  return words;
}

/** Adds a file of wording that lessons do not carry. @param {string} file @param {string} text */
export function addWording(file, text) {
  if (NIM_ENGINE.templates[file] === text) return;
  NIM_ENGINE.templates[file] = text;
  wordsByKey = undefined;
}

/**
 * `say("board.turn", {name})` is the line `turn = …` of web/board.txt, with `{name}` filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const text = (wordsByKey ??= readWords()).get(key);
  if (text === undefined) throw new Error(`no wording for ${key}`);
  return text.replace(/\{(\w+)\}/g, (written, name) => `${values[name] ?? written}`);
}

/** "1, 2 or 3". @param {string[]} items @param {"and" | "or"} word */
export const listed = (items, word) => [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${say(`pieces.${word}`)} `);

/** @param {number} number */
export const withCommas = (number) => number.toLocaleString("en");

/** @param {string} number As a person typed it. */
export const withoutCommas = (number) => number.trim().replace(/,(?=\d{3}\b)/g, "");

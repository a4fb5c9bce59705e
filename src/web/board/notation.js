// Writing notation from the fields of a form. The engine judges it.

import { engine } from "../engine/client.js";
import { drawnQuestion } from "../engine/requests.js";
import { htmlBlock, randomSeed } from "../page/dom.js";
import { say, withoutCommas } from "../page/words.js";

export const LABELLED_KEYS = ["max", "step", "limit", "length", "corners", "set", "code", "map"];
export const NEEDED_KEYS = ["set", "code", "map"];
const ONE_NUMBER_KEYS = ["max", "step", "limit", "length"];

/** @param {string} key */
export const settingLabel = (key) => (LABELLED_KEYS.includes(key) ? say(`board.key-${key}`) : key);

/** @param {string} key @param {string} usual For a setting that may be left out. */
export const settingPlaceholder = (key, usual) => (NEEDED_KEYS.includes(key) ? "" : usual);

/** One word, however the value was spaced. @param {string} key @param {string} value */
export function settingWord(key, value) {
  const typed = ONE_NUMBER_KEYS.includes(key) ? withoutCommas(value) : value.trim();
  if (key === "map") return `map=${typed.replace(/\s*([:,/])\s*/g, "$1").replace(/\s+/g, "_")}`;
  return `${key}=${typed.replace(/[\s,]+/g, ",")}`;
}

/**
 * "1,600" is one number if the field held one before, or if spaces separate the others.
 * @param {string} typed
 * @param {string} before
 */
export function positionWords(typed, before) {
  const hasThousands = !typed.includes("=") && (/^\d+$/.test(before) || /\S\s+\S/.test(typed));
  return hasThousands ? withoutCommas(typed) : typed;
}

/** The game alone: its name, settings and ending. @param {string} notation */
export function withoutPosition(notation) {
  const isKept = (/** @type {string} */ word, /** @type {number} */ index) =>
    index === 0 || word.includes("=") || word === "misere";
  return notation
    .replace(/^sum /, "")
    .split(" + ")
    .map((game) => game.split(" ").filter(isKept).join(" "))
    .join(" + ");
}

/** A position of the same game, as a practice question would have it. @param {string} notation */
export async function dealtPosition(notation) {
  const request = drawnQuestion("move", withoutPosition(notation));
  const question = htmlBlock(await engine("another", { request, seed: randomSeed(), seen: [notation] }));
  return question.querySelector("[data-position]")?.getAttribute("data-position") ?? "";
}

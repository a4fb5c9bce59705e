// The engine's complaints about notation, reworded for a form that shows none.

import { messageOf } from "../page/dom.js";
import { say } from "../page/words.js";
/** @import { ListedGame } from "../engine/types.js" */

/** @param {string} notation */
const numbersIn = (notation) =>
  notation.split(" ").filter((word, index) => index > 0 && !word.includes("=") && word !== "misere").join(" ");

/**
 * @param {unknown} error
 * @param {ListedGame | undefined} listed
 * @param {(key?: string) => string} labelOf A setting's field, or without a key the position's.
 */
export function inFormWords(error, listed, labelOf) {
  const message = messageOf(error);
  // A sum is typed as notation.
  if (!listed || listed.traits.has_parts) return message;
  const { game } = listed;
  const [, key, value] = /^\S+ needs .*[` ](\w+)=([^`]+)`/.exec(message) ?? [];
  if (key) return say("board.fill-in", { field: labelOf(key), example: value });
  const example = /^the position is missing.* `(.+)`$/.exec(message)?.[1];
  if (example) return say("board.fill-in", { field: labelOf(), example: numbersIn(example) });
  const word = /^unknown word `(.*?)`;/.exec(message)?.[1];
  if (word) return say("board.not-a-number", { field: labelOf(), word });
  return message
    .replace(/`(\w+)=`/g, (_, name) => `“${labelOf(name)}”`)
    .replace(new RegExp(`\`(${game} [^\`]+)\``), (_, notation) => `\`${numbersIn(notation)}\``)
    .replace(new RegExp(`^${game}\\b`), say("board.this-game"))
    .replace(/^./, (first) => first.toUpperCase());
}

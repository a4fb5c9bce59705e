// Take-away as a count: the engine plays with coins, and its answers are put into totals.

import { engine } from "../engine/client.js";
import { element } from "../page/dom.js";
import { say } from "../page/words.js";
/** @import { Described, DescribedMove } from "../engine/types.js" */
/** @import { BoardOf } from "../pieces/drawing.js" */

/** With a larger limit, people add a number instead of saying each one. */
const MAX_SAID = 3;

/** @param {number} target @param {Described} position */
export function countAt(target, position) {
  // The engine has said that this game can be counted.
  const board = /** @type {BoardOf<"pile">} */ (position.board);
  if (board.coins > target) throw new Error(say("counting.other-game", { target }));
  const manner = board.limit <= MAX_SAID ? "say" : "add";
  return { target, total: target - board.coins, most: board.limit, round: board.limit + 1, manner };
}

/** @param {string} key @param {string} manner @param {number} count @param {number} total The one reached. */
export function sayMove(key, manner, count, total) {
  const numbers = Array.from({ length: count }, (_, index) => total - count + index + 1).join(", ");
  return say(`counting.${key}-${manner}`, { numbers, count, total });
}

/**
 * Stands in for `engine`, on a board that counts up to `target`.
 * @param {number} target
 * @returns {typeof engine}
 */
export function countingEngine(target) {
  /** @param {DescribedMove | null} move */
  function reword(move) {
    if (!move) return;
    const { manner, total } = countAt(target, move.to);
    move.words = sayMove("move", manner, move.numbers[0], total);
    move.to.words = say("counting.position", { total });
  }

  /** The hints and the maths, as paragraphs. @param {string} start @param {string[]} keys */
  async function advice(start, ...keys) {
    const { position } = await engine("game", { start, moves: [] });
    const count = countAt(target, position);
    const goal = position.misere ? target - 1 : target;
    const totals = Array.from({ length: goal }, (_, index) => index + 1).filter((total) => (goal - total) % count.round === 0);
    const values = { ...count, goal, totals: totals.join(", ") };
    return keys.map((key) => element("p", {}, say(`counting.${key}`, values)).outerHTML);
  }

  return async (name, request) => {
    const reply = /** @type {any} */ (await engine(name, request));
    const { position, moves } = /** @type {{position: string, moves: string[]}} */ (request);
    if (name === "game") {
      if (!reply.can_count_up) throw new Error(say("counting.other-game", { target }));
      const count = countAt(target, reply.position);
      const ending = reply.position.misere ? "misere" : "normal";
      const keys = [count.most === 1 ? "rules-one" : `rules-${count.manner}`, `${ending}-${count.manner}`];
      reply.rules = keys.map((key) => say(`counting.${key}`, count)).join(" ");
      reply.title = say("counting.title", count);
      reply.counts = moves.map(Number);
      reword(reply.last);
    } else if (name === "review") {
      for (const turn of reply) {
        turn.position.words = say("counting.position", countAt(target, turn.position));
        [turn.made, turn.better].forEach(reword);
      }
    } else if (name === "hints") {
      reply.winning.forEach(reword);
      reply.steps = await advice(position, "hint-round", "hint-back", "totals");
    } else if (name === "maths") {
      return { working: (await advice(position, "maths", "totals")).join(""), brief: "" };
    }
    return reply;
  };
}

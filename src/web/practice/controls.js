// Controls that practice and sheets share. Each only fills in an answer, and none says whether it is right.

import { createBoard } from "../board/board.js";
import { hasWon, replayCode } from "../board/match.js";
import { createGameStore } from "../board/store.js";
import { engine } from "../engine/client.js";
import { button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @param {Field} field @param {string} text */
export function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {string} label @param {Field} field @param {() => boolean} isChosen @param {(wasChosen: boolean) => string} answer */
export function toggle(label, field, isChosen, answer) {
  const made = button(label, () => fill(field, answer(isChosen())), { "aria-pressed": "false" });
  field.addEventListener("input", () => (made.ariaPressed = `${isChosen()}`));
  return made;
}

/** @param {Field} field @param {string[]} labels */
export function createTable(field, labels) {
  const letters = () => labels.map((_, index) => field.value.toUpperCase().replace(/[^PN?]/g, "")[index] ?? "?");
  /** @param {string} label @param {number} index */
  function cell(label, index) {
    const choose = (/** @type {string} */ letter) =>
      toggle(letter, field, () => letters()[index] === letter, (was) => {
        const all = letters().map((old, at) => (at !== index ? old : was ? "?" : letter));
        return all.every((one) => one === "?") ? "" : all.join(" ");
      });
    return element("div", { role: "group", "aria-label": label }, element("b", {}, label.replace(/(?<=\d) (?=\d)/g, ", ")), choose("P"), choose("N"));
  }
  return element("div", { class: "nim-sheet-table" }, ...labels.map(cell));
}

/** A game against the perfect computer, with no help. @param {HTMLElement} node @param {string} start @param {string} name @param {(code: string) => unknown} onWin */
export async function addGame(node, start, name, onWin) {
  Object.assign(node.dataset, { maths: "none", unaided: "" });
  const store = createGameStore(`${start}:to-win:${name}`, {});
  const board = createBoard(node, await engine("catalogue", {}), null, store.keep);
  const begin = (/** @type {"you" | "computer"} */ first) =>
    button(say(`sheet.first-${first}`), () => board.begin({ start, opponent: "perfect", first }).then(() => node.append(board.node), board.complain));
  node.addEventListener("nim-game-over", async () => {
    const match = board.current();
    if (match?.setup.opponent === "perfect" && hasWon(match)) onWin(await replayCode(match, name));
  });
  node.append(row(begin("you"), begin("computer")));
  if (await store.resume(board.begin)) node.append(board.node);
}

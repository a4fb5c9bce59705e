// The number track of a game that counts up. It takes the place of the pieces.

import { PRIMARY, button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { countAt, sayMove } from "./counting.js";
/** @import { Shown } from "../engine/types.js" */

/**
 * As on every board, a mouse clicks to move, while a finger chooses and the button confirms.
 * @param {number} target
 * @param {(move: string) => void} onMove
 */
export function createTrack(target, onMove) {
  const cells = Array.from({ length: target }, (_, index) => element("span", {}, `${index + 1}`));
  const style = `--columns: ${target <= 28 ? 7 : 10}`;
  const heading = element("b", { class: "nim-count-total" });
  const track = element("div", { class: "nim-count-track", style }, ...cells);
  const table = element(
    "div",
    { class: "nim-table", role: "application", tabindex: 0 },
    element("div", { "aria-hidden": "true" }, heading, track),
  );
  const note = element("p", { class: "nim-pieces-note", "aria-live": "polite" });
  const confirm = button("", commit, PRIMARY);
  const node = element("div", { class: "nim-pieces" }, table, note, row(confirm));
  let [total, reach, chosen, manner, pointer] = [0, 0, 0, "say", ""];

  /** @param {number} count How many numbers to say, or 0 for no choice. */
  function choose(count) {
    chosen = Math.max(0, Math.min(count, reach));
    cells.forEach((cell, at) => cell.toggleAttribute("data-chosen", total <= at && at < total + chosen));
    confirm.setAttribute("aria-disabled", `${!chosen}`);
    confirm.textContent = chosen ? sayMove("button", manner, chosen, total + chosen) : say("pieces.move");
    const guide = say(reach > 1 ? "counting.guide" : "counting.guide-one", { low: total + 1, high: total + reach });
    note.textContent = chosen ? say("counting.chosen", { total: total + chosen }) : reach ? guide : "";
  }

  function commit() {
    const count = chosen;
    choose(0);
    if (count) onMove(`${count}`);
  }

  table.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
  cells.forEach((cell, at) =>
    cell.addEventListener("click", () => {
      choose(at < total + reach ? at + 1 - total : 0);
      if (pointer === "mouse") commit();
    }),
  );
  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (["ArrowRight", "ArrowUp"].includes(event.key)) choose(chosen + 1);
    else if (["ArrowLeft", "ArrowDown"].includes(event.key)) choose(Math.max(1, chosen - 1));
    else if (["Enter", " "].includes(event.key)) commit();
    else return;
    event.preventDefault();
  });

  /** @param {Shown & {counts?: number[]}} shown @param {{enabled?: boolean}} [options] */
  async function show({ position, counts = [] }, { enabled = true } = {}) {
    const count = countAt(target, position);
    ({ total, manner } = count);
    reach = enabled ? Math.min(count.most, target - total) : 0;
    const sides = counts.flatMap((said, turn) => Array(said).fill(turn % 2 ? "second" : "first"));
    cells.forEach((cell, at) => {
      cell.dataset.state = at < total ? (sides.at(at - total) ?? "gone") : at < total + reach ? "near" : "far";
    });
    heading.textContent = say("counting.total", count);
    table.setAttribute("aria-label", say("pieces.table", { position: say("counting.position", count) }));
    node.dataset.enabled = `${enabled}`;
    choose(0);
  }

  /** @param {number[]} move */
  const suggest = ([count]) => choose(count);
  return { node, show, suggest, focus: () => table.focus({ preventScroll: true }) };
}

// The bent strip: rows that run to and fro.

import { element } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { glide, indexHolding, markEach, pieceElement, sayNumbers } from "../drawing.js";
import { moveIn } from "../moves.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @type {Kind<BoardOf<"strip">>} */
export const STRIP = {
  create: drawStrip,
  laneInput: ({ stem: [from], low }) => ({ name: sayNumbers("step", { from, to: low }), action: "move" }),
  describe: ([from, to]) => sayNumbers("chosen-strip", { from, to }),
  isListed: true,
};

/**
 * @param {BoardOf<"strip">} first
 * @returns {Drawing<BoardOf<"strip">>}
 */
function drawStrip({ length, corners }) {
  const bend = corners.find((corner) => corner >= 3 && corners.includes(corner + 1));
  const columns = Math.min(length, bend && bend <= 8 ? bend : length <= 20 ? 5 : 8);
  const squares = Array.from({ length }, (_, index) => {
    const [row, along] = [Math.floor(index / columns), index % columns];
    const isCorner = corners.includes(index + 1);
    const isTurn = along === columns - 1;
    const onward = index === length - 1 ? "" : isTurn ? "↓" : row % 2 ? "←" : "→";
    const square = element(
      "div",
      { class: "nim-square", "data-corner": isCorner, "data-turn": isTurn },
      element("span", { class: "nim-square-number" }, `${index + 1} ${onward}`),
      pieceElement(),
      isCorner ? element("span", { class: "nim-square-corner" }, say("pieces.corner")) : "",
    );
    square.style.gridArea = `${row + 1} / ${row % 2 ? columns - along : along + 1}`;
    return square;
  });
  const node = element("div", { class: "nim-strip", style: `--columns: ${columns}` }, ...squares);
  /** @type {number[][]} */
  let moves = [];
  /** @type {number[] | null} */
  let lifted = null;

  return {
    node,
    fits: (board) => board.length === length && `${board.corners}` === `${corners}`,
    draw({ coins }, legal) {
      moves = legal.map((run) => moveIn(run, run.low));
      squares.forEach((square, index) => {
        const state = moves.some(([from]) => from === index + 1) ? "near" : "far";
        square.dataset.state = coins.includes(index + 1) ? state : "empty";
      });
    },
    lift(move) {
      lifted = move;
      markEach(squares, "lifted", (index) => move?.[0] === index + 1);
      markEach(squares, "landing", (index) => move?.[1] === index + 1);
    },
    pointedAt({ target }) {
      const index = indexHolding(squares, target);
      if (lifted?.[1] === index + 1) return { moves: [lifted] };
      if (index < 0 || squares[index].dataset.state === "empty") return null;
      return { moves: moves.filter(([from]) => from === index + 1) };
    },
    animate: ([from, to]) =>
      glide(squares[from - 1].children[1], [squares[from - 1], squares[to - 1]], to - from > 1),
  };
}

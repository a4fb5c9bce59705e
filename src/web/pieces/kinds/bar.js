// Chomp's bar of chocolate, with the poison at its top left. A move is the row and the column of a
// square, which is eaten with all that are below it or to its right.

import { element } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { indexHolding, markEach, pieceElement, placeElements, sayNumbers, sweep, totalOf } from "../drawing.js";
import { allows } from "../moves.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"bar">} BarBoard */

const MAX_SIDE_DRAWN = 20;
/** A bar with a longer side has small squares, so it is drawn afresh once half of that is eaten. */
const MAX_SIDE_KEPT = 10;

/** @param {BarBoard} board */
const longerSide = ({ rows }) => Math.max(rows.length, rows[0]);

/** @param {number} row */
const rowName = (row) => sayNumbers("row", { row });

/** @type {Kind<BarBoard>} */
export const BAR = {
  create: drawBar,
  tallies: (board) =>
    longerSide(board) <= MAX_SIDE_DRAWN
      ? null
      : board.rows.map((count, index) => ({
          name: index ? rowName(index + 1) : say("pieces.poisoned-row"),
          count,
          stem: [index + 1],
          piece: index ? "chocolate" : "poison",
          isIn: ([row, column]) => index + 1 >= row && count >= column,
        })),
  laneInput: ({ stem: [row] }) => ({ name: rowName(row), action: "eat", amount: "column", risesRightward: true }),
  describe([row, column], { rows }) {
    const count = totalOf(rows.slice(row - 1).map((length) => Math.max(0, length - column + 1)));
    return sayNumbers(count === 1 ? "chosen-bar-square" : "chosen-bar", { row, column, count });
  },
};

/**
 * Eaten squares leave their wrapper, so that nothing shifts under a finger.
 * @param {BarBoard} first
 * @returns {Drawing<BarBoard>}
 */
function drawBar(first) {
  const [height, width, side] = [first.rows.length, first.rows[0], longerSide(first)];
  const squares = Array.from({ length: height * width }, (_, index) => ({
    row: Math.floor(index / width) + 1,
    column: (index % width) + 1,
  }));
  const places = [...placeElements(1, "poison"), ...placeElements(squares.length - 1, "chocolate")];
  /** @param {string} name @param {number} count */
  const axis = (name, count) => {
    const label = (/** @type {number} */ number) => (side <= 14 || number === 1 || number % 5 === 0 ? `${number}` : "");
    const labels = Array.from({ length: count }, (_, index) => element("i", {}, label(index + 1)));
    return element("div", { class: `nim-bar-${name}` }, ...labels);
  };
  const node = element(
    "div",
    { class: "nim-bar", style: `--columns: ${width}; --rows: ${height}` },
    axis("columns", width),
    axis("rows", height),
    element("div", { class: "nim-bar-squares" }, ...places),
    element("div", { class: "nim-bar-key" }, pieceElement("poison"), say("pieces.poison")),
  );
  let { rows } = first;

  /** @param {number} index */
  const isLeft = (index) => squares[index].column <= (rows[squares[index].row - 1] ?? 0);

  return {
    node,
    fits: (board) =>
      board.rows.length <= height && board.rows[0] <= width && (side <= MAX_SIDE_KEPT || longerSide(board) > side / 2),
    draw(board, legal) {
      rows = board.rows;
      squares.forEach(({ row, column }, index) => {
        const state = allows(legal, [row, column]) ? "near" : "far";
        places[index].dataset.state = isLeft(index) ? state : "empty";
      });
    },
    lift(move) {
      const [row, column] = move ?? [Infinity, Infinity];
      markEach(places, "lifted", (index) => isLeft(index) && squares[index].row >= row && squares[index].column >= column);
    },
    pointedAt({ target }) {
      const index = indexHolding(places, target);
      return index >= 0 && isLeft(index) ? { moves: [[squares[index].row, squares[index].column]] } : null;
    },
    animate: () => sweep(node, "translate(40%, 40%) scale(0.2)"),
  };
}

// Coins that slide toward square 1. A move is the square left, and the square reached.

import { element } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { glide, indexHolding, markEach, pieceElement, sayNumbers } from "../drawing.js";
import { moveIn, within } from "../moves.js";
/** @import { Run } from "../../engine/types.js" */
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"slide">} SlideBoard */

const MAX_SQUARES_DRAWN = 100;

/** @type {Kind<SlideBoard>} */
export const SLIDE = {
  create: drawSlide,
  tallies: ({ coins }) =>
    Math.max(...coins) <= MAX_SQUARES_DRAWN
      ? null
      : coins.map((count) => ({ name: say("pieces.coin-on"), count, stem: [count] })),
  laneInput: ({ stem: [from] }) => ({
    name: sayNumbers("lane-slide", { from }),
    action: "move",
    amount: "square",
    risesRightward: true,
    startsHigh: true,
  }),
  describe: ([from, to]) => sayNumbers("chosen-slide", { from, to }),
};

/** @param {SlideBoard} first @returns {Drawing<SlideBoard>} */
function drawSlide(first) {
  const length = Math.max(5, ...first.coins);
  const squares = Array.from({ length }, (_, index) => {
    const number = element("span", { class: "nim-square-number" }, `${index + 1}`);
    return element("div", { class: "nim-square" }, number, pieceElement());
  });
  const node = element("div", { class: "nim-strip nim-slide", style: `--columns: ${length <= 14 ? length : 10}` }, ...squares);
  /** @type {Run[]} */
  let runs = [];

  /** @param {number} square */
  const movesTo = (square) =>
    runs.filter((run) => within(run, square) === square).map((run) => moveIn(run, square));

  return {
    node,
    fits: ({ coins }) => Math.max(...coins) <= length,
    draw({ coins }, legal) {
      runs = legal;
      squares.forEach((square, index) => {
        const state = legal.some((run) => run.stem[0] === index + 1) ? "near" : "far";
        square.dataset.state = coins.includes(index + 1) ? state : "empty";
      });
      markEach(squares, "open", (index) => movesTo(index + 1).length > 0);
    },
    lift(move) {
      markEach(squares, "lifted", (index) => move?.[0] === index + 1);
      markEach(squares, "landing", (index) => move?.[1] === index + 1);
    },
    pointedAt({ target }) {
      const square = indexHolding(squares, target) + 1;
      const moves = movesTo(square);
      if (moves.length > 0) return { moves };
      return square && squares[square - 1].dataset.state !== "empty" ? { moves, stem: [square] } : null;
    },
    animate: ([from, to]) =>
      glide(squares[from - 1].children[1], [squares[from - 1], squares[to - 1]]),
  };
}

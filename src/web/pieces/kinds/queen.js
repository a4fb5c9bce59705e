// Two heaps, as the column and the row of a queen. A move is how far she goes left, and down.

import { element } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { glide, heapName, pieceElement, sayNumbers } from "../drawing.js";
import { moveIn } from "../moves.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"queen">} QueenBoard */

const MAX_HEAP_DRAWN = 60;
/** On a fine grid, a finger this near to a square that the queen can reach has hit it. */
const FINGER_PIXELS = 16;

/** @param {number[]} move */
const queenWay = ([left, down]) => (left && down ? "both" : left ? "left" : "down");

/** @type {Kind<QueenBoard>} */
export const QUEEN = {
  create: drawQueen,
  tallies: ({ heaps }) =>
    Math.max(...heaps) <= MAX_HEAP_DRAWN
      ? null
      : heaps.map((count, index) => ({
          name: heapName(index + 1),
          count,
          stem: index ? [0] : [],
          isIn: (move) => move[index] > 0,
        })),
  laneInput: (run) => ({
    name: say(`pieces.lane-${queenWay(moveIn(run, 1))}`),
    action: "take",
    amount: "how-many",
  }),
  describe: (move, { heaps }) =>
    sayNumbers(`chosen-${queenWay(move)}`, {
      count: Math.max(...move),
      one: heaps[0] - move[0],
      other: heaps[1] - move[1],
    }),
};

/** @param {QueenBoard} first @returns {Drawing<QueenBoard>} */
function drawQueen(first) {
  const [across, up] = first.heaps.map((heap) => Math.max(heap, 4) + 1);
  const side = Math.max(across, up);
  const queen = pieceElement("queen");
  const node = element("div", { class: "nim-grid", style: `--columns: ${across}; --rows: ${up}` });
  const axis = (/** @type {number} */ number) =>
    element("i", {}, side <= 16 || number % 5 === 0 ? `${number}` : "");
  const cells = Array.from({ length: across * up }, (_, index) => {
    const isDark = ((index % across) + Math.floor(index / across)) % 2 === 0;
    return element("span", { class: "nim-cell", "data-dark": isDark, "data-home": index === 0 });
  });
  for (let row = up - 1; row >= 0; row--) {
    node.append(axis(row), ...cells.slice(row * across, (row + 1) * across));
  }
  node.append(element("i"), ...Array.from({ length: across }, (_, column) => axis(column)));
  let { heaps } = first;
  /** @type {number[][]} */
  let moves = [];

  /** @param {number[]} move */
  const cellAfter = ([left, down]) => cells[(heaps[1] - down) * across + heaps[0] - left];

  return {
    node,
    fits: ({ heaps: [column, row] }) =>
      column < across && row < up && (side <= 16 || Math.max(column, row) > side / 2),
    draw(board, legal) {
      heaps = board.heaps;
      moves = legal.flatMap((run) =>
        Array.from({ length: run.high - run.low + 1 }, (_, step) => moveIn(run, run.low + step)),
      );
      cells.forEach((cell) => delete cell.dataset.state);
      moves.forEach((move) => (cellAfter(move).dataset.state = "near"));
      cellAfter([0, 0]).append(queen);
    },
    lift(move) {
      node.querySelector(".nim-landing")?.classList.remove("nim-landing");
      if (move) cellAfter(move).classList.add("nim-landing");
    },
    pointedAt({ target, x, y, isMouse }) {
      const hit = moves.find((move) => cellAfter(move) === target);
      if (hit || isMouse) return hit ? { moves: [hit] } : null;
      const distances = moves.map((move) => {
        const box = cellAfter(move).getBoundingClientRect();
        return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
      });
      const least = Math.min(...distances);
      return least <= FINGER_PIXELS ? { moves: [moves[distances.indexOf(least)]] } : null;
    },
    animate: (move) => glide(queen, [cellAfter([0, 0]), cellAfter(move)]),
  };
}

// Coins in heaps or in one pile. They are taken from the end of a heap.

import { element } from "../../page/dom.js";
import { say, withCommas } from "../../page/words.js";
import { heapLabel, heapName, indexHolding, markEach, placeElements, sayNumbers, sweep, totalOf } from "../drawing.js";
import { beginsWith, within } from "../moves.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"heaps" | "pile">} CoinBoard */

/** With more than this on the table, heaps are shown by number. */
const MAX_COINS_DRAWN = 1600;

/** @param {CoinBoard} board */
const heapSizes = (board) => (board.kind === "heaps" ? board.heaps : [board.coins]);

/** @param {CoinBoard} board @param {number} index */
const heapStem = (board, index) => (board.kind === "heaps" ? [index + 1] : []);

/** @type {Kind<CoinBoard>} */
export const COINS = {
  create: drawCoins,
  tallies(board) {
    if (totalOf(heapSizes(board)) <= MAX_COINS_DRAWN) return null;
    return heapSizes(board).map((count, index) => {
      const name = board.kind === "pile" ? say("pieces.pile") : heapName(index + 1);
      return { name, count, stem: heapStem(board, index) };
    });
  },
  laneInput: ({ stem: [heap] }) => ({
    name: heap ? heapName(heap) : say("pieces.pile"),
    action: "take",
    amount: "how-many",
  }),
  describe(move, board) {
    const [heap, count] = [1, ...move].slice(-2);
    const left = heapSizes(board)[heap - 1] - count;
    return sayNumbers(`chosen-${board.kind}`, { heap, count, left });
  },
};

/** Rows of fives and tens are easy to count. @param {CoinBoard} board */
function coinsPerRow(board) {
  const largest = Math.max(1, ...heapSizes(board));
  if (board.kind === "heaps") return largest <= 10 ? Math.max(largest, 5) : largest <= 40 ? 10 : 20;
  return largest <= 15 ? 5 : largest <= 100 ? 10 : largest <= 400 ? 20 : 40;
}

/**
 * Taken coins leave their places empty, so that nothing shifts under a finger.
 * @param {CoinBoard} first
 * @returns {Drawing<CoinBoard>}
 */
function drawCoins(first) {
  let sizes = heapSizes(first);
  const room = totalOf(sizes);
  const isPile = first.kind === "pile";
  const heaps = sizes.map((size, index) => {
    const places = placeElements(size);
    const count = new Text();
    const row = element(
      "div",
      { class: "nim-heap" },
      heapLabel(isPile ? "" : heapName(index + 1), count),
      element("div", { class: "nim-places" }, ...places),
    );
    return { row, places, count };
  });
  const rows = heaps.map(({ row }) => row);
  const node = element("div", { class: isPile ? "nim-pile" : "nim-heaps", style: `--columns: ${coinsPerRow(first)}` }, ...rows);

  /** @param {number[] | null} move @param {number} index */
  const takenFrom = (move, index) =>
    move && beginsWith(move, heapStem(first, index)) ? move[move.length - 1] : 0;

  return {
    node,
    fits(board) {
      const next = heapSizes(board);
      const couldBeLarger = room > 40 && totalOf(next) <= room / 4;
      if (couldBeLarger || next.length !== heaps.length) return false;
      return next.every((size, index) => size <= heaps[index].places.length);
    },
    draw(board, legal) {
      sizes = heapSizes(board);
      heaps.forEach(({ places, count }, index) => {
        const size = sizes[index];
        const runs = legal.filter((run) => beginsWith(run.stem, heapStem(first, index)));
        const coins = sayNumbers(size === 1 ? "coin" : "coins", { count: size });
        count.data = isPile ? coins : withCommas(size);
        places.forEach((place, at) => {
          const isNear = runs.some((run) => within(run, size - at) === size - at);
          place.dataset.state = at >= size ? "empty" : isNear ? "near" : "far";
        });
      });
    },
    lift(move) {
      markEach(rows, "chosen", (index) => takenFrom(move, index) > 0);
      heaps.forEach(({ places }, index) => {
        const kept = sizes[index] - takenFrom(move, index);
        markEach(places, "lifted", (at) => kept <= at && at < sizes[index]);
      });
    },
    pointedAt({ target }) {
      const index = indexHolding(rows, target);
      const at = index < 0 ? -1 : indexHolding(heaps[index].places, target);
      if (at < 0 || at >= sizes[index]) return null;
      const stem = heapStem(first, index);
      return { stem, moves: [[...stem, sizes[index] - at]] };
    },
    animate: () => sweep(node),
  };
}

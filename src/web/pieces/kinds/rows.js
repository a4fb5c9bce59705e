// Rows of pins, and heaps of coins, that can split. A move is `row take part`: `part` pins stay to
// the left of those that fall, or `part` coins are split off.

import { element } from "../../page/dom.js";
import { listed, say, withCommas } from "../../page/words.js";
import { heapLabel, heapName, indexHolding, markEach, placeElements, sayNumbers, sweep, totalOf } from "../drawing.js";
import { allows, moveIn, within } from "../moves.js";
/** @import { Run } from "../../engine/types.js" */
/** @import { BoardOf, Drawing, Kind, Pointing } from "../drawing.js" */

/** @typedef {BoardOf<"rows">} RowBoard */

const MAX_IN_ROWS_DRAWN = 300;

/** @param {RowBoard} board @param {number} row */
const rowName = ({ piece }, row) => (piece === "pin" ? say("pieces.row", { row }) : heapName(row));

/** @type {Kind<RowBoard>} */
export const ROWS = {
  create: drawRows,
  topic: ({ piece }) => `${piece}-rows`,
  tallies: (board) =>
    totalOf(board.rows) <= MAX_IN_ROWS_DRAWN
      ? null
      : board.rows.map((count, at) => ({ name: rowName(board, at + 1), count, stem: [at + 1], piece: board.piece })),
  laneInput({ stem: [row, take] }, board) {
    const name = (/** @type {string} */ key) =>
      say(`pieces.lane-${key}`, { row: rowName(board, row), count: take });
    if (take === undefined) return { name: name("take"), action: "take", amount: "how-many" };
    const risesRightward = true;
    if (take === 0) return { name: name("split"), action: "split", amount: "piece", risesRightward };
    const pins = name(take === 1 ? "pin" : "pins");
    return { name: pins, action: "knock", amount: "first-pin", offset: 1, risesRightward };
  },
  describe([row, take, part], board) {
    const rest = board.rows[row - 1] - take - part;
    if (take === 0) return sayNumbers(`chosen-split-${board.piece}`, { row, part, rest });
    if (board.piece === "coin") return sayNumbers("chosen-heaps", { heap: row, count: take, left: rest });
    const left = listed([part, rest].filter(Boolean).map(withCommas), "and");
    return say(`pieces.chosen-${take === 1 ? "pin" : take === 2 ? "pair" : "pins"}`, {
      row,
      first: withCommas(part + 1),
      last: withCommas(part + take),
      left: left || say("pieces.none"),
    });
  },
};

/**
 * The moves around a point of a row of pins. A mouse can point between two pins.
 * @param {Run[]} runs The row's.
 * @param {number} along In pins, from the left end.
 * @param {boolean} isMouse
 */
function pinMovesAt(runs, along, isMouse) {
  const aim = isMouse ? Math.round(2 * along) / 2 : Math.floor(along) + 0.5;
  const distance = (/** @type {number[]} */ [, take, part]) => Math.abs(part + take / 2 - aim);
  const near = runs
    .map((run) => moveIn(run, within(run, Math.round(along - run.stem[1] / 2))))
    .filter((move) => distance(move) <= Math.max(move[1], 1) / 2)
    .sort((one, other) => distance(one) - distance(other));
  return isMouse ? near.filter((move) => distance(move) === distance(near[0])) : near;
}

/** @param {RowBoard} first @returns {Drawing<RowBoard>} */
function drawRows(first) {
  const isPins = first.piece === "pin";
  const longest = Math.max(1, ...first.rows);
  const node = element("div", { class: "nim-rows", style: `--columns: ${longest}` });
  /** @type {HTMLElement[][]} */
  let rows = [];
  /** @type {Run[]} */
  let runs = [];
  /** A split of coins can be made from either end, and is shown where it was pointed at. */
  let cut = { row: 0, at: 0 };
  /** The first and last pins that a finger tapped, which may be fewer than it chose. */
  let tapped = { row: 0, from: 0, to: 0 };

  /** The move that reaches from the earlier taps to this one, if it is legal. @param {number} row @param {number} pin @param {Pointing} pointing */
  function reachTo(row, pin, { chosen }) {
    const [from, to] = [Math.min(tapped.from, pin), Math.max(tapped.to, pin)];
    const move = [row, to - from + 1, from];
    const isFurther = chosen?.[0] === row && tapped.row === row && (pin < tapped.from || pin > tapped.to);
    const reaches = isFurther && allows(runs, move);
    tapped = reaches ? { row, from, to } : { row, from: pin, to: pin };
    return reaches ? move : null;
  }

  /** @param {number} row @param {number} along @param {boolean} isMouse */
  function coinMovesAt(row, along, isMouse) {
    const size = rows[row - 1].length;
    const take = [row, size - Math.floor(along), 0];
    const at = Math.max(1, Math.min(size - 1, Math.round(along)));
    const splits = [at, size - at].map((part) => [row, 0, part]);
    cut = { row, at };
    if (!isMouse) return [take, ...splits];
    return Math.abs(along - at) > 0.22 && allows(runs, take) ? [take] : splits;
  }

  return {
    node,
    fits: (board) => board.piece === first.piece && Math.max(...board.rows) <= longest,
    draw(board, legal) {
      runs = legal;
      cut = { row: 0, at: 0 };
      rows = board.rows.map((size) => placeElements(size, board.piece));
      const groups = rows.map((places, index) => {
        const state = legal.some((run) => run.stem[0] === index + 1) ? "near" : "far";
        places.forEach((place) => (place.dataset.state = state));
        const label = heapLabel(rowName(board, index + 1), `${places.length}`);
        return element("div", { class: "nim-heap" }, element("div", {}, ...places), label);
      });
      node.replaceChildren(...groups);
    },
    lift(move) {
      const [row, take, part] = move ?? [];
      markEach([...node.children], "chosen", (index) => index + 1 === row);
      rows.forEach((places, index) => {
        const isHere = index + 1 === row;
        const from = isPins ? part : places.length - take;
        const gap = cut.row === row && cut.at === places.length - part ? cut.at : part;
        markEach(places, "lifted", (at) => isHere && from <= at && at < from + take);
        markEach(places, "cut", (at) => isHere && take === 0 && at === gap);
      });
    },
    pointedAt(pointing) {
      const row = indexHolding([...node.children], pointing.target) + 1;
      const at = row ? indexHolding(rows[row - 1], pointing.target) : -1;
      if (at < 0) return null;
      const box = rows[row - 1][at].getBoundingClientRect();
      const along = at + Math.max(0, Math.min(0.99, (pointing.x - box.x) / box.width));
      const own = runs.filter((run) => run.stem[0] === row);
      const reach = isPins && !pointing.isMouse && reachTo(row, at, pointing);
      if (isPins) return { moves: reach ? [reach] : pinMovesAt(own, along, pointing.isMouse) };
      return { stem: [row], moves: coinMovesAt(row, along, pointing.isMouse) };
    },
    animate([, take]) {
      if (take > 0) return sweep(node, isPins ? "translate(60%, 10%) rotate(90deg)" : undefined);
      const parting = [...node.querySelectorAll(".nim-cut > *, .nim-cut ~ * > *")];
      return parting.map((piece) => piece.animate({ transform: "translateX(40%)" }, 400));
    },
  };
}

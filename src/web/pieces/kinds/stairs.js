// Coins on stairs that rise to the right. A move is the stair, and how many go down from it.

import { element } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { heapLabel, indexHolding, markEach, placeElements, sayNumbers, sweep } from "../drawing.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"stairs">} StairBoard */

const MAX_STAIRS_DRAWN = 10;
const MAX_DRAWN_ON_A_STAIR = 50;

/** @param {number} stair */
const stairName = (stair) => say("pieces.stair", { stair });

/** @type {Kind<StairBoard>} */
export const STAIRS = {
  create: drawStairs,
  tallies: ({ stairs }) =>
    stairs.length <= MAX_STAIRS_DRAWN && Math.max(...stairs) <= MAX_DRAWN_ON_A_STAIR
      ? null
      : stairs.map((count, index) => ({ name: stairName(index + 1), count, stem: [index + 1] })),
  laneInput: ({ stem }) => ({ name: stairName(stem[0]), action: "move", amount: "how-many-down" }),
  describe: ([stair, count]) =>
    sayNumbers(stair > 1 ? "chosen-stairs" : "chosen-off", { stair, count, below: stair - 1 }),
  isUpright: true,
};

/** @param {StairBoard} first @returns {Drawing<StairBoard>} */
function drawStairs(first) {
  const node = element("div", { class: "nim-stairs", style: `--stairs: ${first.stairs.length}` });
  /** @type {HTMLElement[][]} */
  let stacks = [];

  return {
    node,
    fits: ({ stairs }) => stairs.length === first.stairs.length,
    draw({ stairs }) {
      stacks = stairs.map((count) => placeElements(count));
      const steps = stacks.map((places, index) => {
        places.forEach((place) => (place.dataset.state = "near"));
        const label = heapLabel(stairName(index + 1), `${places.length}`);
        const columns = places.length <= 4 ? 1 : Math.max(2, Math.ceil(Math.sqrt(places.length / 2)));
        return element("div", { class: "nim-heap", style: `--columns: ${columns}; --stair: ${index}` }, element("div", {}, ...places), label);
      });
      node.replaceChildren(...steps);
    },
    lift(move) {
      const [stair, count] = move ?? [];
      markEach([...node.children], "chosen", (index) => index + 1 === stair);
      stacks.forEach((places, index) => {
        markEach(places, "lifted", (at) => index + 1 === stair && at >= places.length - count);
      });
    },
    pointedAt({ target }) {
      const stair = indexHolding([...node.children], target) + 1;
      const at = stair ? indexHolding(stacks[stair - 1], target) : -1;
      return at < 0 ? null : { moves: [[stair, stacks[stair - 1].length - at]] };
    },
    animate: () => sweep(node, `translate(${-node.children[0].clientWidth}px, 20px)`),
  };
}

// Named positions with arrows, running down the table. A move is the number of the position reached.

import { element, svgElement } from "../../page/dom.js";
import { say } from "../../page/words.js";
import { indexHolding, markEach } from "../drawing.js";
import { allows } from "../moves.js";
/** @import { BoardOf, Drawing, Kind } from "../drawing.js" */

/** @typedef {BoardOf<"graph">} GraphBoard */

/** Room for the ring around a position. */
const MARGIN = 4;

/** @param {GraphBoard} board @param {number} number */
const spotName = ({ spots }, number) => spots.find((spot) => spot.number === number)?.name ?? "";

/** @type {Kind<GraphBoard>} */
export const GRAPH = {
  create: drawGraph,
  laneInput: ({ low }, board) => ({ name: spotName(board, low), action: "move" }),
  describe: ([to], board) => say("pieces.chosen-graph", { from: board.name, to: spotName(board, to) }),
  isListed: true,
};

/** @param {GraphBoard} first @returns {Drawing<GraphBoard>} */
function drawGraph({ spots, is_whole, drawing, at }) {
  const labels = spots.map(({ name }) => element("span", { class: "nim-spot" }, name));
  const sheet = element("div", {}, ...labels);
  const node = element("div", { class: "nim-graph", "data-whole": is_whole, tabindex: -1 }, sheet);
  const links = drawing?.arrows ?? [];
  const paths = links.map(({ line, head }) => svgElement("path", { d: line + head }));
  if (drawing) {
    sheet.prepend(svgElement("svg", { viewBox: `0 ${-MARGIN} ${drawing.width} ${drawing.height + 2 * MARGIN}` }, ...paths));
    // The styles choose a unit that fits the width.
    sheet.style.cssText = `--width:${drawing.width};--height:${drawing.height + 2 * MARGIN}`;
    drawing.places.forEach(({ left, top, width }, index) => {
      labels[index].style.cssText = `--x:${left};--y:${top + MARGIN};--wide:${width}`;
    });
  } else labels[0].after(element("i", {}, spots.length > 1 ? "↓" : ""));

  /** @param {number} number */
  const labelOf = (number) => labels[spots.findIndex((spot) => spot.number === number)];

  return {
    node,
    fits: (board) => JSON.stringify(board.spots) === JSON.stringify(spots),
    draw(board, legal) {
      at = board.at;
      spots.forEach(({ number }, index) => {
        const state = allows(legal, [number]) ? "near" : "far";
        labels[index].dataset.state = number === at ? "here" : state;
      });
      markEach(paths, "open", (index) => links[index].from === at);
    },
    lift(move) {
      markEach(labels, "landing", (index) => spots[index].number === move?.[0]);
      markEach(paths, "followed", (index) => links[index].from === at && links[index].to === move?.[0]);
    },
    pointedAt({ target }) {
      const spot = spots[indexHolding(labels, target)];
      return spot ? { moves: [[spot.number]] } : null;
    },
    animate: ([to]) => [labelOf(to).animate({ backgroundColor: "#f0c64f" }, 450)],
  };
}

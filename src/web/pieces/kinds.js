// The kinds of board. A new one is a file in kinds/, a row here, and its lines in templates/web.
// Until it has a row, it plays on the plain board.

import { BAR } from "./kinds/bar.js";
import { COINS } from "./kinds/coins.js";
import { GRAPH } from "./kinds/graph.js";
import { QUEEN } from "./kinds/queen.js";
import { ROWS } from "./kinds/rows.js";
import { SLIDE } from "./kinds/slide.js";
import { STAIRS } from "./kinds/stairs.js";
import { STRIP } from "./kinds/strip.js";
import { PLAIN } from "./plain.js";
/** @import { Board } from "../engine/types.js" */
/** @import { Kind } from "./drawing.js" */

/** @type {Record<string, Kind<any>>} */
const KINDS = {
  heaps: COINS,
  pile: { ...COINS, hasOneLane: true },
  strip: STRIP,
  rows: ROWS,
  queen: QUEEN,
  stairs: STAIRS,
  slide: SLIDE,
  graph: GRAPH,
  bar: BAR,
  // Each of its parts is drawn by its own kind, so it has only its wording.
  sum: { ...PLAIN, topic: undefined },
};

/** @param {Board} board @returns {Kind<any>} */
export const kindOf = ({ kind }) => (Object.hasOwn(KINDS, kind) ? KINDS[kind] : PLAIN);

/** @param {Board} board */
export const topicOf = (board) => kindOf(board).topic?.(board) || board.kind;

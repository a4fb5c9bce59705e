// The drawings on the table: one, or one for each game of a sum.

import { element } from "../page/dom.js";
import { say } from "../page/words.js";
import { drawByNumber } from "./by-number.js";
import { kindOf } from "./kinds.js";
import { beginsWith, lanesOf } from "./moves.js";
/** @import { Board, Shown } from "../engine/types.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Lane } from "./moves.js" */

/**
 * @typedef {object} Part One game on the table.
 * @property {Board} board
 * @property {Drawing<any>} drawing
 * @property {number[]} lead What its moves begin with: in a sum, the game's number.
 * @property {Lane[]} lanes
 */

/**
 * @param {HTMLElement} table
 * @param {Shown} shown
 * @param {Part[]} earlier The parts whose drawings may be kept.
 * @returns {Part[]}
 */
export function layTable(table, { position, legal }, earlier) {
  const isSum = "parts" in position.board;
  const boards = "parts" in position.board ? position.board.parts : [position.board];
  const parts = boards.map((board, index) => {
    const kind = kindOf(board);
    const lead = isSum ? [index + 1] : [];
    const runs = legal
      .filter((run) => beginsWith(run.stem, lead))
      .map((run) => ({ ...run, stem: run.stem.slice(lead.length) }));
    const isByNumber = Boolean(kind.tallies?.(board));
    const kept = earlier[index]?.board.kind === board.kind ? earlier[index].drawing : null;
    const fits = kept && "byNumber" in kept.node.dataset === isByNumber && kept.fits(board);
    const drawing = fits ? kept : isByNumber ? drawByNumber() : kind.create(board);
    drawing.draw(board, runs, position.words);
    return { board, drawing, lead, lanes: lanesOf(runs, index, kind.isListed) };
  });
  const isKept = parts.every(({ drawing }, index) => drawing === earlier[index]?.drawing);
  if (!isKept || parts.length !== earlier.length) {
    const framed = parts.map(({ drawing, lead: [game] }) => {
      const label = game ? element("b", {}, say("pieces.game", { game })) : "";
      return element("div", { class: "nim-part" }, label, drawing.node);
    });
    table.replaceChildren(element("div", { "aria-hidden": "true", "data-sum": isSum }, ...framed));
  }
  return parts;
}

/** Scrolls the table, and never the page, to a graph's token. @param {HTMLElement} table */
export function followToken(table) {
  const token = table.querySelector("[data-state=here]");
  const sheet = token?.closest(".nim-graph");
  if (!token || !sheet) return;
  const [own, frame] = [token, table].map((one) => one.getBoundingClientRect());
  sheet.scrollLeft += own.x + own.width / 2 - frame.x - frame.width / 2;
  table.scrollTop += own.y - frame.y - 24;
}

// What a kind of board must say about itself, and the parts that drawings share.

import { element } from "../page/dom.js";
import { say, withCommas } from "../page/words.js";
import { enlargementOf } from "./fit.js";
/** @import { Board, Run } from "../engine/types.js" */

/**
 * @typedef {object} Pointing
 * @property {Element} target
 * @property {number} x
 * @property {number} y
 * @property {boolean} isMouse
 * @property {number[] | null} chosen The move that is chosen on this drawing.
 *
 * @typedef {object} Spot What a place on the table stands for.
 * @property {number[][]} moves The likeliest first; illegal ones are dropped. Further taps go through
 *   them. With none, the place stands for its lane.
 * @property {number[]} [stem] How the moves of that lane begin.
 *
 * @typedef {object} LaneInput How a lane is offered.
 * @property {string} name Its entry in the menu.
 * @property {string} action The key of the wording for its button.
 * @property {string} [amount] The key of the wording for its number, if it has one to type.
 * @property {number} [offset] Added to the number, for people.
 * @property {boolean} [risesRightward] Whether a larger number lies further right on the table.
 * @property {boolean} [startsHigh]
 *
 * @typedef {object} Tally A heap or the like, shown by its number.
 * @property {string} name
 * @property {number} count
 * @property {number[]} stem
 * @property {string} [piece] A coin, unless it says otherwise.
 * @property {(move: number[]) => boolean} [isIn] Where the stem does not tell.
 */

/**
 * @template B
 * @typedef {object} Drawing
 * @property {HTMLElement} node
 * @property {(board: B) => boolean} fits Whether it can go on to show this board.
 * @property {(board: B, legal: Run[], words: string) => void} draw `words` tells the whole position, even a sum's.
 * @property {(move: number[] | null) => void} lift
 * @property {(pointing: Pointing) => Spot | null} pointedAt
 * @property {(move: number[]) => Animation[]} animate Plays a move on what is drawn now.
 */

/**
 * @template B
 * @typedef {object} Kind
 * @property {(first: B) => Drawing<B>} create Makes room for `first`, and what can follow it.
 * @property {(board: B) => Tally[] | null} [tallies] What to show if it is too large to draw.
 * @property {(run: Run, board: B) => LaneInput} laneInput
 * @property {(move: number[], board: B) => string} describe
 * @property {(board: B) => string} [topic] Ends the keys of its wording, in place of its name.
 * @property {boolean} [isListed] Each move is an entry of the menu.
 * @property {boolean} [hasOneLane] So there is no menu.
 * @property {boolean} [isUpright] Its lanes stand side by side.
 */

/** @template {Board["kind"]} Name @typedef {Extract<Board, {kind: Name}>} BoardOf */

/** @param {number} heap */
export const heapName = (heap) => say("pieces.heap", { heap });

/** Wording, with commas in its numbers. @param {string} key @param {Record<string, number>} numbers */
export function sayNumbers(key, numbers) {
  const written = Object.entries(numbers).map(([name, number]) => [name, withCommas(number)]);
  return say(`pieces.${key}`, Object.fromEntries(written));
}

/** @param {number[]} numbers */
export const totalOf = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @param {string} [piece] */
export const pieceElement = (piece = "coin") => element("span", { class: `nim-${piece}` });

/** @param {number} count @param {string} [piece] */
export const placeElements = (count, piece) =>
  Array.from({ length: count }, () => element("span", { class: "nim-place" }, pieceElement(piece)));

/** @param {string} name @param {Node | string} count */
export const heapLabel = (name, count) =>
  element("div", { class: "nim-heap-label" }, element("span", {}, name), element("b", {}, count));

/** @param {Element[]} elements @param {Element} target */
export const indexHolding = (elements, target) => elements.findIndex((one) => one.contains(target));

/** @param {Element[]} elements @param {string} name @param {(index: number) => boolean} test */
export function markEach(elements, name, test) {
  elements.forEach((one, index) => one.classList.toggle(`nim-${name}`, test(index)));
}

/** Carries a piece from one place to another. @param {Element} piece @param {Element[]} ends */
export function glide(piece, ends, isJump = false) {
  const [start, end] = ends.map((place) => place.getBoundingClientRect());
  // In full screen the boxes are enlarged, and the piece's own pixels are not.
  const zoom = enlargementOf(piece) ?? 1;
  const [x, y] = [(end.x - start.x) / zoom, (end.y - start.y) / zoom];
  const [rise, scale] = isJump ? [ends[0].clientHeight * 0.55, 1.25] : [0, 1.05];
  const frames = [
    { transform: "none", zIndex: 2 },
    { transform: `translate(${x / 2}px, ${y / 2 - rise}px) scale(${scale})`, zIndex: 2 },
    { transform: `translate(${x}px, ${y}px)`, zIndex: 2 },
  ];
  return [piece.animate(frames, { duration: 450, easing: "ease-in-out" })];
}

/** Sends the lifted pieces away. @param {Element} drawing @param {string} [transform] */
export function sweep(drawing, transform = "translate(160%, -70%) rotate(50deg)") {
  const frames = [
    { transform: "translateY(-16%)", opacity: 1, offset: 0.3 },
    { transform, opacity: 0 },
  ];
  // Hundreds of animations would stutter on a phone.
  return [...drawing.querySelectorAll(".nim-lifted")]
    .slice(-120)
    .map((place) => place.children[0].animate(frames, { duration: 480, easing: "ease-in" }));
}

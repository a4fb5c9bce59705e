// The board that a `play` or `playground` directive becomes.

import { engine } from "../engine/client.js";
import { button, element, messageOf, paragraph, prose, unfoldAround } from "../page/dom.js";
import { createFullScreen } from "../page/full-screen.js";
import { say } from "../page/words.js";
import { createPieces } from "../pieces/pieces.js";
import { createChart } from "./chart.js";
import { countingEngine } from "./counting.js";
import { createHints, createMaths } from "./help.js";
import { createSharing, isReturning, linkFieldsFor, setupFromLink } from "./link.js";
import { createReferee, latestOwnMove, moveSentence, personToMove, standing } from "./match.js";
import { showResult } from "./result.js";
import { createMoveLog, createReview } from "./review.js";
import { createSaveForm } from "./save.js";
import { createBoardSettings } from "./settings.js";
import { createGameStore } from "./store.js";
import { createTrack } from "./track.js";
/** @import { Calls } from "../engine/types.js" */
/** @import { Change, Match, Setup } from "./match.js" */

/** @param {HTMLElement} widget @param {Match} match */
function announceGameOver(widget, { opening, setup, counted, help }) {
  const detail = { game: opening.game, start: setup.start, opponent: setup.opponent, won: counted === "won", helped: help.isUsed };
  widget.dispatchEvent(new CustomEvent("nim-game-over", { bubbles: true, detail }));
}

/**
 * @param {HTMLElement} widget
 * @param {Calls["catalogue"][1]} catalogue
 * @param {number | "invent" | null} number What links call the board, or null if none can open it.
 * @param {(match: Match) => void} [keep]
 */
export function createBoard(widget, catalogue, number, keep = () => {}) {
  const hasTheory = widget.dataset.maths !== "none";
  const countTo = Number(widget.dataset.countTo);
  const ask = countTo ? countingEngine(countTo) : engine;
  const referee = createReferee(display, complain, (match) => announceGameOver(widget, match), keep, ask);
  const pieces = countTo ? createTrack(countTo, referee.play) : createPieces(referee.play);
  const hints = createHints(referee, hasTheory, pieces.suggest);
  const maths = createMaths(referee, widget.dataset.maths === "on");
  const moves = createMoveLog();
  const review = createReview(referee, moves.markMistake);
  const saveForm = createSaveForm();
  const sharing = number === null ? { node: "", show() {} } : createSharing(number);
  const settings = createBoardSettings(catalogue, widget.dataset, referee.begin, reveal);

  const message = element("p", { class: "nim-board-message", role: "alert" });
  // Screen readers hear the last move from the move list.
  const lastMove = element("span", { "aria-hidden": "true" });
  const status = element("b", { role: "status" }, say("board.loading"));
  const rules = element("p", { class: "nim-board-rules" });
  const undo = button(say("board.undo"), () => {
    const match = referee.current();
    if (match) referee.rewind(latestOwnMove(match));
  });
  const again = button(say("board.new-game"), settings.startAgain);
  const stage = element(
    "div",
    { class: "nim-board-stage" },
    rules,
    element("p", { class: "nim-board-status" }, lastMove, " ", status),
    pieces.node,
  );
  const chart = createChart(widget, stage);
  /** @type {HTMLElement} */
  const node = element(
    "div",
    { class: "nim-board", role: "group", "aria-label": say("board.board") },
    message,
    chart.node,
    element(
      "div",
      { class: "nim-row nim-board-actions" },
      ...("unaided" in widget.dataset ? [] : [undo, hints.control]),
      again,
      settings.original,
      hasTheory ? maths.control : "",
      createFullScreen(() => node).control,
    ),
    element("div", { class: "nim-board-advice" }, hints.node, review.node, maths.node),
    ...[moves, saveForm, settings, sharing].map((part) => part.node),
  );

  /** @param {unknown} error */
  function complain(error) {
    message.replaceChildren(...prose(error));
  }

  function reveal() {
    pieces.focus();
    stage.scrollIntoView({ block: "nearest" });
    // After one jump upwards, mdBook leaves its menu bar in mid-screen until the next scroll.
    requestAnimationFrame(() => document.dispatchEvent(new Event("scroll")));
  }

  /** Makes a change that may remove the focused control. @param {() => void} change */
  function keepingFocus(change) {
    const focused = document.activeElement;
    const wasInside = focused instanceof HTMLElement && node.contains(focused);
    change();
    if (wasInside && focused.offsetParent === null) reveal();
  }

  /** @param {Match} match @param {Change} change */
  async function display(match, change) {
    const { shown, made } = match;
    node.dataset.phase = "moving";
    message.replaceChildren();
    keepingFocus(() => {
      if (change === "begun") settings.show(match);
      for (const part of [moves, hints, maths, saveForm, sharing, chart]) part.show(match);
      review.node.replaceChildren();
    });
    rules.textContent = (shown.winner ? match.opening : shown).rules;
    undo.setAttribute("aria-disabled", `${latestOwnMove(match) < 0}`);
    lastMove.textContent = made.length > 0 ? moveSentence(match, made.length - 1) : "";
    status.textContent = standing(match);
    again.classList.toggle("nim-primary", shown.winner !== null);
    showResult(node, match, change === "moved");

    const last = change === "moved" ? shown.last : null;
    await pieces.show(shown, { enabled: personToMove(match), last, sameGame: change !== "begun" });
    if (referee.current() !== match) return;
    node.dataset.position = shown.position.notation;
    keepingFocus(() => {
      node.dataset.phase = shown.winner ? "over" : personToMove(match) ? "person" : "computer";
    });
    if (shown.winner) await review.show(match);
  }

  return { node, begin: referee.begin, current: referee.current, complain, reveal };
}

/** @param {HTMLElement} widget A directive's, or else one for a link to an invented game. */
async function setUpBoard(widget) {
  const boards = [...document.querySelectorAll(".nim-play")];
  const number = boards.indexOf(widget) + 1 || "invent";
  const { position: start, opponent, first } = widget.dataset;
  const usual = /** @type {Setup} */ ({ start, opponent, first });
  // Named by its start, so that a board added to the lesson does not get another's game.
  const twins = boards.filter((other) => other.getAttribute("data-position") === start);
  const store = createGameStore(`${start}:${twins.indexOf(widget) + 1}`, usual);
  const board = createBoard(widget, await engine("catalogue", {}), number, store.keep);
  const isResumed = await store.resume(board.begin);
  if (!isResumed) await board.begin(usual);
  widget.append(board.node);

  async function openLink() {
    const fields = linkFieldsFor(number, boards.length);
    if (!fields) return;
    unfoldAround(widget);
    // The engine answers in order, so by now the boards above have taken their full height.
    await engine("catalogue", {});
    try {
      await board.begin(setupFromLink(fields, usual));
    } catch (error) {
      board.complain(say("board.bad-link", { cause: messageOf(error) }));
    }
    board.reveal();
    widget.scrollIntoView();
  }
  addEventListener("hashchange", openLink);
  if (!isResumed || !isReturning()) await openLink();
}

/** @param {HTMLElement} widget */
export function startBoard(widget) {
  setUpBoard(widget).catch((error) => {
    widget.append(paragraph(error, { class: "nim-board-message", role: "alert" }));
  });
}

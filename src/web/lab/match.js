// A game on a board between a person and the pupil's program.

import { engine } from "../engine/client.js";
import { element, paragraph } from "../page/dom.js";
import { createForm, selectMenu, submitButton } from "../page/forms.js";
import { createFullScreen } from "../page/full-screen.js";
import { say } from "../page/words.js";
import { createPieces } from "../pieces/pieces.js";
import { labFold, printedPart } from "./report.js";
import { positionOn, readAnswer } from "./trial.js";
/** @import { Described, Played, Side } from "../engine/types.js" */
/** @import { LabSetup } from "./job.js" */
/** @import { Said } from "./replies.js" */

/**
 * @param {LabSetup} setup
 * @param {(line: string) => Promise<Said | null>} ask Null if the program was stopped or could not run.
 * @param {(said: Said) => (Node | string)[]} explain
 */
export function createProgramMatch(setup, ask, explain) {
  /** Each game has its own, so that a late answer can tell that it is stale. @type {Played | null} */
  let game = null;
  let isProgramFirst = false;

  const pieces = createPieces((move) => game && advance(game, move).catch(complain));
  const rules = element("p", { class: "nim-lab-note" });
  const status = element("p", { class: "nim-lab-standing", role: "status" });
  const trouble = element("div", { role: "alert" });
  const moves = element("ol");
  const start = element("input", { class: "nim-field", autocomplete: "off", maxlength: 200, size: 10 });
  const first = selectMenu(["person", "program"].map((value) => [value, say(`lab.${value}`)]));
  const fullScreen = createFullScreen(() => node);
  const form = createForm(
    () => begin().catch(complain),
    { class: "nim-row" },
    element("label", {}, say("lab.start"), start),
    element("label", {}, say("lab.first"), first),
    submitButton(say("lab.new-game")),
    fullScreen.control,
  );
  /** @type {HTMLElement} */
  const node = element(
    "div",
    { class: "nim-lab-duel", role: "group", "aria-label": say("lab.play"), hidden: true },
    ...[rules, status, pieces.node, trouble, form, labFold(say("lab.moves"), moves)],
  );

  /** @param {unknown} error */
  function complain(error) {
    trouble.replaceChildren(paragraph(error));
  }

  /** @param {string} phase @param {string} [last] */
  function announce(phase, last = "") {
    node.dataset.phase = phase;
    status.replaceChildren(last, " ", element("b", {}, say(`lab.duel-${phase}`)));
  }

  async function begin() {
    const { notation } = await positionOn(setup, start.value);
    isProgramFirst = first.value === "program";
    trouble.replaceChildren();
    moves.replaceChildren();
    await advance((game = { start: notation, moves: [] }));
  }

  /** @param {Played} played @param {string} [move] */
  async function advance(played, move) {
    if (move && node.dataset.phase === "moving") return;
    node.dataset.phase = "moving";
    const next = (game = { start: played.start, moves: move ? [...played.moves, move] : [] });
    const shown = await engine("game", next);
    if (game !== next) return;
    const isProgram = (/** @type {Side} */ side) => (side === "first") === isProgramFirst;
    const isProgramsTurn = isProgram(shown.to_move);
    const mover = say(isProgramsTurn ? "lab.person" : "lab.program");
    const last = shown.last ? say("lab.move", { mover, move: shown.last.words }) : "";
    if (last) moves.append(element("li", {}, last));
    if (!move) rules.textContent = shown.rules;
    await pieces.show(shown, { enabled: !shown.winner && !isProgramsTurn, last: shown.last });
    if (game !== next) return;
    if (!move) {
      pieces.focus();
      node.scrollIntoView({ block: "nearest" });
    }
    node.dataset.position = shown.position.notation;
    if (shown.winner) return announce(isProgram(shown.winner) ? "lost" : "won", last);
    announce(isProgramsTurn ? "program" : "person", last);
    if (isProgramsTurn) await reply(next, shown.position);
  }

  /** @param {Played} played @param {Described} position */
  async function reply(played, position) {
    const said = await ask(position.line);
    const { made, reason } = await readAnswer(position, said?.answer);
    if (game !== played) return;
    if (made) return advance(played, made.move);
    announce(said ? "forfeit" : "stopped");
    if (said) trouble.replaceChildren(reason && paragraph(reason), ...explain(said), ...printedPart(said));
  }

  return {
    node,

    /** @param {string} line @param {"person" | "program"} opener */
    open(line, opener) {
      [start.value, first.value, node.hidden] = [line, opener, false];
      begin().catch(complain);
    },

    close() {
      fullScreen.leave();
      [game, node.hidden] = [null, true];
    },
  };
}

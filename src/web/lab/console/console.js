// A terminal in the page, at which a person plays the reader's console game.

import { button, element, randomSeed } from "../../page/dom.js";
import { createForm, submitButton, textInput } from "../../page/forms.js";
import { say } from "../../page/words.js";
import { isSameProgram } from "../program.js";
import { runSession } from "./session.js";
/** @import { Bench } from "../bench.js" */
/** @import { LabSetup } from "../job.js" */
/** @import { Program } from "../program.js" */
/** @import { Piece, Typing } from "./session.js" */

/** @typedef {{program: Program, typing: Typing, pieces: Piece[]}} Game */

/** Codes that colour or clear a terminal. */
const ESCAPES = new RegExp(`${String.fromCharCode(27)}(\\[[\\d;?]*[A-Za-z]|c)`, "g");

/** @param {Piece[]} pieces */
const textOf = (pieces) => pieces.map(({ text }) => text).join("");

/** @param {LabSetup} setup @param {Bench} bench */
export function createConsole(setup, { editor, status, result, run, explain, clear }) {
  /** @type {Game | null} */
  let game = null;
  const screen = element("div", { class: "nim-lab-text", tabindex: 0, role: "group", "aria-label": say("lab.screen") });
  const news = element("div", { class: "nim-unseen", role: "status" });
  const line = textInput({ maxlength: 200, "aria-label": say("lab.typed"), enterkeyhint: "send" });
  const form = createForm(send, { class: "nim-row" }, line, submitButton(say("lab.enter")));
  const again = button(say("lab.start-again"), start);
  const note = element("p", { class: "nim-lab-note" });
  const node = element("div", { class: "nim-lab-console", hidden: true }, screen, news, form, note, again);

  /** @param {Piece[]} pieces */
  function draw(pieces) {
    screen.replaceChildren(...pieces.map(({ text, isTyped }) => (isTyped ? element("kbd", {}, text) : text.replace(ESCAPES, ""))));
    screen.normalize();
    screen.scrollTop = screen.scrollHeight;
  }

  /** @param {Game} own */
  async function advance(own) {
    const before = textOf(own.pieces);
    let frame = 0;
    /** What is only being repeated is not drawn again. @param {Piece[]} pieces */
    function drawSoon(pieces) {
      frame ||= requestAnimationFrame(() => ((frame = 0), game === own && textOf(pieces).length > before.length && draw(pieces)));
    }
    node.dataset.phase = "running";
    const session = await run((stop) => runSession(setup, own.program, own.typing, status.show, stop, drawSoon));
    cancelAnimationFrame(frame);
    if (game !== own) return;
    const hadFocus = node.contains(document.activeElement);
    node.dataset.phase = session?.isWaiting ? "waiting" : "over";
    form.hidden = !session?.isWaiting;
    if (hadFocus) (form.hidden ? again : line).focus({ preventScroll: true });
    if (!session) return;
    draw((own.pieces = session.pieces));
    const after = textOf(own.pieces);
    news.textContent = after.slice(before.length).replace(ESCAPES, "");
    const isChanged = !isSameProgram(own.program, editor.program());
    note.textContent = !after.startsWith(before) ? say("lab.did-not-repeat") : isChanged ? say("lab.earlier-game") : "";
    if (session.trouble) return result.show(own.program, say("lab.game-failed"), ...explain(session, own.program));
    status.tell(say(session.isWaiting ? "lab.game-waits" : "lab.game-ended"));
  }

  function start() {
    clear();
    game = { program: editor.program(), typing: { lines: [], seed: randomSeed() }, pieces: [] };
    [node.hidden, form.hidden, note.textContent, line.value] = [false, false, "", ""];
    draw([]);
    node.scrollIntoView({ block: "nearest" });
    line.focus({ preventScroll: true });
    advance(game);
  }

  function send() {
    if (!game || node.dataset.phase !== "waiting") return;
    game.typing.lines.push(line.value);
    line.value = "";
    advance(game);
  }

  return { node, start, close: () => void ([game, node.hidden] = [null, true]) };
}

// "Try one position": the form, and what it shows.

import { element, paragraph } from "../page/dom.js";
import { createForm, submitButton } from "../page/forms.js";
import { say } from "../page/words.js";
import { printedPart } from "./report.js";
import { positionOn, readAnswer } from "./trial.js";
/** @import { Bench } from "./bench.js" */
/** @import { LabSetup } from "./job.js" */
/** @import { Program } from "./program.js" */
/** @import { Said } from "./replies.js" */

/**
 * @param {LabSetup} setup
 * @param {Bench} bench
 * @param {(input: string, stop: AbortSignal) => Promise<Said>} ask
 * @param {(program: Program, position: string, said: Said) => Node | string} offerToWatch
 */
export function createTrial(setup, { editor, result, run, explain, clear }, ask, offerToWatch) {
  const line = element("input", { class: "nim-field", autocomplete: "off", maxlength: 200, size: 10, value: setup.opening });

  /** @param {AbortSignal} stop */
  async function tryLine(stop) {
    const position = await positionOn(setup, line.value);
    const program = editor.program();
    const said = await ask(position.line, stop);
    const { made, reason } = await readAnswer(position, said.answer);
    stop.throwIfAborted();
    const summary = made ? say("lab.tried", { position: position.words, move: made.words }) : say("lab.no-move");
    const parts = [reason && paragraph(reason), ...explain(said, program), ...printedPart(said)];
    result.show(program, summary, ...parts, offerToWatch(program, position.notation, said));
  }
  return createForm(() => (clear(), run(tryLine)), { class: "nim-row" }, element("label", {}, say("lab.try"), line), submitButton(say("lab.run")));
}

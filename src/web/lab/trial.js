// "Try one position": reading what the reader typed, and saying what the program's answer means.

import { engine } from "../engine/client.js";
import { element, paragraph } from "../page/dom.js";
import { createForm, submitButton } from "../page/forms.js";
import { say } from "../page/words.js";
import { printedPart } from "./report.js";
/** @import { Described } from "../engine/types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { LabSetup } from "./job.js" */
/** @import { Program } from "./program.js" */
/** @import { Said } from "./replies.js" */

/** @param {LabSetup} setup @param {string} line */
export async function positionOn({ exercise, opening }, line) {
  try {
    return await engine("lab_position", { exercise, line });
  } catch (error) {
    // The engine advises settings such as `max=3`, which only a terminal takes.
    if (error instanceof Error && /\w=/.test(error.message + line)) throw new Error(say("lab.not-a-position", { example: opening }));
    throw error;
  }
}

/** The move that an answer makes, or else why it is illegal, if the rules can say. @param {Described} position @param {string | undefined} answer */
export async function readAnswer({ notation }, answer) {
  const made = answer && (await engine("lab_move", { position: notation, answer }));
  const text = answer?.trim();
  if (made || !text || !/^-?\d+( +-?\d+)*$/.test(text)) return { made, reason: "" };
  const reason = await engine("read_move", { position: notation, text }).then(() => "", (error) => error.message);
  return { made, reason: reason && say("lab.illegal", { answer: text, reason }) };
}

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

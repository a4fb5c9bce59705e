// One position put to a program: reading what the reader typed, and saying what the answer means.

import { engine } from "../engine/client.js";
import { say } from "../page/words.js";
/** @import { Described } from "../engine/types.js" */
/** @import { LabSetup } from "./job.js" */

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

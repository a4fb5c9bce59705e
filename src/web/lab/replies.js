// What became of each question that a program was asked.

/** @import { Relayed } from "../engine/types.js" */

/**
 * @typedef {"time" | "total" | "flood" | "memory" | "waited" | "exited" | "error" | "syntax"} Cause
 * @typedef {{cause: Cause, line?: number, output?: string}} Trouble
 * @typedef {"unknown" | "resident" | "run-per-question"} Habit
 * @typedef {{input: string, answer?: string, trouble?: Trouble, printed?: string, habit: Habit}} Said
 *   What became of one question. `printed` is the start of all that was printed meanwhile, if that is known.
 */

const FAULT_KINDS = /** @type {const} */ ({
  time: "timeout",
  total: "timeout",
  waited: "timeout",
  flood: "flood",
  memory: "memory",
  exited: "crash",
  error: "crash",
  syntax: "compile-error",
});

/**
 * What the referee needs to know of one question.
 * @param {Said} said
 * @param {(trouble: Trouble) => string} word
 * @returns {Relayed}
 */
export function relayed({ answer, trouble, habit }, word) {
  const fault = trouble && { kind: FAULT_KINDS[trouble.cause], message: word(trouble), output: trouble.output ?? "" };
  return { answer, fault, has_exited: trouble?.cause === "exited", pace: habit === "unknown" ? "resident" : habit };
}

/** The line that names the error, at the end of a traceback. @param {string} [output] */
export const lastError = (output) => output?.match(/^\w*Error\b.*/gm)?.at(-1);

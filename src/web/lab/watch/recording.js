// Records a run, and makes steps of what the worker sends. The program can forge any of that.

import { findInputLoop, inputLoopOf } from "../input-loop.js";
import { runProgram } from "../job.js";
/** @import { LabSetup, ShowWork } from "../job.js" */
/** @import { Program } from "../program.js" */
/** @import { Said, Trouble } from "../replies.js" */

/**
 * @typedef {{name: string, value: string, isOuter: boolean, was: string | null}} Variable
 *   `was` is null if it has not changed, and empty if it is new.
 * @typedef {object} Step
 * @property {"line" | "return" | "exception"} event
 * @property {number} line
 * @property {string} result What is returned, or the error's name.
 * @property {number} depth
 * @property {string[]} calls The innermost few, outermost first.
 * @property {Variable[]} variables
 * @property {string} printed
 *
 * @typedef {{input: string, answer?: string, trouble?: Trouble}} Outcome
 * @typedef {{steps: Step[], cut: "steps" | "depth" | null, said: Said, isSame: boolean}} Recording
 */

export const MAX_STEPS = 1000;
export const MAX_DEPTH = 50;
/** A program that chooses at random is run again for this long, until it does what it did before. */
const RETRY = { times: 30, ms: 2000 };

const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value.slice(0, 400) : "");
const whole = (/** @type {unknown} */ value) => (Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0);

/** @param {{json: string, printed: string}[]} sent @returns {Step[]} */
function readSteps(sent) {
  /** What each call last held. @type {Map<number, Map<string, string>>} */
  const held = new Map();
  /** @type {Map<string, string>} */
  const outerHeld = new Map();
  return sent.flatMap(({ json, printed }) => {
    let raw;
    try {
      raw = Object(JSON.parse(json));
    } catch {
      return [];
    }
    /** @param {unknown} values */
    const named = (values) => new Map(Object.entries(Object(values)).slice(0, 30).map(([name, value]) => [text(name), text(value)]));
    const [own, outer, before] = [named(raw.own), named(raw.outer), held.get(whole(raw.call))];
    const changed = (/** @type {string} */ value, /** @type {string | undefined} */ was) => (was === undefined || was === value ? null : was);
    const variables = [
      ...[...own].map(([name, value]) => ({ name, value, isOuter: false, was: changed(value, before && (before.get(name) ?? "")) })),
      ...[...outer].map(([name, value]) => ({ name, value, isOuter: true, was: changed(value, outerHeld.get(name)) })),
    ];
    held.set(whole(raw.call), own);
    outer.forEach((value, name) => outerHeld.set(name, value));
    const event = raw.event === "return" || raw.event === "exception" ? raw.event : "line";
    const calls = Array.isArray(raw.calls) ? raw.calls.slice(-4).map(text) : [];
    return [{ event, line: whole(raw.line), result: text(raw.result), depth: whole(raw.depth), calls, variables, printed }];
  });
}

/**
 * Where the starter's input loop is. Once the reader has changed it, it is their code.
 * @param {string} code
 * @param {string} starter
 * @returns {[number, number]}
 */
function inputLoop(code, starter) {
  // Its comment does not run, so the reader may delete that.
  const loop = findInputLoop(code, inputLoopOf(starter, "python").replace(/^#.*\n/, ""));
  return loop ? [loop.first, loop.last] : [0, 0];
}

/**
 * @param {LabSetup} setup
 * @param {Program} program
 * @param {Outcome} earlier What it did when it was not recorded.
 * @param {ShowWork} show
 * @param {AbortSignal} stop
 * @returns {Promise<Recording>}
 */
export async function record(setup, program, earlier, show, stop) {
  const endsAtCap = ["time", "flood", "memory"].includes(earlier.trouble?.cause ?? "");
  const watch = { skipped: inputLoop(program.code, setup.starters.python), maxSteps: MAX_STEPS, maxDepth: MAX_DEPTH, endsAtCap };
  // The time that recording takes is not the program's.
  const patient = { ...setup, limits: { ...setup.limits, "start-seconds": setup.limits["start-seconds"] + 3 } };
  let deadline = 0;
  for (let tries = 1; ; tries++) {
    /** @type {Parameters<typeof readSteps>[0]} */
    let sent = [];
    let cut = /** @type {Recording["cut"]} */ (null);
    let printed = "";
    const [said] = await runProgram(patient, program, earlier.input, show, stop, {
      watch,
      hear({ traced, foreseen }) {
        deadline ||= performance.now() + RETRY.ms;
        if (typeof foreseen?.printed === "string") printed = foreseen.printed.slice(0, 2001);
        if (traced?.restart) [sent, cut] = [[], null];
        if (traced?.cut) cut = traced.cut === "depth" ? "depth" : "steps";
        if (typeof traced?.step === "string" && sent.length < MAX_STEPS) sent.push({ json: traced.step.slice(0, 100_000), printed });
      },
    });
    // It was stopped at the cap, sooner than its own limit would have stopped it.
    if (cut && endsAtCap && said.trouble?.cause === "time") said.trouble = earlier.trouble;
    const isSame = said.answer?.trim() === earlier.answer?.trim() && said.trouble?.cause === earlier.trouble?.cause;
    if (isSame || tries >= RETRY.times || performance.now() > deadline) return { steps: readSteps(sent), cut, said, isSame };
  }
}

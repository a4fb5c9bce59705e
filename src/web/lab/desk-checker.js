// A console game or a function is graded by the whole of `nim-check`, which the desk's engine holds.

import { loadDeskScript } from "../page/load.js";
import { programFileName } from "./files.js";
import { lastError } from "./replies.js";
/** @import { Fault } from "../engine/types.js" */
/** @import { Graded, LabSetup, ShowWork } from "./job.js" */
/** @import { Program } from "./program.js" */
/** @import { Cause, Said, Trouble } from "./replies.js" */

/** @type {Partial<Record<Fault["kind"], Cause>>} */
const CAUSES = { crash: "error", "compile-error": "syntax" };

/** The error in a fault's output, with the line of the program that it names. @param {Fault | null} fault @param {Program} program @returns {Trouble | undefined} */
function troubleIn(fault, { language }) {
  const [cause, output = ""] = [fault && CAUSES[fault.kind], fault?.output];
  const lines = [...output.matchAll(/player\.(?:py", line |m?js:)(\d+)/g)].map(([, line]) => Number(line));
  const error = lastError(output);
  // Python ends with the innermost call, and JavaScript begins with it.
  return cause && error ? { cause, line: lines.at(language === "python" ? -1 : 0), output: error } : undefined;
}

/** @param {LabSetup} setup @param {Program} program @param {ShowWork} show @param {AbortSignal} stop */
async function prepare(setup, program, show, stop) {
  show("loading-checker", 0);
  await loadDeskScript();
  const file = programFileName("player", program);
  const request = { name: setup.name, exercise: setup.desk_exercise ?? "", seed: setup.seed, file, root: path_to_root };
  await NIM_DESK.loadDeskEngine();
  show("asking", 0);
  /** @type {import("../desk/engine/client.js").Extras} */
  const extras = {
    given: new Map([[file, new TextEncoder().encode(program.code)]]),
    python: setup.python,
    show: ({ doing, done, all }) => (doing === "python" && done < all ? show("fetching", done) : show("asking", 0)),
    stop,
  };
  return { request, extras };
}

/** @param {LabSetup} setup @param {Program} program @param {ShowWork} show @param {AbortSignal} stop @returns {Promise<Graded>} */
export async function gradeAtDesk(setup, program, show, stop) {
  const { request, extras } = await prepare(setup, program, show, stop);
  const { report, steps } = (await NIM_DESK.deskEngine("lab_check", request, extras)).result;
  const trouble = troubleIn(report.fault, program);
  return { report, steps, said: trouble && { trouble } };
}

/** @param {LabSetup} setup @param {Program} program @param {string} input @param {ShowWork} show @param {AbortSignal} stop @returns {Promise<Said[]>} */
export async function askAtDesk(setup, program, input, show, stop) {
  const { request, extras } = await prepare(setup, program, show, stop);
  const { answer, fault } = (await NIM_DESK.deskEngine("lab_ask", { program: request, line: input }, extras)).result;
  const trouble = troubleIn(fault, program);
  if (fault && !trouble) throw new Error(fault.message);
  return [{ input, answer: answer ?? undefined, trouble, habit: "resident" }];
}

// The `step` directive: one small function, whose results are compared with the model solution's.

import { element, paragraph, prose, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { createStorageWarning } from "../progress/marks.js";
import { createBench } from "./bench.js";
import { runSession } from "./console/session.js";
import { lastError } from "./replies.js";
import { labText } from "./report.js";
/** @import { BenchSetup } from "./job.js" */
/** @import { Language, Program } from "./program.js" */

/** @typedef {BenchSetup & {solutions: Record<Language, string>, calls: string[]}} StepSetup */

/** Starts a line that holds a result, and not something that the reader printed. */
const MARK = "\u241E";
const RESULT = new RegExp(`${MARK}(.*)\\n`, "g");
const MAX_SHOWN = 80;

/** The line that prints a call's result as JSON, in which a pair and a list are alike. @type {Record<Language, (call: string) => string>} */
const PRINTERS = {
  python: (call) => `print("${MARK}" + __import__("json").dumps(${call}, default=str))`,
  javascript: (call) => `;console.log("${MARK}" + JSON.stringify(${call}, (_, it) => (Number.isNaN(it) ? "NaN" : it)));`,
};
const NOTHING = { python: "null", javascript: "undefined" };

/** In Python, 2.0 is 2. @param {string} json */
const plain = (json) => json.replace(/(\d)\.0\b/g, "$1").replace(/, ?/g, ", ");

/** @param {string} json @param {Language} language */
function shown(json, language) {
  const own = language === "python" ? json.replace(/\b(true|false|null)\b/g, (word) => ({ true: "True", false: "False" })[word] ?? "None") : json;
  return own.length > MAX_SHOWN ? `${own.slice(0, MAX_SHOWN)}…` : own;
}

/** @param {HTMLElement} widget */
export function startStep(widget) {
  /** @type {StepSetup} */
  const setup = JSON.parse(widget.dataset.setup ?? "");
  const bench = createBench(widget, setup, setup.name, () => (bench.clear(), bench.run(check)));
  const { editor, status, result, explain } = bench;

  /** @param {Program} program @param {AbortSignal} stop */
  async function resultsOf({ language, code }, stop) {
    const whole = [code, ...setup.calls.map(PRINTERS[language])].join("\n");
    const { pieces, trouble, isWaiting } = await runSession(setup, { language, code: whole }, { lines: [], seed: 1 }, status.show, stop);
    if (isWaiting) throw new Error(say("lab.step-reads"));
    const output = pieces.map(({ text }) => text).join("");
    const results = [...output.matchAll(RESULT)].map(([, json]) => plain(json));
    if (!trouble) return { results, printed: output.replace(RESULT, "") };
    // The lines that make the calls are not the reader's.
    const line = (trouble.line ?? 0) > code.split("\n").length ? 0 : trouble.line;
    return { results, printed: "", trouble: { ...trouble, line, output: lastError(trouble.output) ?? trouble.output } };
  }

  /** @param {AbortSignal} stop */
  async function check(stop) {
    const program = editor.program();
    const { language } = program;
    const model = await resultsOf({ language, code: setup.solutions[language] }, stop);
    if (model.trouble) throw new Error(say("lab.step-broken", { cause: model.trouble.output ?? model.trouble.cause }));
    const own = await resultsOf(program, stop);
    const isRight = (/** @type {number} */ index) => own.results[index] === model.results[index];
    const [right, all] = [setup.calls.filter((_, index) => isRight(index)).length, setup.calls.length];
    const rows = own.results.slice(0, all).map((json, index) => {
      const facts = { call: setup.calls[index], gave: shown(json, language), wanted: shown(model.results[index], language) };
      return element("li", { "data-right": isRight(index) }, ...prose(say(isRight(index) ? "lab.step-right" : "lab.step-wrong", facts)));
    });
    const failed = own.trouble && own.trouble.cause !== "syntax" ? say("lab.step-failed", { call: setup.calls[rows.length] ?? "" }) : "";
    const advice = own.results.some((json, index) => json === NOTHING[language] && !isRight(index)) ? say("lab.step-no-return") : failed;
    const printed = own.printed ? [element("p", {}, say("lab.output")), labText(own.printed.slice(0, 2000))] : [];
    bench.noteScore(program, right, all);
    const summary = say(right === all ? "lab.step-done" : "lab.step-some", { right, all });
    const list = rows.length ? element("ul", { class: "nim-step-results" }, ...rows) : "";
    result.show(program, summary, list, advice && paragraph(advice), ...explain(own, program), ...printed);
  }

  const tools = row(bench.checkButton, bench.reset, bench.chooser, bench.best);
  bench.open(createStorageWarning(), editor.node, tools, bench.history, bench.pythonNote, status.node, result.node);
}

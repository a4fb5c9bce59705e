// The `lab` directive: an editor, and the ways of running what is in it.

import { button, element, row, saveFile } from "../page/dom.js";
import { createCopyable } from "../page/forms.js";
import { say } from "../page/words.js";
import { createStorageWarning } from "../progress/marks.js";
import { createBench } from "./bench.js";
import { createConsole } from "./console/console.js";
import { createCurve } from "./curve.js";
import { askAtDesk, gradeAtDesk } from "./desk-checker.js";
import { createFileOpener, programFileName } from "./files.js";
import { gradeProgram, runProgram } from "./job.js";
import { createLinkOffer, linkToProgram } from "./link.js";
import { createProgramMatch } from "./match.js";
import { labFold, reportPart } from "./report.js";
import { createTrial } from "./trial.js";
import { createWatch } from "./watch/watch.js";
/** @import { Graded, LabSetup } from "./job.js" */

/** @param {Graded["report"]} report */
function summaryOf({ score, max_score, verdict }) {
  if (score === null) return say("lab.not-scored");
  return say(verdict === "correct" ? "lab.full-marks" : "lab.scored", { score, out_of: max_score });
}

/** @param {HTMLElement} widget @param {string} [pupil] Keeps their program apart from a classmate's at the same computer. */
export function startLab(widget, pupil) {
  /** @type {LabSetup} */
  const setup = JSON.parse(widget.dataset.setup ?? "");
  const [isProtocol, isConsole] = [setup.kind === "protocol", setup.kind === "console"];
  const bench = createBench(widget, setup, pupil ? `${setup.name} (${pupil})` : setup.name, check);
  const { editor, status, result, run, explain, clear, replaceProgram } = bench;

  const match = createProgramMatch(setup, (input) => run((stop) => ask(input, stop)), explain);
  const game = createConsole(setup, bench);
  const watch = createWatch(setup, run, status);
  const offer = createLinkOffer(setup.name, (program) => replaceProgram(program, "link", say("lab.link-taken")));
  const opener = createFileOpener((program, file) => replaceProgram(program, "file", say("lab.opened", { file })), status.tell);
  const link = createCopyable(say("lab.link"), say("lab.copy-link"));
  const sharing = labFold(say("lab.share"), link.node, element("p", { class: "nim-lab-note" }, say("lab.link-note")));

  function check() {
    const program = editor.program();
    clear();
    run(async (stop) => {
      const outcome = await (isProtocol ? gradeProgram : gradeAtDesk)(setup, program, status.show, stop);
      const { report, said } = outcome;
      const part = await reportPart(outcome, isConsole ? null : (from) => match.open(from, "program"), explain(said, program));
      stop.throwIfAborted();
      if (report.score !== null) bench.noteScore(program, report.score, setup.max_score);
      part.querySelector(".nim-lab-lead")?.after(watch.afterCheck(program, outcome));
      result.show(program, summaryOf(report), part);
      widget.dispatchEvent(new CustomEvent("nim-lab-graded", { bubbles: true, detail: report }));
    });
  }

  /** @param {string} input @param {AbortSignal} stop */
  async function ask(input, stop) {
    const [said] = await (isProtocol ? runProgram : askAtDesk)(setup, editor.program(), input, status.show, stop);
    status.tell("");
    return said;
  }

  function download() {
    const program = editor.program();
    const file = programFileName(setup.name, program);
    saveFile(file, new Blob([program.code], { type: "application/octet-stream" }));
    status.tell(say("lab.downloaded", { file, exercise: setup.name }));
  }

  const showLink = () => sharing.open && link.show(linkToProgram(setup.name, editor.program()));
  sharing.addEventListener("toggle", showLink);
  widget.addEventListener("nim-lab-changed", showLink);
  widget.addEventListener("nim-lab-cleared", () => (match.close(), game.close()));

  const play = button(say("lab.play"), () => (clear(), match.open(setup.opening, "person")));
  const runWhole = button(say(isConsole ? "lab.play-console" : "lab.run-whole"), game.start);
  const runs = [
    isConsole ? "" : play,
    isProtocol ? "" : runWhole,
    setup.curve ? createCurve(setup, setup.curve, bench) : "",
    isConsole ? "" : createTrial(setup, bench, ask, watch.afterTrial),
  ];
  bench.open(
    offer.node,
    createStorageWarning(),
    row(bench.chooser, ...opener, button(say("lab.download"), download), bench.reset, bench.best),
    bench.history,
    editor.node,
    element("div", { class: "nim-row nim-lab-runs" }, bench.checkButton, ...runs),
    ...[bench.pythonNote, status.node, game.node, result.node, match.node],
  );
  widget.append(sharing);
  offer.open();
  return { program: editor.program };
}

// What a lab and a step share: a saved program in an editor, and one run of it at a time.

import { PRIMARY, button, element, messageOf } from "../page/dom.js";
import { selectMenu } from "../page/forms.js";
import { say } from "../page/words.js";
import { programKey } from "../progress/format.js";
import { progressStore } from "../progress/store.js";
import { historyAfter } from "../progress/versions.js";
import { createEditor } from "./editor.js";
import { createHistory } from "./history.js";
import { troubleWords } from "./job.js";
import { chooseLanguage, onLanguage, usualLanguage, writtenPrograms } from "./language.js";
import { findMistake } from "./mistakes/find.js";
import { LAB_LANGUAGES, asLanguage, isSameProgram } from "./program.js";
import { isPythonFetched, isPythonPublic, pythonAddress } from "./pyodide.js";
import { mistakePart } from "./report.js";
import { createResult } from "./result.js";
import { createLabStatus } from "./status.js";
/** @import { ProgramRecord } from "../progress/format.js" */
/** @import { Source, Version } from "../progress/versions.js" */
/** @import { BenchSetup } from "./job.js" */
/** @import { Language, Program } from "./program.js" */
/** @import { Said } from "./replies.js" */

/** @typedef {ReturnType<typeof createBench>} Bench */

/** One program runs at a time, whichever lab it is in. @type {AbortController | null} */
let pageRun = null;

/** The reason for a stop that needs no message. */
const REPLACED = Symbol("replaced");

/**
 * @param {HTMLElement} widget
 * @param {BenchSetup} setup
 * @param {string} exercise The name under which the program is saved.
 * @param {() => void} check
 */
export function createBench(widget, setup, exercise, check) {
  let language = asLanguage(writtenPrograms().find((record) => record.exercise === exercise)?.language) ?? usualLanguage() ?? setup.language;
  /** This bench's latest run. @type {AbortController | null} */
  let ownRun = null;
  const stored = () => progressStore.read().progress.programs.get(programKey({ exercise, language }));

  const status = createLabStatus(setup, () => pageRun?.abort());
  const editor = createEditor(setup.starters, noteEdit, check, status.tell);
  let lastSeen = editor.program();
  const history = createHistory(({ code, source }) => replaceProgram({ language, code }, source, say("lab.swapped")), forget);
  const result = createResult(editor.node, status.tell);
  const best = element("span", { class: "nim-lab-best" });
  const pythonNote = element("p", { class: "nim-lab-note nim-lab-python" });
  const chooser = selectMenu(LAB_LANGUAGES.map((value) => [value, say(`lab.${value}`)]));
  const checkButton = button(say("lab.check"), check, PRIMARY);
  const reset = button(say("lab.reset"), () => replaceProgram({ language, code: setup.starters[language] }, "starter", say("lab.was-reset")));

  function refresh() {
    const record = stored();
    editor.show({ language, code: record?.code ?? setup.starters[language] });
    if (!isSameProgram(lastSeen, (lastSeen = editor.program()))) widget.dispatchEvent(new Event("nim-lab-changed"));
    result.compare(lastSeen);
    chooser.value = language;
    history.show(record?.history.filter(({ code }) => code !== record.code) ?? []);
    best.textContent = record?.out_of ? say("lab.best", { best: record.best, out_of: record.out_of }) : "";
    const { python } = setup;
    const facts = { megabytes: Math.round(python.bytes / 1e6), host: pythonAddress(python).host };
    pythonNote.textContent = say(isPythonPublic(python) ? "lab.python-public" : "lab.python-local", facts);
    pythonNote.hidden = language !== "python" || isPythonFetched();
  }

  /** @param {(record: ProgramRecord) => Partial<ProgramRecord>} change */
  function note(change) {
    progressStore.noteProgram({ exercise, language }, setup.starters[language], change);
  }

  /** @param {string} code */
  function noteEdit(code) {
    note(() => ({ code, source: code === setup.starters[language] ? "starter" : "typed" }));
  }

  /** @param {Version} version */
  function forget({ code }) {
    note((record) => ({ history: record.history.filter((version) => version.code !== code) }));
    if (history.node.hidden) checkButton.focus();
  }

  /** Takes away all that earlier runs have shown. */
  function clear() {
    result.clear();
    widget.dispatchEvent(new Event("nim-lab-cleared"));
  }

  /** @param {Language} next */
  function turnTo(next) {
    language = next;
    ownRun?.abort(REPLACED);
    clear();
  }

  /** @param {Program} program @param {Source} source @param {string} message */
  function replaceProgram(program, source, message) {
    const { code } = program;
    turnTo(program.language);
    const old = stored()?.code;
    note((record) => ({ code, source, history: historyAfter(record.history, record, { code, source }) }));
    const isKept = old !== code && stored()?.history.some((version) => version.code === old);
    status.tell(isKept ? `${message} ${say("lab.earlier-kept")}` : message);
    if (source !== "starter") editor.goTo(1);
  }

  /**
   * Resolves to null if the work is stopped or fails.
   * @template Result
   * @param {(stop: AbortSignal) => Promise<Result>} work
   */
  async function run(work) {
    pageRun?.abort();
    const own = (pageRun = ownRun = new AbortController());
    widget.dataset.state = "running";
    status.setBusy(true);
    editor.mark(0);
    try {
      return await work(own.signal);
    } catch (error) {
      if (own.signal.reason === REPLACED) return null;
      if (ownRun === own) status.tell(own.signal.aborted ? say("lab.stopped") : messageOf(error));
      return null;
    } finally {
      if (ownRun === own) {
        if (status.node.contains(document.activeElement)) checkButton.focus();
        status.setBusy(false);
        refresh();
        widget.dataset.state = "idle";
      }
    }
  }

  /** Marks the reader's mistake, if there is one, and says what it is. @param {Pick<Said, "answer" | "trouble"> | undefined} said @param {Program} program */
  function explain(said, program = editor.program()) {
    const mistake = findMistake(setup.starters, program, said);
    if (!mistake) return [];
    const { line, advice, cause } = mistake;
    // After an edit, the number may be another line's.
    if (isSameProgram(program, editor.program())) editor.mark(line, advice || troubleWords(setup, { cause: cause ?? "error" }));
    return [...mistakePart(setup, mistake), line ? button(say("lab.go-to-line", { line }), () => editor.goTo(line)) : ""];
  }

  chooser.addEventListener("change", () => chooseLanguage(LAB_LANGUAGES[chooser.selectedIndex]));
  onLanguage((chosen) => {
    if (chosen === language) return;
    turnTo(chosen);
    status.tell("");
    refresh();
  });

  return {
    ...{ editor, status, result, run, explain, clear, replaceProgram, reset, best, pythonNote, checkButton },
    chooser: element("label", {}, say("lab.language"), chooser),
    history: history.node,

    /** @param {Program} program @param {number} score @param {number} out_of */
    noteScore({ language, code }, score, out_of) {
      progressStore.noteProgram({ exercise, language }, code, (record) => ({ best: Math.max(record.best, score), out_of }));
    },

    /** Puts the parts in the page, and the saved program in the editor. @param {(Node | string)[]} parts */
    open(...parts) {
      widget.querySelector(".nim-lab-static")?.after(element("div", { class: "nim-lab-bench" }, ...parts));
      widget.dataset.state = "idle";
      progressStore.watch(refresh);
    },
  };
}

// Brings a printed sheet's markup to life. Its fields hold the answers, and the controls only fill them in.

import { engine } from "../engine/client.js";
import { element, fold, htmlBlock } from "../page/dom.js";
import { say } from "../page/words.js";
import { fill } from "../practice/controls.js";
import { createControls } from "./controls.js";
import { createFinish } from "./finish.js";
import { keptInBrowser } from "./storage.js";

/** @import { Calls, OwnQuestion, OwnSheet, SheetMark } from "../engine/types.js" */
/** @import { Field } from "../practice/controls.js" */
/** @import { Keeper, SheetWork } from "./storage.js" */

/** @typedef {ReturnType<typeof enhanceSheet>} LiveSheet */

const MAX_TEXT_LENGTH = 20_000;

/** A box cuts a long text short in print, so this is printed in its place. @param {Field} field */
function addPrintedCopy(field) {
  const copy = element("span", { class: "nim-printed" });
  field.addEventListener("input", () => (copy.textContent = field.value));
  field.maxLength = MAX_TEXT_LENGTH;
  field.after(copy);
}

/** @param {HTMLElement} section @param {OwnQuestion} question @param {string} name */
function enhanceQuestion(section, question, name) {
  const answer = /** @type {Field} */ (section.querySelector(`[name="${question.id}"]`));
  const label = answer.closest("label") ?? answer;
  const working = element("textarea", { rows: 4, "aria-label": say("sheet.working") });
  answer.autocomplete = "off";
  label.before(createControls(question, answer, name));
  if (question.kind !== "essay") {
    const folded = fold("nim-working", say("sheet.working"), working);
    working.addEventListener("input", () => (folded.open ||= working.value !== ""));
    label.after(folded);
  }
  [answer, working].forEach(addPrintedCopy);
  return { question, answers: answer, working, place: label.closest("article") ?? label };
}

/** @param {Calls["sheet_deal"][0]} request */
export async function dealSheet(request) {
  const { sheet: own, html } = await engine("sheet_deal", request);
  return { own, section: /** @type {HTMLElement} */ (htmlBlock(html).querySelector(".sheet")) };
}

/** A sheet that this browser keeps, and that is handed in as a file or a code. @param {HTMLElement} section @param {OwnSheet} own */
export const startInBrowser = (section, own) => section.append(createFinish(enhanceSheet(section, own, keptInBrowser(own))));

/** @param {HTMLElement} section @param {OwnSheet} own @param {Keeper} keeper */
export function enhanceSheet(section, own, keeper) {
  section.classList.add("nim-sheet");
  const rows = own.questions.map((question) => enhanceQuestion(section, question, own.name));
  const parts = /** @type {const} */ (["answers", "working"]);
  const warning = element("p", { class: "nim-sheet-warning", role: "alert" });
  let [isShowing, isSafe] = [false, true];

  /** @returns {SheetWork} */
  function work() {
    const [answers, working] = parts.map((part) => rows.map((row) => [row.question.id, row[part].value]));
    return { answers: Object.fromEntries(answers), working: Object.fromEntries(working.filter(([, text]) => text)) };
  }

  /** @param {SheetWork | null} given */
  function show(given) {
    isShowing = true;
    for (const row of given ? rows : []) {
      for (const part of parts) fill(row[part], given?.[part][row.question.id] ?? "");
    }
    isShowing = false;
  }

  section.querySelector("article")?.before(warning);
  show(keeper.load());
  keeper.watch((trouble) => (warning.textContent = trouble));
  section.addEventListener("input", ({ target }) => {
    if (isShowing || !rows.some((row) => row.answers === target || row.working === target)) return;
    isSafe = false;
    keeper.save(work());
  });
  // Another tab with the same sheet.
  addEventListener("storage", () => warning.textContent || show(keeper.load()));
  addEventListener("beforeunload", (event) => warning.textContent && !isSafe && event.preventDefault());

  return {
    own,
    section,
    work,
    markAsHanded: () => (isSafe = true),

    /** @param {SheetWork} given */
    replace(given) {
      show(given);
      keeper.save(work());
    },

    /** Each question, with its mark if the page has the engine. */
    check() {
      const checked = rows.map(async ({ question, answers, place }, index) => {
        const asked = { item: question.item, answer: answers.value };
        /** @type {SheetMark | null} */
        const mark = NIM_ENGINE.wasm ? await engine("sheet_mark", asked).catch(() => null) : null;
        return { question, number: index + 1, answer: answers.value.trim(), mark, place };
      });
      return Promise.all(checked);
    },
  };
}

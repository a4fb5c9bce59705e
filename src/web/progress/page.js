// The `progress` directive: lessons, games, export, import and starting again.

import { engine } from "../engine/client.js";
import { asLanguage } from "../lab/program.js";
import { button, element, messageOf, prose, row, saveFile, table } from "../page/dom.js";
import { fileButton } from "../page/forms.js";
import { say } from "../page/words.js";
import { MAX_IMPORT_BYTES, gameKey, parseProgress, progressText, questionKey, questionState } from "./format.js";
import { createProgressHandIn } from "./hand-in.js";
import { countSolved, createMeter, createStorageWarning, rememberPages } from "./marks.js";
import { progressStore } from "./store.js";
/** @import { GameRecord, ProgramRecord, QuestionName } from "./format.js" */

/** @param {HTMLElement} box */
export function startProgressPage(box) {
  const lessons = [...box.querySelectorAll("li")].map(startLessonProgress);
  const overall = createMeter(lessons.flatMap(({ names }) => names));
  const games = element("div", { class: "nim-games nim-live" });
  const heading = element("p", { class: "nim-label nim-live" }, say("progress.overall"), " ", overall);
  box.querySelector(".nim-needs-scripts")?.remove();
  box.prepend(createStorageWarning(), heading);
  const programs = element("div", { class: "nim-programs nim-live" });
  box.append(games, programs, createProgressTools(), createProgressHandIn(lessons));
  rememberPages(Object.fromEntries(lessons.map(({ page, names }) => [page, names])));

  progressStore.watch(({ progress }) => {
    const title = element("p", { class: "nim-label" }, say("progress.games"));
    gamesTable([...progress.games.values()]).then((made) => games.replaceChildren(title, made));
    programs.replaceChildren(...programsList([...progress.programs.values()]));
  });
}

/** @param {HTMLElement} item */
function startLessonProgress(item) {
  /** @type {QuestionName[]} */
  const names = JSON.parse(item.dataset.questions ?? "[]");
  const detail = element("small");
  item.querySelector(".nim-lesson-count")?.remove();
  item.append(createMeter(names), detail);

  progressStore.watch(({ progress }) => {
    const records = names.flatMap((name) => progress.questions.get(questionKey(name)) ?? []);
    const counts = {
      "first-time": records.filter(({ right, wrong, hints }) => right && !wrong && !hints).length,
      shown: records.filter((record) => questionState(record) === "shown").length,
      more: records.reduce((sum, { more }) => sum + more, 0),
    };
    const told = Object.entries(counts).filter(([, count]) => count);
    detail.textContent = told.map(([what, count]) => say(`progress.${what}`, { count })).join(" · ");
  });
  const link = item.querySelector("a");
  return { names, title: link?.textContent ?? "", page: link?.pathname ?? "" };
}

/** @param {GameRecord[]} records */
async function gamesTable(records) {
  const catalogue = await engine("catalogue", {}).catch(() => []);
  if (!records.length) return element("p", {}, say("progress.no-games"));
  const counts = /** @type {const} */ (["played", "won", "unaided"]);
  const head = ["game", "opponent", ...counts].map((column) => say(`progress.${column}`));
  const keyOf = (/** @type {GameRecord} */ record) => gameKey({ ...record, device: "" });
  const rows = [...new Set(records.map(keyOf))].sort().map((key) => {
    const alike = records.filter((record) => keyOf(record) === key);
    const [{ game, opponent }] = alike;
    const totals = counts.map((count) => alike.reduce((sum, record) => sum + record[count], 0));
    const listed = catalogue.find((it) => it.game === game);
    return [listed?.traits.has_parts ? say("progress.sum") : (listed?.title ?? game), opponent, ...totals.map(String)];
  });
  return table(head, rows);
}

/** @param {ProgramRecord[]} records */
function programsList(records) {
  const item = (/** @type {ProgramRecord} */ { exercise, language, best, out_of }) => {
    const facts = { exercise, language: asLanguage(language) ? say(`lab.${language}`) : language, best, out_of };
    return element("li", {}, ...prose(say(out_of ? "progress.program" : "progress.program-unchecked", facts)));
  };
  if (!records.length) return [];
  return [element("p", { class: "nim-label" }, say("progress.programs")), element("ul", {}, ...records.map(item))];
}

function createProgressTools() {
  const status = element("p", { class: "nim-progress-status", role: "status" });
  const tell = (/** @type {string} */ message) => status.replaceChildren(...prose(message));

  /** @param {string} file @param {string} text */
  function save(file, text) {
    saveFile(file, new Blob([text], { type: "application/json" }));
    tell(say("progress.exported", { file }));
  }

  /** @param {boolean} isAsking */
  function askToReset(isAsking) {
    [question.hidden, tools.hidden] = [!isAsking, isAsking];
    tell(isAsking ? say("progress.reset-sure") : "");
    (isAsking ? keep : reset).focus();
  }
  const reset = button(say("progress.reset"), () => askToReset(true));
  const keep = button(say("progress.reset-no"), () => askToReset(false));
  const erase = button(say("progress.reset-yes"), () => {
    progressStore.reset();
    askToReset(false);
    tell(say("progress.reset-done"));
  });
  const rescue = button(say("progress.rescue"), () => {
    save("nim-progress-unreadable.txt", progressStore.read().unreadable ?? "");
  });
  progressStore.watch(({ unreadable }) => (rescue.hidden = unreadable === null));

  const question = element("div", { class: "nim-row", hidden: true }, keep, erase);
  const tools = row(
    button(say("progress.export"), () => save("nim-progress.json", progressText(progressStore.read().progress))),
    ...fileButton(say("progress.import"), ([file]) => importProgress(file).then(tell), { accept: ".json,application/json" }),
    rescue,
    reset,
  );
  return element("div", { class: "nim-progress-tools nim-live" }, tools, status, question);
}

/** Resolves to what the reader should be told. @param {File} file */
async function importProgress(file) {
  const solved = () => countSolved([...progressStore.read().progress.questions.values()]);
  try {
    if (file.size > MAX_IMPORT_BYTES) {
      throw new Error(say("progress.too-large", { megabytes: MAX_IMPORT_BYTES / 1e6 }));
    }
    const imported = parseProgress(await file.text());
    const before = solved();
    progressStore.merge(imported);
    const programs = imported.programs.size ? ` ${say("progress.imported-programs", { count: imported.programs.size })}` : "";
    return say("progress.imported", { count: solved() - before }) + programs;
  } catch (error) {
    return say("progress.not-imported", { cause: messageOf(error) });
  }
}

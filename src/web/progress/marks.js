// How progress is shown in passing: the meter, the storage warning and the marks in the sidebar.

import { element } from "../page/dom.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { questionKey, questionState } from "./format.js";
import { progressStore } from "./store.js";
/** @import { Progress, QuestionName, QuestionRecord } from "./format.js" */

/** A question that was solved still counts when its set no longer has it. @param {QuestionName[]} names @param {Progress} progress */
export function tallyOf(names, { questions }) {
  const [keys, sets] = [names.map(questionKey), new Set(names.map(({ set }) => set))];
  const earlier = [...questions].filter(([key, { set }]) => sets.has(set) && !keys.includes(key)).map(([, record]) => record);
  const kept = countSolved(earlier);
  return { solved: countSolved(keys.map((key) => questions.get(key))) + kept, total: keys.length + kept };
}

/** @param {(QuestionRecord | undefined)[]} records */
export const countSolved = (records) => records.filter((record) => questionState(record) === "solved").length;

/** "3 of 8 solved", beside a bar. It keeps itself up to date. @param {QuestionName[]} names */
export function createMeter(names) {
  const [bar, words] = [element("span"), element("span")];
  progressStore.watch(({ progress }) => {
    const { solved, total } = tallyOf(names, progress);
    bar.style.width = `${(100 * solved) / (total || 1)}%`;
    words.textContent = say(solved === total ? "progress.all" : "progress.some", { solved, total });
  });
  return element("span", { class: "nim-meter nim-live" }, element("span", { class: "nim-meter-track" }, bar), words);
}

/** Empty while all is well. */
export function createStorageWarning() {
  const node = element("p", { class: "nim-warning nim-live", role: "status" });
  progressStore.watch(({ trouble }) => {
    const text = trouble ? say(`progress.storage-${trouble}`) : "";
    if (node.textContent !== text) node.textContent = text;
  });
  return node;
}

/**
 * The questions on each page, by its path. A page knows only its own, so they are remembered for
 * the sidebar. Each visit writes them afresh, and so losing them loses nothing.
 * @returns {Record<string, QuestionName[]>}
 */
function knownPages() {
  const { version, pages } = readStored("pages");
  const isSound = pages && Object.values(pages).every((names) => Array.isArray(names) && names.every(Boolean));
  return version === 1 && isSound ? pages : {};
}

/** @param {Record<string, QuestionName[]>} pages */
export function rememberPages(pages) {
  writeStored("pages", { version: 1, pages: { ...knownPages(), ...pages } });
  markSidebar();
}

/** @type {QuestionName[]} */
export const questionsOnThisPage = [];

/** The sidebar knows which chapter this is, even at another address such as index.html. */
export function rememberThisPage() {
  const link = document.querySelector(".sidebar a.active");
  if (link instanceof HTMLAnchorElement) rememberPages({ [link.pathname]: questionsOnThisPage });
}

function markSidebar() {
  const [pages, { progress }] = [knownPages(), progressStore.read()];
  for (const link of document.querySelectorAll("a")) {
    if (!link.closest(".sidebar .chapter") || link.hash) continue;
    link.querySelector(".nim-sidebar-mark")?.remove();
    const { solved, total } = tallyOf(pages[link.pathname] ?? [], progress);
    if (!solved) continue;
    const label = say("progress.some", { solved, total });
    const attributes = { class: "nim-sidebar-mark", role: "img", "aria-label": label, title: label };
    link.append(element("span", attributes, solved === total ? "✓" : `${solved}/${total}`));
  }
}

export const startSidebarMarks = () => progressStore.watch(markSidebar);

// How progress is shown in passing: the meter, the storage warning and the marks in the sidebar.

import { element } from "../page/dom.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { questionKey, questionState } from "./format.js";
import { progressStore } from "./store.js";
/** @import { Progress, QuestionName } from "./format.js" */

/** A question that was solved still counts when its set no longer has it. @param {QuestionName[]} names @param {Progress} progress */
export function statesOf(names, progress) {
  const [keys, sets] = [new Set(names.map(questionKey)), new Set(names.map(({ set }) => set))];
  const earlier = [...progress.questions].filter(([key, { set }]) => sets.has(set) && !keys.has(key)).map(([, record]) => questionState(record));
  return [...names.map((name) => questionState(progress.questions.get(questionKey(name)))), ...earlier.filter((state) => state === "solved")];
}

/** @param {string[]} states */
export function countSolved(states) {
  return states.filter((state) => state === "solved").length;
}

/** "3 of 8 solved", beside a bar. */
export function createMeter() {
  const [bar, words] = [element("span"), element("span")];
  const track = element("span", { class: "nim-meter-track" }, bar);
  const node = element("span", { class: "nim-meter nim-live" }, track, words);
  /** @param {string[]} states */
  function show(states) {
    const [solved, total] = [countSolved(states), states.length];
    bar.style.width = `${(100 * solved) / (total || 1)}%`;
    words.textContent = say(solved === total ? "progress.all" : "progress.some", { solved, total });
  }
  return { node, show };
}

/** Empty while all is well. */
export function createStorageWarning() {
  const node = element("p", { class: "nim-warning nim-live", role: "status" });
  progressStore.watch(() => {
    const { trouble } = progressStore.read();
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
    const states = statesOf(pages[link.pathname] ?? [], progress);
    const [solved, total] = [countSolved(states), states.length];
    if (!solved) continue;
    const label = say("progress.some", { solved, total });
    const attributes = { class: "nim-sidebar-mark", role: "img", "aria-label": label, title: label };
    link.append(element("span", attributes, solved === total ? "✓" : `${solved}/${total}`));
  }
}

export const startSidebarMarks = () => progressStore.watch(markSidebar);

// The `map` directive: how much of each lesson is solved, and where to go on.

import { PRIMARY, element } from "../page/dom.js";
import { say } from "../page/words.js";
import { rememberPages, tallyOf } from "./marks.js";
import { progressStore } from "./store.js";
/** @import { QuestionName } from "./format.js" */

/** @param {HTMLElement} map */
export function startMap(map) {
  const lessons = [...map.querySelectorAll("li")].map((item) => {
    const link = /** @type {HTMLAnchorElement} */ (item.querySelector("a"));
    /** @type {QuestionName[]} */
    const names = JSON.parse(item.dataset.questions ?? "[]");
    const title = item.querySelector(".nim-map-name")?.textContent ?? "";
    return { item, link, names, title, count: link.appendChild(element("small")) };
  });
  const onward = element("a", PRIMARY);
  map.prepend(element("p", { class: "nim-live" }, onward));
  rememberPages(Object.fromEntries(lessons.map(({ link, names }) => [link.pathname, names])));

  progressStore.watch(({ progress }) => {
    const shares = lessons.map(({ item, names, count }) => {
      const { solved, total } = tallyOf(names, progress);
      count.textContent = solved ? say(solved === total ? "progress.all" : "progress.some", { solved, total }) : "";
      item.style.setProperty("--share", `${solved / total}`);
      return solved / total;
    });
    // Records stand in the order in which their questions were first tried.
    const tried = [...progress.questions.values()].map(({ set }) => lessons.findIndex(({ names }) => names.some((name) => name.set === set)));
    const latest = tried.filter((index) => index >= 0).at(-1);
    const next = lessons.find((_, index) => index >= (latest ?? 0) && shares[index] < 1) ?? lessons.find((_, index) => shares[index] < 1);
    lessons.forEach((lesson) => lesson.item.classList.toggle("nim-map-next", lesson === next));
    onward.hidden = !next;
    onward.href = next?.link.href ?? "";
    onward.textContent = say(latest === undefined ? "progress.map-start" : "progress.map-continue", { title: next?.title ?? "" });
  });
}

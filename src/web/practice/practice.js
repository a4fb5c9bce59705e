// The `exercises` and `ask` directives: their questions, and how much of a set is solved.

import { createMeter, createStorageWarning, questionsOnThisPage, rememberThisPage } from "../progress/marks.js";
import { startQuestion } from "./question.js";

/** The author's own folds that follow a question take the place of its bare answer. @param {HTMLElement} box @param {HTMLElement} item */
function adoptFolds(box, item) {
  const folds = [];
  for (let next = box.nextElementSibling; next?.matches("details.nim-answer"); next = next.nextElementSibling) folds.push(next);
  const [own, model] = [item.querySelector(".nim-solution"), folds.pop()];
  if (!own || !model) return;
  if (folds.length && !JSON.parse(item.dataset.request ?? "").item.hints) item.querySelector(".nim-hint")?.remove();
  folds.forEach((fold) => fold.classList.add("nim-hint"));
  model.classList.add("nim-solution");
  own.querySelector("summary")?.remove();
  model.querySelector("summary")?.after(...own.childNodes);
  own.replaceWith(...folds, model);
}

/** @param {HTMLElement} box */
export function startPractice(box) {
  const items = [...box.querySelectorAll("li")].filter((item) => item.matches(".nim-question"));
  const set = box.dataset.set ?? "";
  const names = items.map(({ dataset: { kind = "", position = "" } }) => ({ set, kind, position }));
  const seen = names.map(({ position }) => position);
  if (box.matches(".nim-ask")) adoptFolds(box, items[0]);
  items.forEach((item, index) => startQuestion(item, names[index], seen));
  if (box.matches(".nim-exercises") || !questionsOnThisPage.length) box.querySelector("ol, ul")?.before(createStorageWarning());
  if (!questionsOnThisPage.length) queueMicrotask(rememberThisPage);
  questionsOnThisPage.push(...names);
  if (!box.matches(".nim-ask")) box.querySelector(".nim-label")?.append(" ", createMeter(names));
}

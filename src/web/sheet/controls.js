// The boards and buttons with which a sheet's questions are answered. None says whether an answer is right.

import { engine } from "../engine/client.js";
import { element, paragraph, prose, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { createPieces } from "../pieces/pieces.js";
import { TWO_WAY_ANSWERS } from "../practice/answer.js";
import { addGame, createTable, fill, toggle } from "../practice/controls.js";

/** @import { OwnQuestion } from "../engine/types.js" */
/** @import { Field } from "../practice/controls.js" */

/** @param {OwnQuestion} question @param {Field} field @param {string} name The pupil's. */
export function createControls(question, field, name) {
  const node = element("div", { class: "nim-sheet-controls" });
  const { kind, position } = question;
  const complain = (/** @type {unknown} */ error) => node.append(paragraph(error));
  const twoWays = TWO_WAY_ANSWERS[kind];
  if (twoWays) node.append(createChoice(field, twoWays, (answer) => say(`practice.choose-${answer}`)));
  if (kind === "table") node.append(createTable(field, question.labels));
  if (kind === "find-mistake") node.append(createChoice(field, question.labels, (number) => say("sheet.move-number", { number })));
  if (kind === "choice" || kind === "faulty-line") node.append(createChoice(field, question.labels, (label) => label));
  if (node.firstChild) node.classList.add("nim-in-place-of-field");
  if (!position || !NIM_ENGINE.wasm) return node;
  if (kind === "move" || kind === "all-moves") addMoveBoard(node, field, position, kind === "all-moves").catch(complain);
  if (kind === "win-game") addGameFor(node, field, position, name).catch(complain);
  return node;
}

/** @param {Field} field @param {string[]} answers @param {(answer: string) => string} label */
function createChoice(field, answers, label) {
  const buttons = answers.map((answer) => toggle(label(answer), field, () => field.value === answer, (was) => (was ? "" : answer)));
  const node = row(...buttons);
  // An answer in other words, from a loaded file, must stay in sight.
  field.addEventListener("input", () => node.parentElement?.classList.toggle("nim-in-place-of-field", ["", ...answers].includes(field.value)));
  return node;
}

/** @param {HTMLElement} node @param {Field} field @param {string} start @param {boolean} isList */
async function addMoveBoard(node, field, start, isList) {
  const opening = await engine("game", { start, moves: [] });
  const status = element("p", { role: "status" }, say(isList ? "sheet.make-moves" : "sheet.make-move"));
  const pieces = createPieces(async (move) => {
    await pieces.show(opening, { enabled: false });
    const after = await engine("game", { start, moves: [move] });
    const words = after.last?.words ?? move;
    const earlier = isList ? field.value.split(";").map((it) => it.trim()).filter((it) => it && it !== "none") : [];
    fill(field, [...new Set([...earlier, words])].join("; "));
    status.textContent = say("sheet.move-made", { move: words });
    await pieces.show(after, { enabled: false, last: after.last });
    await pieces.show(opening, { sameGame: true });
  });
  await pieces.show(opening);
  const none = toggle(say("practice.no-move"), field, () => field.value === "none", (was) => (was ? "" : "none"));
  none.ariaPressed = `${field.value === "none"}`;
  node.append(pieces.node, status, row(none));
}

/** A win puts its replay code in the field. @param {HTMLElement} node @param {Field} field @param {string} start @param {string} name */
async function addGameFor(node, field, start, name) {
  const status = element("p", { role: "status" });
  // The printed task sends the pupil to the playground.
  const task = [...(field.closest("article")?.querySelectorAll(":scope > p > code") ?? [])].reverse().find((it) => it.textContent === start);
  task?.parentElement?.replaceChildren(...prose(say("sheet.win-here")));
  field.closest("article")?.querySelector(".advice")?.remove();
  await addGame(node, start, name, (code) => (fill(field, code), (status.textContent = say("sheet.game-won"))));
  node.after(status);
}

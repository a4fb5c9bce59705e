// The ways of giving an answer: buttons, a field and the board.

import { engine } from "../engine/client.js";
import { PRIMARY, button, element, fold, row } from "../page/dom.js";
import { createForm, submitButton, textInput } from "../page/forms.js";
import { createFullScreen } from "../page/full-screen.js";
import { say } from "../page/words.js";
import { createPieces } from "../pieces/pieces.js";
import { createChoiceButtons, createOrdering } from "./offers.js";
import { addGame, createTable } from "./controls.js";
import { createProofForm } from "./proof.js";
/** @import { Marked } from "../engine/types.js" */

const MAX_TYPED_LENGTH = 2000;

/** @type {Record<string, string[] | undefined>} */
export const TWO_WAY_ANSWERS = { outcome: ["N", "P"], "first-or-second": ["first", "second"] };

/**
 * @typedef {(answer: string) => Promise<Marked["status"] | null>} Submit Null if it was not marked.
 *
 * @typedef {object} Asking
 * @property {string} kind
 * @property {string} position
 * @property {string[]} labels Of what it offers, or the names of a position's numbers.
 * @property {string} request
 * @property {HTMLElement} item
 * @property {{load: () => string, save: (answer: string) => void}} draft For an answer that takes long to write.
 * @property {Submit} submit
 * @property {(message: unknown) => void} tell
 */

/** @type {Record<string, ((asking: Asking) => HTMLElement) | undefined>} */
const CONTROLS = {
  outcome: createTwoWays,
  "first-or-second": createTwoWays,
  choice: createChoiceButtons,
  "faulty-line": createChoiceButtons,
  "find-mistake": createChoiceButtons,
  order: createOrdering,
  proof: createProofForm,
  table: createTableAnswer,
  "win-game": createGameAnswer,
};

/** @param {Asking} asking */
export const createAnswerControls = (asking) => (CONTROLS[asking.kind] ?? createTypedAnswer)(asking);

/** @param {Asking} asking */
function createTwoWays({ kind, submit }) {
  const offer = (/** @type {string} */ answer) => button(say(`practice.choose-${answer}`), () => submit(answer));
  return element("div", { class: "nim-row nim-live" }, ...(TWO_WAY_ANSWERS[kind] ?? []).map(offer));
}

/** @param {Asking} asking */
function createTableAnswer({ item, labels, draft, submit }) {
  const field = element("input", { type: "hidden", value: draft.load() });
  const table = createTable(field, labels);
  field.dispatchEvent(new Event("input"));
  field.addEventListener("input", () => draft.save(field.value));
  item.querySelector(".nim-prompt .nim-svg")?.classList.add("nim-offered");
  const check = button(say("practice.check"), () => submit(field.value), PRIMARY);
  return element("div", { class: "nim-live" }, table, row(check));
}

/** @param {Asking} asking */
function createGameAnswer({ position, submit, tell }) {
  const node = element("div", { class: "nim-live" });
  addGame(node, position, "", submit).catch(tell);
  return node;
}

/** A phone's keyboard has none of a rule's signs in view. @param {HTMLInputElement} field @param {string[]} names */
function createRuleKeys(field, names) {
  const key = (/** @type {string} */ word) =>
    button(word, () => {
      field.setRangeText(`${word} `.padStart(/\S$/.test(field.value) ? word.length + 2 : 0), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
      field.focus();
    });
  return element("div", { class: "nim-row nim-keys", role: "group", "aria-label": say("practice.keys") }, ...[...names, ...say(names.length > 1 ? "practice.rule-keys-several" : "practice.rule-keys").split(" | ")].map(key));
}

/** @param {Asking} asking */
function createTypedAnswer(asking) {
  const { kind, labels, submit } = asking;
  const isOneNumber = kind === "counterexample" && labels.length === 1;
  const isNumeric = isOneNumber || ["nim-sum", "grundy", "number"].includes(kind);
  const field = textInput({ inputmode: isNumeric && "numeric", maxlength: MAX_TYPED_LENGTH });
  const label = element("label", {}, say(`practice.ask-${isOneNumber ? "one-number" : kind}`, { names: labels.join(", ") }), field);
  const check = submitButton(say("practice.check"), PRIMARY);
  const typing = element("div", { class: "nim-row nim-fields" }, label, check);
  const form = createForm(send, { class: "nim-typed" }, typing, kind === "rule" ? createRuleKeys(field, labels) : "");
  const node = element("div", { class: "nim-live" }, form);
  const list = createAnswerList(field);
  const board = kind === "move" || kind === "all-moves" ? createAnswerBoard(asking, list.add) : null;

  async function send() {
    // A move that is chosen on the board, and not yet made, is the reader's answer too.
    if (!field.value.trim() && (await board?.playChosen()) && kind === "move") return;
    submit([...list.moves(), field.value.trim()].filter(Boolean).join("; "));
  }

  if (!board) return node;

  // The question and its feedback go with the board.
  const fullScreen = createFullScreen(() => node.closest("li") ?? node);
  const actions = row(kind === "all-moves" ? check : "", button(say("practice.no-move"), () => submit("none")), fullScreen.control);
  form.replaceChildren(actions, fold("nim-type-it", say("practice.type-it"), typing));
  node.prepend(board.node, list.node);
  return node;
}

/** The moves made on the board so far. @param {HTMLElement} fallback Takes the focus from a removed one. */
function createAnswerList(fallback) {
  const node = element("ul", { class: "nim-answer-list", "aria-label": say("practice.your-moves") });
  /** @type {Set<string>} */
  const moves = new Set();

  /** @param {string} move In words, which the engine also reads. */
  function add(move) {
    if (moves.has(move)) return;
    moves.add(move);
    const remove = () => {
      moves.delete(move);
      const neighbour = item.nextElementSibling ?? item.previousElementSibling;
      (neighbour?.querySelector("button") ?? fallback).focus();
      item.remove();
    };
    const label = say("practice.remove", { move });
    const item = element("li", {}, button(`${move} ✕`, remove, { "aria-label": label }));
    node.append(item);
  }
  return { node, add, moves: () => [...moves] };
}

/**
 * A move on it is the answer, or for `all-moves` one more for the list.
 * @param {Asking} asking
 * @param {(move: string) => void} addToList
 */
function createAnswerBoard({ kind, position, submit, tell }, addToList) {
  const node = element("div", { class: "nim-answer-board" });
  const start = engine("game", { start: position, moves: [] });
  const pieces = createPieces((move) => play(move).catch(tell));

  /** @param {string} move */
  async function play(move) {
    await pieces.show(await start, { enabled: false });
    const after = await engine("game", { start: position, moves: [move] });
    await pieces.show(after, { enabled: false, last: after.last });
    const words = after.last?.words ?? move;
    if (kind === "all-moves") {
      addToList(words);
      tell(say("practice.added", { move: words }));
    } else if ((await submit(words)) === "right") {
      return;
    }
    await pieces.show(await start, { sameGame: true });
  }

  start
    .then((shown) => pieces.show(shown))
    .then(() => node.append(pieces.node))
    .catch(tell);

  async function playChosen() {
    const move = pieces.chosen();
    if (move) await play(move).catch(tell);
    return Boolean(move);
  }
  return { node, playChosen };
}

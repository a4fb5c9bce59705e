// The form that sets up a game. It only writes notation; the engine judges it.

import { PRIMARY, button, element, prose, row } from "../page/dom.js";
import { boardFold, createForm, fieldGrid, fieldLine, labelledField, selectMenu, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { topicOf } from "../pieces/kinds.js";
import { inFormWords } from "./faults.js";
import { OPPONENTS } from "./match.js";
import { dealtPosition, positionWords, settingLabel, settingPlaceholder, settingWord } from "./notation.js";
/** @import { Calls, Shown } from "../engine/types.js" */
/** @import { Match, Setup } from "./match.js" */

const DEALT_HEAP_COUNTS = [3, 4, 5];
const MAX_DEALT_HEAP = 9;

/**
 * @param {Calls["catalogue"][1]} catalogue
 * @param {DOMStringMap} options The widget's. With `fixedRules`, only the players can be changed.
 * @param {(setup: Setup) => Promise<boolean>} begin
 * @param {() => void} reveal Brings the board into view.
 */
export function createBoardSettings(catalogue, options, begin, reveal) {
  const isPlayground = "playground" in options;
  const isFixed = "fixedRules" in options;
  const game = selectMenu(catalogue.map((entry) => [entry.game, entry.title]));
  const opponent = selectMenu(OPPONENTS.map((name) => [name, say(`board.opponent-${name}`)]));
  const first = selectMenu(["you", "computer"].map((name) => [name, say(`board.${name}`)]));
  const ending = selectMenu([
    ["", say("board.ending-normal")],
    ["misere", say("board.ending-misere")],
  ]);
  const numbers = textInput();
  const numbersField = labelledField("", numbers);
  const notation = textInput();
  const keyFields = [...new Set(catalogue.flatMap(({ keys }) => keys))].map((key) => {
    const input = textInput({ placeholder: settingPlaceholder(key, say("board.usual")) });
    const field = labelledField(settingLabel(key), input);
    field.dataset.key = key;
    return { key, input, field };
  });
  const message = element("p", { class: "nim-board-message", role: "alert" });
  /** @type {Shown | null} */
  let opening = null;
  let isEdited = false;
  const listed = () => catalogue.find((entry) => entry.game === opening?.game);

  /** @param {unknown} error @param {boolean} [isNotation] Whether the reader typed notation. */
  function complain(error, isNotation = false) {
    const labelOf = (/** @type {string=} */ key) => (key ? settingLabel(key) : `${numbersField.children[0].textContent}`);
    message.replaceChildren(...prose(isNotation ? error : inFormWords(error, listed(), labelOf)));
    node.open = true;
  }

  /** @param {string} start @param {boolean} [isNotation] @returns {Promise<boolean>} */
  async function apply(start, isNotation) {
    message.replaceChildren(say("board.working"));
    try {
      const setup = /** @type {Setup} */ ({ start, opponent: opponent.value, first: first.value });
      return await begin(setup);
    } catch (error) {
      complain(error, isNotation);
      return false;
    }
  }

  /** @param {string} start @param {boolean} [isNotation] */
  async function applyAndReveal(start, isNotation) {
    if (await apply(start, isNotation)) reveal();
  }

  /** @param {string} coins */
  function written(coins) {
    const settings = keyFields
      .filter(({ field, input }) => !field.hidden && input.value.trim())
      .map(({ key, input }) => settingWord(key, input.value));
    if (opening?.settings.title) settings.push(`title=${opening.settings.title}`);
    return [opening?.game, positionWords(coins, opening?.numbers ?? ""), ...settings, ending.value].join(" ");
  }

  const chosenStart = () => (isEdited && !isFixed ? written(numbers.value) : (opening?.position.notation ?? ""));

  async function dealAnother() {
    message.replaceChildren(say("board.working"));
    try {
      await applyAndReveal(await dealtPosition(written(numbers.value)));
    } catch (error) {
      complain(error);
    }
  }

  /** @param {number} count */
  function deal(count) {
    const heap = () => 1 + Math.floor(Math.random() * MAX_DEALT_HEAP);
    applyAndReveal(written(Array.from({ length: count }, heap).join(" ")));
  }

  game.addEventListener("change", () => {
    apply(catalogue[game.selectedIndex].playground_start);
  });
  const firstField = labelledField(say("board.who-starts"), first);
  const offerFirst = () => (firstField.hidden = opponent.value === "friend");
  opponent.addEventListener("change", offerFirst);

  const heapDeals = DEALT_HEAP_COUNTS.map((count) =>
    button(say("board.deal-heaps", { count }), () => deal(count)),
  );
  const another = button(say("board.deal-another"), dealAnother);
  const deals = row(say("board.deal"), ...heapDeals, another);
  const fields = fieldGrid(
    isPlayground ? labelledField(say("board.game"), game) : "",
    labelledField(say("board.opponent"), opponent),
    firstField,
    ...(isFixed ? [] : [labelledField(say("board.ending"), ending), numbersField, ...keyFields.map(({ field }) => field)]),
    submitButton(say("board.start"), PRIMARY),
  );
  fields.addEventListener("input", () => {
    isEdited = true;
    const reminder = say("board.press-start");
    if (message.textContent !== reminder) message.textContent = reminder;
  });
  const node = boardFold(
    say("board.settings"),
    createForm(() => applyAndReveal(chosenStart()), {}, fields),
    isFixed ? "" : deals,
  );
  const against = element("span");
  node.children[0].append(" ", against);
  // A game is kept over a reload, so this is the only way back to the one that the text speaks of.
  const usual = /** @type {Setup} */ ({ start: options.position, opponent: options.opponent, first: options.first });
  const original = button(say("board.original"), () => begin(usual).catch(complain));
  if (isPlayground) {
    const line = fieldLine(labelledField(say("board.notation"), notation), submitButton(say("board.set-up")));
    node.append(createForm(() => applyAndReveal(notation.value, true), {}, line));
  }
  node.append(message);
  node.open = isPlayground;

  /** @param {Match} match A game that has just begun. */
  function show(match) {
    const { position, settings } = (opening = match.opening);
    const keys = listed()?.keys ?? [];
    game.value = opening.game;
    opponent.value = match.setup.opponent;
    first.value = match.setup.first;
    ending.value = position.misere ? "misere" : "";
    numbers.value = opening.numbers;
    numbersField.children[0].textContent = say(`board.numbers-${topicOf(position.board)}`);
    numbersField.dataset.key = position.board.kind;
    notation.value = position.notation;
    for (const { key, input, field } of keyFields) {
      field.hidden = !keys.includes(key);
      input.value = settings[key] ?? "";
    }
    another.hidden = Boolean(listed()?.deals_heaps);
    heapDeals.forEach((one) => (one.hidden = !another.hidden));
    against.textContent = say("board.against", { opponent: say(`board.opponent-${match.setup.opponent}`) });
    original.hidden = isPlayground || isFixed || !usual.start || usual.start === position.notation;
    isEdited = false;
    offerFirst();
    message.replaceChildren();
  }

  return { node, original, show, startAgain: () => apply(chosenStart()) };
}

// Building an assignment from groups of questions. A choice that cannot be dealt is not offered.

import { NEEDED_KEYS, settingLabel, settingPlaceholder, settingWord, withoutPosition } from "../board/notation.js";
import { button, element, prose, row } from "../page/dom.js";
import { fieldGrid, labelledField, selectMenu, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { deskEngine } from "./engine/client.js";
import { numberInput } from "./parts.js";

/** @import { ListedGame } from "../engine/types.js" */

/** @typedef {Record<string, string>} Choices A group's fields by name. A game's settings start with `=`. */

const KINDS = ["move", "outcome", "first-or-second", "all-moves", "find-mistake", "table", "grundy", "nim-sum", "zeckendorf", "win-game"];
const MENUS = { ending: ["normal", "misere"], kind: KINDS, difficulty: ["easy", "medium", "hard"] };
const USUAL = { game: "nim", ending: "normal", kind: "move", difficulty: "medium", count: "4", points: "1" };

/** As an assignment's file has it. @param {Choices} choices */
function groupOf({ game, ending, kind, count, points, difficulty, prompt, solution, ...settings }) {
  if (kind === "essay") return { kind, prompt, solution, points: Number(points) };
  const words = Object.entries(settings).flatMap(([key, value]) => (!value.trim() ? [] : key === "=" ? value : settingWord(key.slice(1), value)));
  return { game: [game, ...words].join(" ") + (ending === "misere" ? " misere" : ""), kind, difficulty, count: Number(count), points: Number(points) };
}

/** @param {HTMLElement} group @returns {Choices} */
function choicesIn(group) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (group.querySelectorAll("[data-name]"));
  return Object.fromEntries([...fields].map(({ dataset, value }) => [dataset.name, value]));
}

/** @template {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control @param {string} name @param {Control} control @param {Choices} choices */
function field(name, control, choices, label = say(`desk.${name}`)) {
  control.dataset.name = name;
  control.value = choices[name] ?? "";
  return labelledField(label, control);
}

/** A field for each setting, filled in if the game needs it; or one for the games of a sum. @param {ListedGame} game @param {Choices} choices */
function settingFields({ keys, example }, choices) {
  if (example.includes(" + ")) return [field("=", textInput(), { "=": withoutPosition(example), ...choices }, say("board.numbers-sum"))];
  return keys.map((key) => {
    const usual = NEEDED_KEYS.includes(key) ? example.split(" ").find((word) => word.startsWith(`${key}=`))?.slice(key.length + 1) : "";
    const input = textInput({ placeholder: settingPlaceholder(key, say("desk.usual")) });
    return field(`=${key}`, input, { [`=${key}`]: usual ?? "", ...choices }, settingLabel(key));
  });
}

/** Disables each option that would not deal, and leaves a choice that does where there is one. @param {HTMLElement} group @param {HTMLElement} message */
async function offerWhatWorks(group, message) {
  const choices = choicesIn(group);
  const options = Object.entries(MENUS).flatMap(([name, values]) => values.map((value) => ({ name, value })));
  const groups = [choices, ...options.map(({ name, value }) => ({ ...choices, [name]: value }))].map(groupOf);
  group.ariaBusy = "true";
  const [fault, ...faults] = (await deskEngine("choices", { groups })).result;
  if (JSON.stringify(choices) !== JSON.stringify(choicesIn(group))) return;
  group.ariaBusy = "false";
  options.forEach(({ name, value }, index) => {
    const option = group.querySelector(`[data-name=${name}] [value=${value}]`);
    option?.toggleAttribute("disabled", Boolean(faults[index]) && choices[name] !== value);
  });
  message.replaceChildren(...(fault ? prose(say("desk.group-fault", { fault })) : []));
}

/** @param {ListedGame[]} games @param {Choices} choices */
function drawnFields(games, choices) {
  const game = selectMenu(games.map(({ game, title }) => [game, title]));
  const menu = (/** @type {keyof MENUS} */ name) => field(name, selectMenu(MENUS[name].map((value) => [value, say(`desk.${name}-${value}`)])), choices);
  const gameField = field("game", game, choices);
  const settings = element("span", { class: "nim-desk-settings" }, ...settingFields(games[game.selectedIndex] ?? games[0], choices));
  game.addEventListener("change", () => settings.replaceChildren(...settingFields(games[game.selectedIndex], {})));
  return [gameField, settings, menu("ending"), menu("kind"), menu("difficulty"), field("count", numberInput({ min: 1, max: 50, required: true }), choices)];
}

/** @param {Choices} choices */
function essayFields(choices) {
  const box = (/** @type {boolean} */ required) => element("textarea", { class: "nim-field", rows: 3, required });
  return [element("input", { type: "hidden", "data-name": "kind", value: "essay" }), field("prompt", box(true), choices), field("solution", box(false), choices)];
}

/** @param {ListedGame[]} games @param {Choices[]} earlier @param {() => void} onChange */
export function createBuilder(games, earlier, onChange) {
  const list = element("div");
  const renumber = () => list.querySelectorAll("legend").forEach((legend, index) => (legend.textContent = say("desk.group", { number: index + 1 })));

  /** @param {Choices} choices */
  function add(choices) {
    const isEssay = choices.kind === "essay";
    const message = element("p", { class: "nim-desk-error", role: "alert" });
    const remove = button(say("desk.remove"), () => (group.remove(), renumber(), onChange(), more.focus()));
    const points = field("points", numberInput({ min: 0, max: 1000, step: "any", required: true }), choices);
    const fields = fieldGrid(...(isEssay ? essayFields(choices) : drawnFields(games, choices)), points);
    const group = element("fieldset", {}, element("legend"), fields, message, row(remove));
    const check = () => isEssay || offerWhatWorks(group, message).catch((error) => message.replaceChildren(...prose(error)));
    group.addEventListener("change", check);
    list.append(group);
    renumber();
    check();
  }

  const more = button(say("desk.add-group"), () => (add(USUAL), onChange()));
  const essay = button(say("desk.add-essay"), () => (add({ kind: "essay", points: "4" }), onChange()));
  (earlier.length ? earlier : [USUAL]).forEach(add);
  const choices = () => [...list.querySelectorAll("fieldset")].map(choicesIn);
  return { node: element("div", {}, list, row(more, essay)), choices, groups: () => choices().map(groupOf) };
}

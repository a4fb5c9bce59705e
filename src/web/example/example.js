// Worked examples: whole at first, a step at a time on request, and with the reader's own numbers.

import { inFormWords } from "../board/faults.js";
import { LABELLED_KEYS, positionWords, settingWord } from "../board/notation.js";
import { engine } from "../engine/client.js";
import { PRIMARY, button, element, prose, row } from "../page/dom.js";
import { createForm, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { topicOf } from "../pieces/kinds.js";
/** @import { Board } from "../engine/types.js" */

/** @param {HTMLElement} box */
export function startExample(box) {
  const steps = box.querySelector(".nim-steps");
  if (!steps) return;
  const stepper = createStepper(steps);
  const { form, offerOtherSettings } = createExampleForm(box, steps, stepper.restart);
  const toggle = button(say("example.own"), () => {
    form.hidden = !form.hidden;
    toggle.setAttribute("aria-expanded", `${!form.hidden}`);
    offerOtherSettings();
  }, { "aria-expanded": "false" });
  steps.before(element("div", { class: "nim-row nim-live" }, stepper.opener, toggle), form);
  steps.after(stepper.controls);
}

/** @param {Element} steps */
function createStepper(steps) {
  /** How many steps are shown, or null when not stepping. @type {number | null} */
  let reached = null;
  const opener = button(say("example.step-through"), () => {
    show(1);
    next.focus();
  });
  const move = (/** @type {number} */ by) => show((reached ?? 1) + by);
  const back = button(say("example.back"), () => move(-1));
  const next = button(say("example.next"), () => move(1), PRIMARY);
  const whole = button(say("example.show-all"), () => {
    show(null);
    opener.focus({ preventScroll: true });
  });
  const place = element("span", { class: "nim-step-count" });
  const spoken = element("span", { class: "nim-unseen", role: "status" });
  const bar = element("div", { class: "nim-row", hidden: true }, back, next, whole, place);

  /** @param {number | null} wanted */
  function show(wanted) {
    const all = [...steps.children];
    const step = Math.max(1, Math.min(wanted ?? all.length, all.length));
    reached = wanted === null ? null : step;
    all.forEach((one, index) => {
      one.classList.toggle("nim-later", index >= step);
      one.classList.toggle("nim-latest", index + 1 === reached);
    });
    bar.hidden = reached === null;
    back.setAttribute("aria-disabled", `${step === 1}`);
    next.setAttribute("aria-disabled", `${step === all.length}`);
    place.textContent = say("example.place", { step, steps: all.length });
    spoken.textContent = bar.hidden ? "" : `${place.textContent}. ${all[step - 1].textContent}`;
    if (bar.contains(document.activeElement)) bar.scrollIntoView({ block: "nearest" });
  }

  const controls = element("div", { class: "nim-live" }, bar, spoken);
  return { opener, controls, restart: () => show(reached && 1) };
}

/**
 * @param {HTMLElement} box
 * @param {Element} steps
 * @param {() => void} onChange Called once other steps are in place.
 */
function createExampleForm(box, steps, onChange) {
  const { game = "", numbers = "", settings = "{}", misere, replies, kind = "", piece } = box.dataset;
  const label = box.querySelector(".nim-label");
  const original = { steps: [...steps.children], label: label?.textContent ?? "" };
  const numbersField = textInput({ value: numbers });
  const numbersKey = `numbers-${topicOf(/** @type {Board} */ ({ kind, piece }))}`;
  /** @param {string} [key] A setting's. */
  const labelOf = (key) => (!key ? say(`example.${numbersKey}`) : LABELLED_KEYS.includes(key) ? say(`example.setting-${key}`) : key);
  const fields = element("div", { class: "nim-row nim-fields" });
  fields.append(element("label", { "data-key": kind }, labelOf(), numbersField));
  /** @type {Map<string, HTMLInputElement>} */
  const settingFields = new Map();

  /** @param {string} key @param {string} value */
  function offerSetting(key, value) {
    if (settingFields.has(key)) return;
    const input = textInput({ value, placeholder: !value && say("example.optional") });
    settingFields.set(key, input);
    fields.append(element("label", { "data-key": key, hidden: key === "title" }, labelOf(key), input));
  }
  for (const [key, value] of Object.entries(JSON.parse(settings))) offerSetting(key, value);

  const listed = async () => (await engine("catalogue", {}).catch(tell))?.find((one) => one.game === game);

  /** The notation leaves out a setting that has its usual value. */
  async function offerOtherSettings() {
    (await listed())?.keys.forEach((key) => offerSetting(key, ""));
  }

  const ending = element("input", { type: "checkbox", checked: misere !== undefined });
  const status = element("p", { role: "status" });
  const restore = element("button", { type: "reset", class: "nim-button" }, say("example.original"));
  const form = createForm(
    workOut,
    { class: "nim-own nim-live", hidden: true },
    fields,
    element("label", { class: "nim-ending" }, ending, say("example.misere")),
    row(submitButton(say("example.work"), PRIMARY), restore),
    status,
  );
  let requests = 0;

  /** @param {unknown} message @param {boolean} [isFault] */
  function tell(message, isFault = false) {
    status.className = isFault ? "nim-warning" : "";
    status.replaceChildren(...prose(message));
  }

  /** @param {Element[]} shown @param {string} title @param {string} message */
  function put(shown, title, message) {
    steps.replaceChildren(...shown);
    label?.replaceChildren(title);
    onChange();
    tell(message);
  }

  function notation() {
    const filled = [...settingFields].filter(([, input]) => input.value.trim());
    const pairs = filled.map(([key, input]) => settingWord(key, input.value));
    return [game, positionWords(numbersField.value, numbers), ...pairs, ending.checked ? "misere" : ""].join(" ").trim();
  }

  async function workOut() {
    const [request, position] = [++requests, notation()];
    tell(say("example.working"));
    try {
      const shown = await engine("game", { start: position, moves: [] });
      // A game that is too long to follow still has its working.
      const whole = replies ? await engine("example", { position, replies: [] }).catch(() => null) : null;
      const worked = whole ?? (await engine("example", { position, replies: null }));
      if (request !== requests) return;
      const made = worked.map((html) => Object.assign(element("div", { class: "nim-step" }), { innerHTML: html }));
      const message = say("example.showing", { position: shown.position.words });
      const note = replies && !whole ? ` ${say("example.too-long")}` : "";
      put(made, say("example.label", { title: shown.title }), message + note);
    } catch (error) {
      const message = inFormWords(error, await listed(), labelOf);
      if (request === requests) tell(message, true);
    }
  }

  form.addEventListener("reset", () => {
    requests += 1;
    put(original.steps, original.label, say("example.restored"));
  });
  return { form, offerOtherSettings };
}

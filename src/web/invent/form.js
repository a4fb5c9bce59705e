// The form of an `invent` directive. It only gathers what is typed; the engine judges it.

import { element, prose, table } from "../page/dom.js";
import { createForm, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
/** @import { Draft, DraftFault } from "../engine/types.js" */

/** Each kind of game, and its fields. @type {Record<string, DraftText[]>} */
export const INVENT_FIELDS = {
  subtraction: ["set", "heaps"],
  octal: ["code", "rows"],
  strip: ["length", "corners", "coins"],
  graph: ["graph", "token"],
};
const DIGIT_PARTS = [1, 2, 4];
const MIN_DIGIT_ROWS = 3;
const MAX_DIGIT_ROWS = 30;

/** @typedef {Exclude<keyof Draft, "misere">} DraftText */

/**
 * Check boxes that spell an octal code: each digit is the sum of the ticked boxes in its row.
 * @param {(code: string) => void} write
 */
function createDigitBoxes(write) {
  const heads = ["take", ...DIGIT_PARTS.map((part) => `leave-${part}`), "digit"];
  const grid = table(heads.map((key) => say(`invent.${key}`)), []);
  const [body] = grid.tBodies;
  /** @type {{boxes: HTMLInputElement[], digit: HTMLElement}[]} */
  const rows = [];

  function addRow() {
    const take = rows.length;
    // Before the point, only a 4 has a meaning.
    const parts = take ? DIGIT_PARTS : DIGIT_PARTS.slice(-1);
    const boxes = parts.map((value) => {
      const label = say("invent.box", { take, leave: say(`invent.leave-${value}`) });
      return element("input", { type: "checkbox", value, "aria-label": label });
    });
    const digit = element("td");
    const cells = DIGIT_PARTS.map((part) => {
      const box = boxes[parts.indexOf(part)];
      return element("td", {}, box ? element("label", {}, box) : "");
    });
    body.append(element("tr", {}, element("th", { scope: "row" }, `${take}`), ...cells, digit));
    rows.push({ boxes, digit });
  }

  /** There is always a spare row. @param {number[]} digits */
  function show(digits) {
    const wanted = Math.min(Math.max(MIN_DIGIT_ROWS, digits.length), MAX_DIGIT_ROWS) + 1;
    while (rows.length < wanted) addRow();
    rows.forEach(({ boxes, digit }, take) => {
      digit.textContent = `${digits[take] ?? 0}`;
      for (const box of boxes) box.checked = Boolean(digits[take] & Number(box.value));
    });
  }

  body.addEventListener("input", () => {
    const digits = rows.map(({ boxes }) => boxes.reduce((sum, box) => sum + (box.checked ? Number(box.value) : 0), 0));
    while (digits.length > 2 && digits.at(-1) === 0) digits.pop();
    show(digits);
    write(`${digits[0]}.${digits.slice(1).join("")}`);
  });
  show([]);
  return { node: element("div", { class: "nim-invent-digits" }, grid), show };
}

/**
 * @param {string} id
 * @param {string} name
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 */
function inventField(id, name, control) {
  const fault = element("p", { class: "nim-invent-fault", id: `${id}-fault`, "aria-live": "polite" });
  const help = control instanceof HTMLSelectElement ? [] : prose(say(`invent.${name}-help`));
  Object.assign(control, { id, name });
  control.setAttribute("aria-describedby", `${id}-help ${id}-fault`);
  const node = element(
    "div",
    { class: "nim-invent-field" },
    element("label", { for: id }, say(`invent.${name}`)),
    element("small", { id: `${id}-help` }, ...help),
    control,
    fault,
  );
  return { node, control, fault };
}

/** @param {string} id @param {() => void} changed */
export function createInventForm(id, changed) {
  const kinds = Object.keys(INVENT_FIELDS);
  const plain = { class: "nim-field", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const menu = (/** @type {string} */ name, /** @type {string[]} */ values) =>
    element("select", plain, ...values.map((value) => element("option", { value }, say(`invent.${name}-${value}`))));
  /** @type {Record<string, HTMLSelectElement | HTMLTextAreaElement | undefined>} */
  const special = {
    kind: menu("kind", kinds),
    ending: menu("ending", ["normal", "misere"]),
    graph: element("textarea", { ...plain, rows: 7 }),
  };
  /** @type {DraftText[]} */
  const texts = ["title", "kind", ...Object.values(INVENT_FIELDS).flat()];
  const fields = Object.fromEntries(
    [...texts, "ending"].map((name) => [name, inventField(`${id}-${name}`, name, special[name] ?? textInput())]),
  );
  const digits = createDigitBoxes((code) => (fields.code.control.value = code));
  fields.code.node.append(digits.node);

  const node = createForm(() => {}, { "aria-label": say("invent.form") }, ...Object.values(fields).map((field) => field.node));
  function showKind() {
    for (const [kind, names] of Object.entries(INVENT_FIELDS)) {
      for (const name of names) fields[name].node.hidden = kind !== fields.kind.control.value;
    }
  }
  node.addEventListener("input", () => {
    showKind();
    changed();
  });

  return {
    node,
    showDigits: digits.show,

    read() {
      const typed = Object.fromEntries(texts.map((name) => [name, fields[name].control.value]));
      return /** @type {Draft} */ ({ ...typed, misere: fields.ending.control.value === "misere" });
    },

    /** @param {Draft} draft */
    write(draft) {
      for (const name of texts) fields[name].control.value = draft[name];
      fields.ending.control.value = draft.misere ? "misere" : "normal";
      showKind();
    },

    /** @param {DraftFault | null} found */
    showFault(found) {
      for (const [name, { control, fault }] of Object.entries(fields)) {
        const message = found?.field === name ? found.message.replace(/^./, (first) => first.toUpperCase()) : "";
        control.setAttribute("aria-invalid", `${message !== ""}`);
        // A screen reader would repeat a message that is set again.
        if (fault.textContent !== message.replaceAll("`", "")) fault.replaceChildren(...(message ? prose(message) : []));
      }
    },
  };
}

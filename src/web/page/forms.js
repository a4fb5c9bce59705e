// Fields, menus and forms that several widgets use.

import { button, element, fold } from "./dom.js";
import { say } from "./words.js";
/** @import { Attributes } from "./dom.js" */

/** @param {string} label @param {HTMLElement} control */
export function labelledField(label, control) {
  return element("label", { class: "nim-board-field" }, element("span", {}, label), control);
}

/** @param {Attributes} [attributes] */
export function textInput(attributes = {}) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return element("input", { class: "nim-field", ...plain, ...attributes });
}

/** @param {string[][]} options Each a value and its label. */
export function selectMenu(options) {
  const made = options.map(([value, label]) => element("option", { value }, label));
  return element("select", { class: "nim-field" }, ...made);
}

/** @param {string} summary @param {(Node | string)[]} children */
export const boardFold = (summary, ...children) => fold("nim-board-fold", summary, ...children);

/** @param {(Node | string)[]} fields */
export const fieldGrid = (...fields) => element("div", { class: "nim-board-fields" }, ...fields);

/** A field with its button, or the like. @param {(Node | string)[]} children */
export const fieldLine = (...children) => element("div", { class: "nim-board-line" }, ...children);

/** @param {string} label @param {Attributes} [attributes] */
export const submitButton = (label, attributes = {}) => element("button", { class: "nim-button", ...attributes }, label);

/** A button, and the hidden picker that it opens. @param {string} label @param {(files: File[]) => void} take @param {Attributes} [attributes] */
export function fileButton(label, take, attributes = {}) {
  const picker = element("input", { type: "file", hidden: true, ...attributes });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length) take(files);
  });
  return [button(label, () => picker.click()), picker];
}

/** @param {() => void} submit @param {Attributes} attributes @param {(Node | string)[]} children */
export function createForm(submit, attributes, ...children) {
  const form = element("form", attributes, ...children);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return form;
}

/**
 * Text to copy. It is always shown, since a page may be denied the clipboard.
 * @param {string} label
 * @param {string} action
 */
export function createCopyable(label, action) {
  const input = textInput({ readonly: true });
  const outcome = element("p", { class: "nim-board-message", "aria-live": "polite" });
  const copy = button(action, async () => {
    try {
      await navigator.clipboard.writeText(input.value);
      outcome.textContent = say("board.copied");
    } catch {
      input.focus();
      input.select();
      outcome.textContent = say("board.copy-by-hand");
    }
  });
  input.addEventListener("focus", () => input.select());
  const line = fieldLine(labelledField(label, input), copy);

  /** @param {string} text */
  function show(text) {
    input.value = text;
    outcome.textContent = "";
  }

  return { node: element("div", {}, line, outcome), show };
}

// The reader's programming language, which a lesson's examples, steps and labs all follow.

import { button, element } from "../page/dom.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { progressStore } from "../progress/store.js";
import { LAB_LANGUAGES, asLanguage } from "./program.js";
/** @import { Language } from "./program.js" */

const CHOSEN = "nim-language-chosen";

/** Newest first. */
export const writtenPrograms = () => [...progressStore.read().progress.programs.values()].sort((one, other) => other.edited - one.edited);

/** The last one chosen, or else the last one written in. */
export const usualLanguage = () => asLanguage(readStored("language").language) ?? asLanguage(writtenPrograms()[0]?.language);

/** @param {Language} language */
export function chooseLanguage(language) {
  writeStored("language", { version: 1, language });
  document.documentElement.dataset.language = language;
  dispatchEvent(new CustomEvent(CHOSEN, { detail: language }));
}

/** @param {(language: Language) => void} follow */
export const onLanguage = (follow) => addEventListener(CHOSEN, (event) => follow(/** @type {CustomEvent} */ (event).detail));

/** Hides the examples in the other language. */
export function showUsualLanguage() {
  if (document.querySelector(".nim-python, .nim-javascript")) document.documentElement.dataset.language = usualLanguage() ?? LAB_LANGUAGES[0];
}

/** @param {HTMLElement} widget */
export function startLanguageSwitch(widget) {
  const buttons = LAB_LANGUAGES.map((language) => button(say(`lab.${language}`), () => chooseLanguage(language)));
  const show = (/** @type {Language} */ chosen) => buttons.forEach((made, index) => (made.ariaPressed = `${LAB_LANGUAGES[index] === chosen}`));
  widget.append(element("div", { class: "nim-row nim-live", role: "group", "aria-label": say("lab.switch") }, say("lab.switch"), ...buttons));
  onLanguage(show);
  show(usualLanguage() ?? LAB_LANGUAGES[0]);
}

// The entry point of a sheet that stands alone: a pupil's own page, or a SCORM package's.

import { paragraph } from "../page/dom.js";
import { startOnPlatform } from "./scorm.js";
import { startInBrowser } from "./sheet.js";

/** @returns {any} */
const setup = () => JSON.parse(document.querySelector("script.nim-sheet-setup")?.textContent ?? "");

globalThis.NIM_SHEET = {
  start() {
    document.querySelector(".save")?.remove();
    startInBrowser(/** @type {HTMLElement} */ (document.querySelector(".sheet")), setup());
  },

  startOnPlatform() {
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    startOnPlatform(main, setup()).catch((error) => main.append(paragraph(error, { role: "alert" })));
  },
};

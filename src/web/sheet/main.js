// The entry point of a sheet that stands alone: a pupil's own page, or a SCORM package's.

import { paragraph } from "../page/dom.js";
import { createFinish } from "./finish.js";
import { startOnPlatform } from "./scorm.js";
import { enhanceSheet } from "./sheet.js";
import { keptInBrowser } from "./storage.js";

/** @returns {any} */
const setup = () => JSON.parse(document.querySelector("script.nim-sheet-setup")?.textContent ?? "");

globalThis.NIM_SHEET = {
  start() {
    const [section, own] = [/** @type {HTMLElement} */ (document.querySelector(".sheet")), setup()];
    document.querySelector(".save")?.remove();
    section.append(createFinish(enhanceSheet(section, own, keptInBrowser(own))));
  },

  startOnPlatform() {
    const main = /** @type {HTMLElement} */ (document.querySelector("main"));
    startOnPlatform(main, setup()).catch((error) => main.append(paragraph(error, { role: "alert" })));
  },
};

// The entry point of the teacher's desk, and of the page that a class's link opens.

import { paragraph } from "../page/dom.js";
import { startDesk } from "./desk.js";
import { deskEngine, loadDeskEngine } from "./engine/client.js";
import { startHomework } from "./homework.js";
import { hasClassLink } from "./link.js";

globalThis.NIM_DESK = { deskEngine, loadDeskEngine };

// A book with no page for homework opens it at the desk's.
const isHomework = (/** @type {HTMLElement} */ widget) => widget.matches(".nim-homework") || hasClassLink();

for (const widget of document.querySelectorAll(".nim-worksheets, .nim-homework")) {
  if (!(widget instanceof HTMLElement)) continue;
  const wasLink = hasClassLink();
  addEventListener("hashchange", () => (wasLink || hasClassLink()) && location.reload());
  const start = isHomework(widget) ? startHomework : startDesk;
  start(widget).catch((error) => widget.replaceChildren(paragraph(error, { role: "alert" })));
}

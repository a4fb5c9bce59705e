// The end of a sheet: what is still blank or unreadable, handing in, and loading a saved file.

import { button, element, htmlBlock, prose, row } from "../page/dom.js";
import { fileButton, labelledField, textInput } from "../page/forms.js";
import { createHandIn, fileStem } from "../page/hand-in.js";
import { say } from "../page/words.js";
import { SHEET_VERSION, readWork } from "./storage.js";

/** @import { LiveSheet } from "./sheet.js" */

const MAX_FILE_BYTES = 1_000_000;
const PAUSE_MS = 400;

/** Keeps itself up to date. @param {LiveSheet} sheet */
function createChecklist(sheet) {
  const node = element("div", { class: "nim-sheet-checklist" });
  let [timer, turn] = [0, 0];

  async function refresh() {
    const own = ++turn;
    const items = (await sheet.check()).flatMap(({ number, answer, mark, place }) => {
      if (answer && mark?.status !== "unclear") return [];
      const words = say(answer ? "sheet.unreadable" : "sheet.blank", { number });
      const go = () => place.scrollIntoView();
      return element("li", {}, button(words, go, { class: "nim-as-link" }), answer && mark ? htmlBlock(mark.advice) : "");
    });
    if (own === turn) node.replaceChildren(items.length ? element("ul", {}, ...items) : element("p", {}, say("sheet.complete")));
  }

  sheet.section.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  refresh();
  return node;
}

/** Resolves to what the pupil should be told. @param {LiveSheet} sheet @param {File} file */
async function loadSaved(sheet, file) {
  const data = file.size > MAX_FILE_BYTES ? null : await new Response(file).json().catch(() => null);
  const [saved, now] = [readWork(data), sheet.work()];
  if (!saved) return say(data?.version > SHEET_VERSION ? "sheet.load-newer" : "sheet.load-foreign");
  if (![sheet.own.stamp, sheet.own.other_stamp].includes(data.stamp)) return say("sheet.load-other", { id: `${data.id}`.slice(0, 80) });
  const parts = /** @type {const} */ (["answers", "working"]);
  const filled = (/** @type {Record<string, string>} */ texts) => Object.entries(texts).filter(([, text]) => text.trim());
  const differs = parts.some((part) => filled(saved[part]).some(([id, text]) => now[part][id]?.trim() && now[part][id] !== text));
  const [weaker, stronger] = differs && confirm(say("sheet.load-differs")) ? [now, saved] : [saved, now];
  const [answers, working] = parts.map((part) => Object.fromEntries([...filled(weaker[part]), ...filled(stronger[part])]));
  sheet.replace({ answers, working });
  return say("sheet.loaded");
}

/** @param {LiveSheet} sheet @param {Node[]} more What comes before the file and the code. */
export function createFinish(sheet, ...more) {
  const { id, name, stamp } = sheet.own;
  // A numbered version has no name.
  const typed = textInput({ required: true, maxlength: 80, value: name, autocapitalize: "words" });
  const handIn = createHandIn(() => {
    typed.value = typed.value.trim();
    if (!name && !typed.reportValidity()) return null;
    const data = { version: SHEET_VERSION, id, name: typed.value, stamp, saved: Date.now(), ...sheet.work() };
    const who = typed.value === id ? id : `${typed.value}-${id}`;
    return { file: `answers-${fileStem(who)}.json`, content: JSON.stringify(data, null, 1), data };
  }, sheet.markAsHanded);
  sheet.section.addEventListener("input", handIn.clear);

  const status = element("p", { role: "status" });
  const load = async (/** @type {File[]} */ [file]) => status.replaceChildren(...prose(await loadSaved(sheet, file)));
  return element(
    "div",
    { class: "nim-sheet-finish" },
    element("h2", {}, say("sheet.finish")),
    createChecklist(sheet),
    ...more,
    name ? "" : labelledField(say("sheet.name"), typed),
    handIn.node,
    row(...fileButton(say("sheet.load"), load)),
    status,
  );
}

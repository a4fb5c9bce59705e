// What a pupil sees on opening the class's link: who they are, and then their sheet or the lab.

import { programFileName } from "../lab/files.js";
import { startLab } from "../lab/lab.js";
import { PRIMARY, button, element, htmlBlock, row } from "../page/dom.js";
import { createForm, fieldGrid, labelledField, submitButton, textInput } from "../page/forms.js";
import { createHandIn } from "../page/hand-in.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { dealSheet, startInBrowser } from "../sheet/sheet.js";
import { deskEngine, deskSetup } from "./engine/client.js";
import { hasClassLink, listedId, readClassLink } from "./link.js";

/** @import { ClassLink } from "./link.js" */
/** @typedef {{id: string, name: string}} Pupil */

/** @param {HTMLElement} widget @param {ClassLink} link @returns {Promise<Pupil>} */
function askWho(widget, link) {
  /** Only offered again, since the next person at this computer may be a classmate. @type {Partial<Pupil>} */
  const last = readStored("pupil");
  const name = textInput({ required: true, maxlength: 80, pattern: ".*\\S.*", autocapitalize: "words", value: last.name ?? "" });
  const id = textInput({ required: link.hasIds, maxlength: 80, value: last.id === last.name ? "" : (last.id ?? "") });
  const idKind = link.hasEmails ? "email" : "id";
  const doubt = element("div", { role: "alert" });
  const tidy = (/** @type {HTMLInputElement} */ field) => field.value.normalize().trim().replace(/\s+/g, " ");
  return new Promise((resolve) => {
    function begin() {
      const typed = tidy(link.hasIds ? id : name);
      const accept = (/** @type {string} */ known) => resolve({ id: known, name: link.hasIds ? tidy(name) : known });
      const listed = listedId(link, typed);
      if (listed) accept(listed);
      else doubt.replaceChildren(element("p", {}, say("sheet.not-listed")), button(say("sheet.go-on"), () => accept(typed)));
    }
    const form = createForm(
      begin,
      {},
      element("h2", {}, `${link.title}`),
      element("p", {}, say(link.hasIds ? `sheet.who-${idKind}` : "sheet.who")),
      fieldGrid(labelledField(say("sheet.name"), name), link.hasIds ? labelledField(say(`sheet.${idKind}`), id) : ""),
      row(submitButton(say("sheet.start"), PRIMARY)),
      doubt,
    );
    form.addEventListener("input", () => doubt.replaceChildren());
    widget.replaceChildren(form);
  });
}

/** @param {ClassLink} link @param {Pupil} pupil @param {HTMLElement} place */
async function showSheet({ plan = "", seed = "" }, pupil, place) {
  const { own, section } = await dealSheet({ plan, seed, ...pupil });
  place.replaceChildren(element("p", { class: "nim-desk-note" }, say("sheet.kept")), section);
  startInBrowser(section, own);
}

/** @param {string} exercise @param {Pupil} pupil @param {HTMLElement} place */
async function showLab(exercise, pupil, place) {
  const node = /** @type {HTMLElement} */ (htmlBlock((await deskEngine("lab", exercise)).result).querySelector(".nim-lab"));
  node.dataset.setup = JSON.stringify({ ...JSON.parse(node.dataset.setup ?? ""), python: deskSetup.python });
  place.replaceChildren(node);
  const lab = startLab(node, pupil.id);
  const handIn = createHandIn(() => {
    const program = lab.program();
    const file = programFileName("player", program);
    const data = { version: 1, ...pupil, exercise, file, code: program.code, saved: Date.now() };
    return { file: programFileName(pupil.id, program), content: program.code, data };
  });
  node.addEventListener("nim-lab-changed", handIn.clear);
  place.append(element("h2", {}, say("sheet.finish")), handIn.node);
}

/** @param {HTMLElement} widget */
export async function startHomework(widget) {
  if (!hasClassLink()) return widget.replaceChildren(element("p", {}, say("sheet.no-link")));
  document.documentElement.classList.add("nim-only-widget");
  const link = await readClassLink();
  const pupil = await askWho(widget, link);
  writeStored("pupil", { version: 1, ...pupil });
  const place = element("div", {}, element("p", { role: "status" }, say("sheet.loading")));
  const change = button(say("sheet.not-you"), () => location.reload(), { class: "nim-as-link" });
  widget.replaceChildren(element("p", {}, say("sheet.you-are", { name: pupil.name }), " ", change), place);
  await (link.exercise ? showLab(link.exercise, pupil, place) : showSheet(link, pupil, place));
}

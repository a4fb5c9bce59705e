// The screen of one piece of work: its three steps, and saving it to a file.

import { button, element, paragraph, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { createCollect } from "./collect.js";
import { createHandOut } from "./hand-out.js";
import { noteList } from "./parts.js";
import { openPiece } from "./piece.js";
import { createResults } from "./results.js";
import { deletePiece } from "./store.js";

/** @import { Extras } from "./engine/client.js" */
/** @import { Status } from "./parts.js" */

/** @param {string} id */
function createDelete(id) {
  const remove = () => confirm(say("desk.delete-sure")) && deletePiece(id).then(() => (location.hash = "all"));
  return button(say("desk.delete"), remove);
}

/** @param {string} id @param {Status} status @param {() => void} onChange @param {Extras} extras */
export async function createPieceScreen(id, status, onChange, extras) {
  const piece = await openPiece(id, status, extras).catch((/** @type {Error} */ error) => error);
  if (piece instanceof Error) return element("div", {}, paragraph(piece, { class: "nim-desk-error", role: "alert" }), row(createDelete(id)));

  const steps = { "hand-out": createHandOut(piece), collect: createCollect(piece), results: createResults(piece) };
  const tabs = Object.keys(steps).map((name) => button(say(`desk.${name}`), () => choose(name)));
  /** @param {string} chosen */
  function choose(chosen) {
    Object.entries(steps).forEach(([name, step], index) => {
      step.hidden = name !== chosen;
      tabs[index].ariaPressed = `${name === chosen}`;
    });
    status.clear();
  }

  const notes = element("div", { role: "status" });
  piece.watch(() => (notes.replaceChildren(noteList(piece.overview.class.notes)), onChange()));
  const { title, class: list } = piece.overview;
  choose(list.claims.length || list.pupils.some((pupil) => !pupil.is_missing) ? "collect" : "hand-out");
  return element(
    "div",
    {},
    element("h2", {}, piece.label ? `${piece.label}: ${title}` : title),
    element("div", { class: "nim-row nim-desk-tabs" }, ...tabs),
    notes,
    ...Object.values(steps),
    element("div", { class: "nim-row nim-desk-foot" }, button(say("desk.save"), () => piece.download("everything", ".zip")), createDelete(id)),
  );
}

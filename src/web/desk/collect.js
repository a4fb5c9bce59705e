// The second step: taking in what was handed in, and saying whose it is.

import { button, element, row } from "../page/dom.js";
import { boardFold, fieldGrid, fieldLine, labelledField, selectMenu } from "../page/forms.js";
import { say } from "../page/words.js";
import { acceptDrops, filePicker, note, panel } from "./parts.js";
import { createProgressTable } from "./progress-table.js";
import { createPupils } from "./pupils.js";

/** @import { Claim } from "./engine/types.js" */
/** @import { Given } from "./parts.js" */
/** @import { OpenPiece } from "./piece.js" */

/** As to-check.csv sets work aside. */
const NOBODY = "nobody";

/** @param {OpenPiece} piece @param {Claim} claim */
function createClaim(piece, { submission, place, id, name, notes, whose }) {
  const { about, class: list } = piece.overview;
  const pupils = [...list.pupils].sort((one, other) => Number(other.is_missing) - Number(one.is_missing));
  const options = pupils.map((it) => [it.id, (it.name || it.id) + (it.is_missing ? ` (${say("desk.missing").toLowerCase()})` : "")]);
  const owner = selectMenu([["", say("desk.undecided")], ...options, [NOBODY, say("desk.nobody")]]);
  owner.value = whose ? whose.join("; ") || NOBODY : "";
  owner.addEventListener("change", () => piece.decide({ owner: { submission, id: owner.value } }));
  const people = [{ id: id || name, name, aliases: [], canvas_id: null, group: "" }];
  const canAdd = !whose && name && pupils.every((it) => it.id !== id) && (about.kind !== "sheets" || about.plan);
  const label = say("desk.whose", { name: id && id !== name ? `${name} (${id})` : name, place });
  const add = canAdd ? button(say("desk.add-as-new"), () => piece.change({ people })) : "";
  return element("li", {}, fieldLine(labelledField(label, owner), add), notes.length ? note(say("desk.it-is", { why: notes.join("; ") })) : "");
}

/** @param {OpenPiece} piece */
export function createCollect(piece) {
  const { kind } = piece.overview.about;
  const came = element("input", { class: "nim-field", type: "date" });
  const cameField = fieldGrid(labelledField(say("desk.came"), came));
  const take = (/** @type {Given[]} */ given) => piece.change({ handed_in: cameField.hidden ? "" : came.value }, given);
  const codes = element("textarea", { class: "nim-field", rows: 4, spellcheck: "false" });
  async function takeCodes() {
    const path = `${say("desk.pasted")}.txt`;
    if (codes.value.trim() && (await take([{ path, file: new File([codes.value], path) }]))) codes.value = "";
  }
  const zone = element(
    "div",
    { class: "nim-desk-drop" },
    element("p", {}, say(`desk.drop-${kind}`)),
    row(filePicker(say("desk.choose-files"), take, { multiple: true }), filePicker(say("desk.choose-folder"), take, { webkitdirectory: true })),
    cameField,
  );
  const claims = element("div");
  piece.watch(() => {
    const list = piece.overview.class;
    cameField.hidden = !list.due;
    const listOf = (/** @type {boolean} */ isDecided) => list.claims.filter(({ whose }) => Boolean(whose) === isDecided).map((it) => createClaim(piece, it));
    const [open, decided] = [listOf(false), listOf(true)];
    claims.replaceChildren(
      open.length ? panel(say("desk.unmatched"), element("ul", { class: "nim-desk-claims" }, ...open)) : "",
      decided.length ? boardFold(say("desk.matched"), element("ul", { class: "nim-desk-claims" }, ...decided)) : "",
    );
  });
  const paste = boardFold(say("desk.paste"), labelledField(say("desk.codes"), codes), row(button(say("desk.take-codes"), takeCodes)));
  return acceptDrops(element("div", {}, zone, paste, claims, kind === "progress" ? createProgressTable(piece) : createPupils(piece)), take);
}

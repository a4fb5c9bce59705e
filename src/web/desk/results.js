// The third step: the report, the files to upload and hand back, lateness, and a tournament.

import { PRIMARY, button, element, row, saveFile } from "../page/dom.js";
import { createForm, fieldGrid, fieldLine, labelledField, selectMenu, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { deskEngine } from "./engine/client.js";
import { filePicker, note, numberInput, panel } from "./parts.js";
import { showFiles, showPage } from "./viewer.js";

/** @import { OpenPiece } from "./piece.js" */

/** @param {OpenPiece} piece */
function createTerms(piece) {
  const due = element("input", { class: "nim-field", type: "date" });
  const penalty = numberInput({ min: 0, max: 100, step: "any" });
  const daily = selectMenu(["once", "daily"].map((value) => [value, say(`desk.penalty-${value}`)]));
  const outOf = numberInput({ min: 0.01, max: 1e6, step: "any" });
  const list = piece.overview.class;
  [due.value, penalty.value, daily.selectedIndex, outOf.value] = [list.due ?? "", `${list.penalty}`, Number(list.is_penalty_daily), `${list.out_of ?? ""}`];
  const apply = () => {
    const out_of = Number(outOf.value) || piece.overview.class.pupils[0]?.total.out_of || null;
    piece.change({ terms: { due: due.value, penalty: Number(penalty.value), is_penalty_daily: daily.value === "daily", out_of } });
  };
  const fields = Object.entries({ due, penalty, "penalty-how": daily, "out-of": outOf }).map(([name, field]) => labelledField(say(`desk.${name}`), field));
  return createForm(apply, {}, fieldGrid(...fields), row(submitButton(say("desk.apply"))));
}

/** @param {OpenPiece} piece */
export function createResults(piece) {
  const { about, grades } = piece.overview;
  const [caution, uploads, returns] = [element("div"), row(), row()];
  /** A button for each of these that the piece has. @param {string[]} names */
  const files = (...names) =>
    names.filter((name) => piece.files.has(grades + name)).map((name) => {
      const save = () => piece.inTurn(async () => saveFile(piece.fileName(` ${name}`), new Blob([piece.files.get(grades + name) ?? ""])));
      return button(say(`desk.file-${name.replace(".", "-")}`), save);
    });
  const handBack = button(say("desk.hand-back"), () => piece.download("hand-back", " feedback pages.zip"));
  piece.watch(() => {
    const { pupils, claims } = piece.overview.class;
    const counts = {
      "caution-unmatched": claims.filter(({ whose }) => !whose).length,
      "caution-waiting": pupils.reduce((sum, { to_check }) => sum + to_check, 0),
      "caution-missing": pupils.filter(({ is_missing, total }) => is_missing && total.given === null && total.points !== null).length,
    };
    caution.replaceChildren(...Object.entries(counts).flatMap(([name, count]) => (count ? element("p", { class: "nim-desk-caution" }, say(`desk.${name}`, { count })) : [])));
    uploads.replaceChildren(...files("grades.csv", "canvas.csv", "worksheet-filled.csv"));
    returns.replaceChildren(handBack, ...files("feedback.zip", "mail-merge.csv"));
  });
  const column = textInput({ maxlength: 200 });
  const fill = filePicker(say("desk.worksheet"), (given) => piece.change({ is_worksheet: true, column: column.value }, given), { accept: ".csv,.tsv,.txt" });
  const own = fieldLine(labelledField(say("desk.column"), column), fill);
  const gradebook = panel(say("desk.gradebook"), caution, uploads, own, note(say("desk.worksheet-note")));
  if (about.kind === "progress") return element("div", {}, gradebook);

  const report = button(say("desk.report"), () => piece.inTurn(async () => showFiles(piece, about.kind === "sheets" ? "summary.html" : "report.html")), PRIMARY);
  const play = () => piece.inTurn(async (extras) => showPage((await deskEngine("tournament", {}, { ...extras, piece: piece.files })).result));
  const tournament = about.kind === "programs" && about.has_tournament ? button(say("desk.tournament"), play) : "";
  return element("div", {}, row(report, tournament), gradebook, panel(say("desk.give-back"), returns), panel(say("desk.terms"), createTerms(piece)));
}

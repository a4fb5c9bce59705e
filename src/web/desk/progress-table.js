// A class's progress, lesson by lesson.

import { element, table } from "../page/dom.js";
import { say } from "../page/words.js";
import { note, panel } from "./parts.js";

/** @import { Pupil, PupilPart } from "./engine/types.js" */
/** @import { OpenPiece } from "./piece.js" */

/** @param {PupilPart} part */
const cell = ({ points, out_of }) => element("td", { style: `--share: ${(points ?? 0) / out_of}` }, `${points}/${out_of}`);

/** @param {OpenPiece} piece */
export function createProgressTable(piece) {
  const region = element("div", { class: "table-wrapper", tabindex: 0, role: "region", "aria-label": say("desk.by-lesson") });
  piece.watch(() => {
    const { pupils } = piece.overview.class;
    const lessons = (pupils[0]?.parts ?? []).map(({ name }, index) => ({ name, index }));
    const begun = lessons.filter(({ index }) => pupils.some(({ parts }) => parts[index].points));
    /** @param {Pupil} pupil */
    const line = ({ name, parts, is_missing }) => {
      const cells = is_missing ? [element("td", { colspan: begun.length || 1 }, say("desk.missing"))] : begun.map(({ index }) => cell(parts[index]));
      return [element("th", { scope: "row" }, name), ...cells];
    };
    region.replaceChildren(table([say("desk.pupil"), ...begun.map(({ name }) => name)], pupils.map(line), { class: "nim-desk-progress" }));
  });
  return panel(say("desk.by-lesson"), note(say("desk.by-lesson-note")), region);
}

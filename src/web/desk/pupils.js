// The class, pupil by pupil, with the teacher's own marks and comments taken in place.

import { button, element, prose, row } from "../page/dom.js";
import { boardFold, fieldLine, labelledField, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { note, numberInput, panel } from "./parts.js";
import { showFiles } from "./viewer.js";

/** @import { Pupil, PupilPart } from "./engine/types.js" */
/** @import { OpenPiece } from "./piece.js" */

const BEYOND_A_PAGE = /^A page cannot run/;

/** @param {Pupil} pupil */
const allParts = ({ parts, penalty, total }) => [...parts, penalty, total];
/** @param {string} label @param {string} text */
const quoted = (label, text) => (text ? element("div", {}, element("small", {}, label), element("blockquote", {}, text)) : "");

/** @param {OpenPiece} piece @param {string} id @param {string} name The part's. */
function createPart(piece, id, name) {
  const told = element("div");
  const points = numberInput({ min: 0, step: "any" });
  const comment = textInput({ spellcheck: "true", autocapitalize: "sentences", maxlength: 2000 });
  const pointsField = labelledField("", points);
  const fields = fieldLine(pointsField, labelledField(say("desk.comment"), comment));
  const node = element("div", { class: "nim-desk-part", role: "group", "aria-label": name }, told, fields);
  /** Edits that the record does not have yet, which a refresh must leave alone. */
  let [typed, taken] = [0, 0];
  fields.addEventListener("input", () => (typed += 1));
  fields.addEventListener("change", async () => {
    if (!points.reportValidity()) return;
    const sent = typed;
    if ((await piece.decide({ mark: { id, part: name, points: points.value, comment: comment.value } })) !== null) taken = sent;
  });

  /** @param {PupilPart} part */
  function show(part) {
    const { about } = piece.overview;
    const isSheets = about.kind === "sheets";
    const isWhole = ["total", "late"].includes(name);
    const title = isWhole ? say(`desk.part-${name}`) : name.replace(/^q(\d+)$/, (_, number) => say("desk.question", { number }));
    told.replaceChildren(
      element("p", {}, element("b", {}, title), " ", isWhole ? "" : element("span", {}, ...prose(part.asked))),
      part.has_lapsed ? note(say("desk.lapsed")) : "",
      ...(isSheets && !isWhole ? [quoted(say("desk.answer"), part.answer || say("desk.no-answer")), quoted(say("sheet.working"), part.working)] : []),
      isSheets && about.solutions[name] ? boardFold(say("desk.solution"), element("p", {}, about.solutions[name])) : "",
    );
    node.classList.toggle("nim-waiting", part.is_waiting);
    pointsField.firstChild?.replaceWith(element("span", {}, say("desk.points-of", { out_of: part.out_of })));
    Object.assign(points, { max: part.out_of, placeholder: part.is_waiting ? "" : (part.points ?? "") });
    if (typed === taken) [points.value, comment.value] = [`${part.given ?? ""}`, part.comment];
  }
  return { node, show };
}

/** @param {OpenPiece} piece @param {string} id */
function createPupil(piece, id) {
  const [summary, body] = [element("summary"), element("div")];
  const node = element("details", { class: "nim-desk-pupil" }, summary, body);
  /** @type {ReturnType<typeof createPart>[]} */
  let editors = [];
  /** @type {Pupil} */
  let current;
  const notes = element("div");

  function fill() {
    if (!node.open) return;
    const parts = allParts(current);
    if (!editors.length) {
      editors = parts.map(({ name }) => createPart(piece, id, name));
      // What waits for the teacher comes first, and the rest is folded away.
      const isFirst = (/** @type {PupilPart} */ part) => part.is_waiting || part.given !== null || part.comment || part === current.total;
      const [first, rest] = [true, false].map((wanted) => editors.filter((_, index) => Boolean(isFirst(parts[index])) === wanted).map((it) => it.node));
      const feedback = button(say("desk.feedback"), () => showFiles(piece, current.page ?? ""));
      body.append(notes, ...first, boardFold(say("desk.other-parts"), ...rest), row(feedback));
    }
    notes.replaceChildren(...current.notes.map(note));
    editors.forEach((editor, index) => editor.show(parts[index]));
  }

  /** @param {Pupil} pupil */
  function show(pupil) {
    current = pupil;
    const { name, is_missing, is_late, to_check, total } = pupil;
    const tags = [is_missing && say("desk.missing"), is_late && say("desk.late"), to_check && say("desk.to-mark", { count: to_check })];
    const score = total.given ?? (is_missing ? null : total.points);
    summary.replaceChildren(
      element("span", { class: "nim-desk-name" }, name || say("desk.version", { id })),
      ...tags.flatMap((tag, index) => (tag ? element("span", { class: `nim-desk-tag${index === 2 ? " nim-waiting" : ""}` }, tag) : [])),
      element("b", {}, score === null ? "–" : `${score} / ${total.out_of}`),
    );
    fill();
  }

  node.addEventListener("toggle", fill);
  return { node, show };
}

/** Programs that only the command can grade. @param {OpenPiece} piece */
function beyondThePage({ overview: { about, class: list }, fileName }) {
  const stuck = list.pupils.filter(({ parts: [first] }) => first?.is_waiting && BEYOND_A_PAGE.test(first.asked));
  if (about.kind !== "programs" || !stuck.length) return "";
  const items = stuck.map(({ name, parts }) => element("li", {}, element("b", {}, name), `: ${parts[0].asked}`));
  const command = `nim-check class ${about.exercise} --out "${fileName("")}"`;
  return panel(say("desk.beyond"), element("ul", {}, ...items), note(say("desk.beyond-note", { command })));
}

/** @param {OpenPiece} piece */
export function createPupils(piece) {
  const [tally, beyond, list] = [element("p", { role: "status" }), element("div"), element("div")];
  /** Kept from one change to the next, so that the teacher can go on typing. @type {Map<string, ReturnType<typeof createPupil>>} */
  const shown = new Map();
  piece.watch(() => {
    const { pupils } = piece.overview.class;
    const missing = pupils.filter((it) => it.is_missing);
    const waiting = pupils.reduce((sum, it) => sum + it.to_check, 0);
    tally.textContent = say("desk.tally", { count: pupils.length - missing.length, all: pupils.length, waiting });
    if (missing.length && missing.length < pupils.length) tally.append(` ${say("desk.missing-names", { names: missing.map((it) => it.name || it.id).join("; ") })}`);
    beyond.replaceChildren(beyondThePage(piece));
    for (const [id, { node }] of shown) if (pupils.every((it) => it.id !== id)) node.remove(), shown.delete(id);
    for (const pupil of pupils) {
      const own = shown.get(pupil.id) ?? createPupil(piece, pupil.id);
      if (!shown.has(pupil.id)) list.append(own.node);
      shown.set(pupil.id, own);
      own.show(pupil);
    }
  });
  return element("div", {}, beyond, panel(say("desk.class"), tally, list));
}

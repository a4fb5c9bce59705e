// The first step: the class's link, sheets to print, files for a platform, and late pupils.

import { encode } from "uqr";
import { button, element, row } from "../page/dom.js";
import { boardFold, createCopyable } from "../page/forms.js";
import { say } from "../page/words.js";
import { createClassList } from "./class-list.js";
import { deskEngine } from "./engine/client.js";
import { chapterAddress, classLink } from "./link.js";
import { note, panel } from "./parts.js";
import { showLarge, showPage } from "./viewer.js";

/** @import { Download, Printed } from "./engine/types.js" */
/** @import { OpenPiece } from "./piece.js" */

const MAX_QR_LENGTH = 2900;

/** @param {string} text */
function qrCode(text) {
  const { size, data } = encode(text, { ecc: "L", border: 4 });
  const canvas = element("canvas", { class: "nim-qr", width: size, height: size, role: "img", "aria-label": say("desk.qr") });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  data.forEach((line, y) => line.forEach((isDark, x) => ((pen.fillStyle = isDark ? "#000" : "#fff"), pen.fillRect(x, y, 1, 1))));
  return canvas;
}

/** The address that pupils open, or why there is none. @param {OpenPiece} piece @returns {Promise<{address?: string, advice: string}>} */
async function linkFor({ overview: { title, about, class: list } }) {
  if (about.kind === "progress") return { address: chapterAddress("progress.html"), advice: "link-progress" };
  if (about.kind === "programs") {
    return about.has_lab ? { address: await classLink({ title, exercise: about.exercise }, list.pupils), advice: "link-lab" } : { advice: "no-lab" };
  }
  if (!about.plan || !about.has_names) return { advice: about.plan ? "no-names" : "no-plan" };
  return { address: await classLink({ title, plan: about.plan, seed: about.seed }, list.pupils), advice: "link-sheet" };
}

/** @param {OpenPiece} piece */
function createLink(piece) {
  const node = element("div");
  piece.watch(async () => {
    const { address, advice } = await linkFor(piece);
    if (!address) return node.replaceChildren(note(say(`desk.${advice}`)));
    const link = createCopyable(say("desk.link"), say("board.copy-link"));
    link.show(address);
    const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
    const project = button(say("desk.project"), () => showLarge(qrCode(address)));
    const code = address.length > MAX_QR_LENGTH ? note(say("desk.qr-too-long")) : row(qrCode(address), project);
    node.replaceChildren(note(say(`desk.${advice}`)), link.node, isLocal ? note(say("desk.link-local")) : "", code);
  });
  return node;
}

/** @param {OpenPiece} piece */
export function createHandOut(piece) {
  const { about } = piece.overview;
  /** @type {(wanted: Download, ending: string) => HTMLElement} */
  const download = (wanted, ending) => button(say(`desk.${wanted}`), () => piece.download(wanted, ending));
  const print = (/** @type {Printed} */ wanted) =>
    button(say(`desk.print-${wanted}`), () =>
      piece.inTurn(async (extras) => showPage((await deskEngine("print", wanted, { ...extras, piece: piece.files })).result)),
    );
  const node = element("div", {}, panel(say("desk.on-screen"), createLink(piece)));
  if (about.kind === "programs") node.append(panel(say("desk.own-computers"), row(download("task", " task.zip"))));
  if (about.kind === "sheets") {
    const quizzes = about.plan ? [download("scorm", " SCORM.zip"), download("moodle-quiz", " Moodle.xml"), download("canvas-quiz", " Canvas.zip")] : [];
    node.append(
      panel(say("desk.on-paper"), row(print("sheet"), print("key"), print("solutions"))),
      panel(say("desk.on-platform"), row(download("own-sheets", " sheets.zip"), ...quizzes), note(say("desk.platform-note"))),
    );
  }
  if (about.kind === "sheets" && !about.plan) return node;
  const list = createClassList(say("desk.late-names"));
  const add = async () => {
    const people = await list.people().catch(() => []);
    if (people.length && (await piece.change({ people }))) list.choose([]);
  };
  const count = element("p", { role: "status" });
  piece.watch(() => (count.textContent = say("desk.class-size", { count: piece.overview.class.pupils.length })));
  node.append(boardFold(say("desk.add-pupils"), list.node, row(button(say("desk.add"), add)), count));
  return node;
}

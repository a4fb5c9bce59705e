// What a lab shows after a run: the referee's report, and what the program printed.

import { engine } from "../engine/client.js";
import { button, element, fold, htmlBlock, paragraph } from "../page/dom.js";
import { courseRoot } from "../page/site.js";
import { say } from "../page/words.js";
import { createPieces } from "../pieces/pieces.js";
import { troubleWords } from "./job.js";
/** @import { BenchSetup, Graded } from "./job.js" */
/** @import { Mistake } from "./mistakes/find.js" */
/** @import { Said } from "./replies.js" */

/** @param {string} title @param {(Node | string)[]} children */
export const labFold = (title, ...children) => fold("nim-lab-fold", title, ...children);

/** @param {string} text */
export const labText = (text) => element("div", { class: "nim-lab-text", tabindex: 0, role: "group", "aria-label": say("lab.text") }, text);

/** @param {Partial<Said>} said */
export function printedPart({ input = "", printed }) {
  if (printed === undefined) return [];
  const title = say(printed ? "lab.printed" : "lab.printed-nothing", { input });
  return [paragraph(title), printed ? labText(printed) : ""];
}

/** @param {BenchSetup} setup @param {Mistake} mistake */
export function mistakePart(setup, { cause, line, advice, output }) {
  const place = line ? say("lab.line-error", { line }) : "";
  const words = advice ? [cause ? say(`lab.fault-${cause}`) : say("lab.no-move"), place, advice] : [troubleWords(setup, { cause: cause ?? "error", line })];
  return [paragraph(words.filter(Boolean).join(" ")), output ? labText(output.slice(-4000)) : ""];
}

/**
 * The referee's paragraphs come in a terminal's order, and a teacher's `feedback` setting may leave any out.
 * @param {Graded} graded
 */
function sortedSteps({ report, steps }) {
  const rest = steps.map(htmlBlock);
  /** @param {(part: HTMLElement) => unknown} isWanted */
  function take(isWanted) {
    const index = rest.findIndex(isWanted);
    return index < 0 ? [] : rest.splice(index, 1);
  }
  const { diagnosis, fault, verdict } = report;
  const scores = rest.splice(0, 1);
  const game = take((part) => part.querySelector(".replay"));
  const cause = take((part) => diagnosis && part.querySelector("strong")?.textContent?.includes(diagnosis.title));
  const error = take((part) => fault && part.textContent?.trim().startsWith(fault.message));
  const at = rest.findIndex((part) => part.querySelector(".nim-lab-counterexample"));
  // The position is followed by what was answered, and by what would have been allowed.
  const [position, ...answered] = at < 0 ? [] : rest.splice(at, fault ? 1 : verdict === "wrong-move" ? 2 : 3);
  // The working for the position stays with it, ahead of a console game's transcript.
  rest.push(...rest.splice(0, Math.max(0, at)));
  return { scores, game, cause, error, position, answered, rest };
}

/**
 * @param {Graded} graded
 * @param {((line: string) => void) | null} playFrom
 * @param {(Node | string)[]} mistake The page's own account, which takes the place of the referee's.
 */
export async function reportPart(graded, playFrom, mistake) {
  const { report, said } = graded;
  const { scores, game, cause, error, position, answered, rest } = sortedSteps(graded);
  const isOwn = mistake.length > 0 && (error.length > 0 || answered.length > 0);
  const words = isOwn ? mistake : [...answered, ...error, ...cause];
  const lead = [position ?? [], words.length ? element("div", {}, ...words) : []].flat();
  const node = element("div", { class: "nim-lab-report", "data-verdict": report.verdict });
  if (lead.length) node.append(element("div", { class: "nim-lab-lead" }, ...lead), ...(isOwn ? cause : []), ...rest, ...scores);
  else node.append(...scores, ...rest);

  const folds = [];
  const replay = game[0]?.querySelector(".replay");
  replay?.querySelector(".replay-controls")?.remove();
  if (replay) folds.push(labFold(say("lab.lost-game"), replay));
  if (said?.printed !== undefined && report.verdict !== "correct" && report.verdict !== "compile-error") {
    folds.push(labFold(say("lab.output"), ...printedPart(said)));
  }
  node.append(...folds);

  // Another book may not have the lesson that a diagnosis names.
  const chapters = [...document.querySelectorAll(".sidebar .chapter a")].map((link) => `${link}`);
  for (const link of node.querySelectorAll("a")) {
    if (link.href.startsWith(courseRoot().href) && !chapters.includes(link.href)) link.parentElement?.remove();
  }

  const place = node.querySelector(".nim-lab-counterexample");
  if (place && report.counterexample) {
    const { position, input } = report.counterexample;
    const pieces = createPieces(() => {});
    try {
      await pieces.show(await engine("game", { start: position, moves: [] }), { enabled: false });
      place.append(pieces.node, playFrom ? button(say("lab.play-from-here"), () => playFrom(input)) : "");
    } catch (error) {
      place.append(paragraph(error));
    }
  }
  return node;
}

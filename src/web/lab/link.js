// Links that carry a program (docs/formats.md). Opening one only shows the program.

import { engine } from "../engine/client.js";
import { button, element, paragraph, row, unfoldAround } from "../page/dom.js";
import { say } from "../page/words.js";
import { MAX_PROGRAM_LENGTH, asLanguage, withPlainNewlines } from "./program.js";
import { labText } from "./report.js";
/** @import { Program } from "./program.js" */

const LAB_LINK_VERSION = "1";

/** @param {string} exercise @param {Program} program */
export function linkToProgram(exercise, { language, code }) {
  const fields = new URLSearchParams({ lab: LAB_LINK_VERSION, exercise, language, code, end: "1" });
  return `${location.href.split(/[?#]/)[0]}#${fields}`;
}

/** The program in the page's address, if it is for this exercise. @param {string} exercise @returns {Program | null} */
function programFromLink(exercise) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("lab") || fields.get("exercise") !== exercise) return null;
  if (fields.get("lab") !== LAB_LINK_VERSION) throw new Error(say("lab.link-version"));
  const [language, code] = [asLanguage(fields.get("language")), fields.get("code")];
  if (!language || code === null || code.length > MAX_PROGRAM_LENGTH || !fields.has("end")) {
    throw new Error(say("lab.link-damaged"));
  }
  return { language, code: withPlainNewlines(code) };
}

/** @param {string} exercise @param {(program: Program) => void} take */
export function createLinkOffer(exercise, take) {
  const node = element("div", { class: "nim-lab-offer", tabindex: -1, hidden: true });

  function dismiss() {
    node.hidden = true;
    history.replaceState(null, "", location.href.split("#")[0]);
  }

  /** @param {Program} program */
  const offer = (program) => [
    element("p", {}, say("lab.link-offer", { language: say(`lab.${program.language}`) })),
    labText(program.code),
    row(button(say("lab.link-take"), () => (dismiss(), take(program))), button(say("lab.link-dismiss"), dismiss)),
  ];

  function open() {
    try {
      const program = programFromLink(exercise);
      node.hidden = !program;
      if (!program) return;
      node.replaceChildren(...offer(program));
    } catch (error) {
      node.hidden = false;
      node.replaceChildren(paragraph(error));
    }
    unfoldAround(node);
    // The engine answers in order, so by then the boards above have taken their full height.
    const settle = () => engine("catalogue", {});
    settle().then(settle).then(settle).then(() => node.focus(), () => node.focus());
  }
  addEventListener("hashchange", open);
  return { node, open };
}

// A program's editor: a plain text box at first, and CodeMirror once the lab is near the screen.

import { button, element } from "../page/dom.js";
import { loadSiteFile } from "../page/load.js";
import { say, withCommas } from "../page/words.js";
import { inputLoopOf } from "./input-loop.js";
import { createPlainBox } from "./plain-box.js";
import { MAX_PROGRAM_LENGTH, withPlainNewlines } from "./program.js";
/** @import { Language, Program } from "./program.js" */

/**
 * @typedef {object} Box What holds the text.
 * @property {HTMLElement} node
 * @property {() => string} code
 * @property {(program: Program, inputLoop: string) => void} show
 * @property {(line: number, message: string) => void} mark
 * @property {(line: number) => void} goTo
 *
 * @typedef {object} BoxSetup
 * @property {Record<string, string>} attributes For the element that takes the typing.
 * @property {(code: string) => void} onEdit
 * @property {() => void} onRun
 * @property {() => void} onTooLong
 */

/** How near the screen a lab comes before the editor is fetched. */
const NEAR = "400px";
const KEYS = /** @type {const} */ (["undo", "redo", "outdent", "indent", "comment"]);

let editorsMade = 0;

/** @param {HTMLElement} node */
function whenNear(node) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && resolve(observer.disconnect()),
      { rootMargin: NEAR },
    );
    observer.observe(node);
  });
}

/**
 * @param {Record<Language, string>} starters
 * @param {(code: string) => void} onEdit
 * @param {() => void} onRun
 * @param {(message: string) => void} tell
 */
export function createEditor(starters, onEdit, onRun, tell) {
  /** @type {Language} */
  let language = "python";
  let marked = { line: 0, message: "" };

  const help = element("p", { class: "nim-lab-note", id: `nim-editor-help-${++editorsMade}` }, say("lab.plain-help"));
  /** @type {BoxSetup} */
  const setup = {
    attributes: {
      "aria-label": say("lab.editor"),
      "aria-describedby": help.id,
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
    },
    onEdit: (code) => ((marked = { line: 0, message: "" }), onEdit(code)),
    onRun,
    onTooLong: () => tell(say("lab.too-long", { most: withCommas(MAX_PROGRAM_LENGTH) })),
  };
  const plain = createPlainBox(setup);
  /** @type {Box} */
  let box = plain;
  const frame = element("div", { class: "nim-editor", "data-editor": "waiting" }, plain.node);
  const above = element("div", { class: "nim-editor-above" }, help);
  const node = element("div", { class: "nim-lab-editor" }, above, frame);
  const fill = (/** @type {string} */ code) => box.show({ language, code }, inputLoopOf(starters[language], language));

  function upgrade() {
    const { value, selectionStart, selectionEnd } = plain.node;
    const hadFocus = document.activeElement === plain.node;
    const loopButton = button("", () => rich.toggleLoop(), { class: "nim-as-link", hidden: true });
    const rich = NIM_EDITOR.createCodeBox({
      ...setup,
      foldedWords: say("lab.loop-folded"),
      onLoop(state) {
        loopButton.hidden = !state;
        if (state) loopButton.textContent = say(state === "folded" ? "lab.loop-show" : "lab.loop-hide");
      },
    });
    // A phone's keyboard has none of these keys, and should stay up when one is pressed.
    const keys = element("div", { class: "nim-editor-keys" }, ...KEYS.map((key) => button(say(`lab.key-${key}`), rich.commands[key])));
    keys.addEventListener("mousedown", (event) => event.preventDefault());

    box = rich;
    frame.replaceChildren(rich.node);
    fill(value);
    rich.mark(marked.line, marked.message);
    if (hadFocus) rich.select(selectionStart, selectionEnd);
    help.textContent = `${say("lab.editor-help")} ${say("lab.comment-help")}`;
    above.append(loopButton);
    node.append(keys);
    frame.dataset.editor = "rich";
  }

  whenNear(frame)
    .then(() => loadSiteFile("editor.js"))
    .then(upgrade)
    .catch(() => {
      frame.dataset.editor = "plain";
      help.prepend(say("lab.editor-missing"), " ");
    });

  return {
    node,

    /** Until the next edit. @param {number} line From 1, or 0 for none. @param {string} [message] Shown under the line. */
    mark(line, message = "") {
      marked = { line, message };
      box.mark(line, message);
    },

    /** @returns {Program} */
    program: () => ({ language, code: box.code() }),

    /** @param {Program} program */
    show(program) {
      const code = withPlainNewlines(program.code);
      if (language === program.language && box.code() === code) return;
      [language, marked] = [program.language, { line: 0, message: "" }];
      fill(code);
    },

    /** @param {number} line */
    goTo: (line) => box.goTo(line),
  };
}

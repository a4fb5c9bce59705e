// Handing work in: a file with the pupil's name on it, and for short work a code to paste into a form.

import { packed } from "./bytes.js";
import { PRIMARY, button, element, prose, row, saveFile } from "./dom.js";
import { createCopyable } from "./forms.js";
import { say } from "./words.js";

/** As src/gradebook/codes.rs reads it. */
const CODE_PREFIX = "NIMW1-";
/** What a long answer in the usual forms can hold. */
const MAX_CODE_LENGTH = 4000;

/** @typedef {{file: string, content: string, data: object}} Work A file's name and content, and what its code holds. */

/** A name as it is safe in a file's. @param {string} name */
export const fileStem = (name) => name.replace(/[^\p{L}\p{M}\p{N} '@.,_-]/gu, "_").replace(/^[.\s-]+/, "").slice(0, 80) || "_";

/** @param {() => Work | null} work Null if it cannot be handed in yet. @param {() => void} [onHanded] */
export function createHandIn(work, onHanded = () => {}) {
  const status = element("p", { role: "status" });
  const code = createCopyable(say("sheet.code"), say("board.copy-code"));
  const clear = () => (status.replaceChildren(), (code.node.hidden = true));

  function save() {
    const made = work();
    if (!made) return;
    saveFile(made.file, new Blob([made.content], { type: "application/octet-stream" }));
    status.replaceChildren(...prose(say("sheet.saved", { file: made.file })));
    onHanded();
  }

  async function showCode() {
    const made = work();
    if (!made) return;
    const text = CODE_PREFIX + (await packed(made.data));
    code.node.hidden = text.length > MAX_CODE_LENGTH;
    code.show(text);
    status.replaceChildren(say(code.node.hidden ? "sheet.code-too-long" : "sheet.code-made"));
    if (!code.node.hidden) onHanded();
  }

  clear();
  const buttons = [button(say("sheet.save"), save, PRIMARY), button(say("sheet.get-code"), showCode)];
  return { node: element("div", { class: "nim-hand-in" }, row(...buttons), status, code.node), clear };
}

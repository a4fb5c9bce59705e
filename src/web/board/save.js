// Saving a finished game, as a picture and as a replay code.

import { element, paragraph, prose, saveFile } from "../page/dom.js";
import { boardFold, createCopyable, createForm, fieldLine, labelledField, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { replayCode } from "./match.js";
import { paintGame } from "./picture.js";
/** @import { Match } from "./match.js" */

const MAX_NAME_LENGTH = 60;

/** Only letters and digits of the name reach the file system. @param {string} name */
function pictureFileName(name) {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${[say("board.picture-file"), ...words].join("-")}.png`;
}

export function createSaveForm() {
  /** @type {Match | null} */
  let current = null;
  let requests = 0;
  const name = textInput({ maxlength: MAX_NAME_LENGTH, autocapitalize: "words" });
  const message = element("p", { class: "nim-board-message", role: "alert" });
  const code = createCopyable(say("board.replay-code"), say("board.copy-code"));
  const proof = element("div", {}, code.node, paragraph(say("board.code-proves")));
  const line = fieldLine(labelledField(say("board.name"), name), submitButton(say("board.save-picture")));
  /** @param {unknown} error */
  const complain = (error) => message.replaceChildren(...prose(error));
  const form = createForm(() => savePicture().catch(complain), {}, line);
  const node = boardFold(say("board.keep"), form, message, proof);
  node.hidden = true;
  name.addEventListener("input", refreshCode);

  async function savePicture() {
    const [match, player] = [current, name.value.trim()];
    if (!match) return;
    const picture = await paintGame(match, player, await replayCode(match, player));
    saveFile(pictureFileName(player), picture);
  }

  async function refreshCode() {
    const request = ++requests;
    code.show("");
    message.replaceChildren();
    if (!current) return;
    try {
      const text = await replayCode(current, name.value.trim());
      if (request === requests) code.show(text);
    } catch (error) {
      if (request === requests) complain(error);
    }
  }

  /** @param {Match} match */
  function show(match) {
    current = match.shown.winner ? match : null;
    node.hidden = !current;
    proof.hidden = match.setup.opponent === "friend";
    refreshCode();
  }

  return { node, show };
}

// Programs as files on the reader's device.

import { fileButton } from "../page/forms.js";
import { fileStem } from "../page/hand-in.js";
import { say, withCommas } from "../page/words.js";
import { prepareJavaScript } from "./imports.js";
import { MAX_PROGRAM_LENGTH, withPlainNewlines } from "./program.js";
/** @import { Language, Program } from "./program.js" */

/** @type {Map<string, Language>} */
const ENDINGS = new Map([[".py", "python"], [".js", "javascript"], [".mjs", "javascript"], [".cjs", "javascript"]]);
/** No character takes more, even a Windows line ending in UTF-16. */
const MAX_BYTES_A_CHARACTER = 4;

/** @param {string} name @param {Program} program */
export function programFileName(name, { language, code }) {
  if (language === "python") return `${fileStem(name)}.py`;
  return `${fileStem(name)}.${prepareJavaScript(code).isModule ? "mjs" : "js"}`;
}

/** Windows editors also save in UTF-16, and in their own code page. @param {Uint8Array} bytes */
function decoded(bytes) {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** @param {File} file @returns {Promise<Program>} */
async function readProgram(file) {
  const refusal = (/** @type {string} */ key) => new Error(say(key, { file: file.name, most: withCommas(MAX_PROGRAM_LENGTH) }));
  // Notepad adds `.txt` unasked.
  const language = ENDINGS.get(/(\.\w+?)(\.txt)?$/.exec(file.name.toLowerCase())?.[1] ?? "");
  if (!language) throw refusal("lab.file-unknown");
  if (file.size > MAX_BYTES_A_CHARACTER * MAX_PROGRAM_LENGTH) throw refusal("lab.file-too-long");
  const code = withPlainNewlines(decoded(new Uint8Array(await file.arrayBuffer())));
  if (code.includes("\0")) throw refusal("lab.file-unknown");
  if (code.length > MAX_PROGRAM_LENGTH) throw refusal("lab.file-too-long");
  return { language, code };
}

/** @param {(program: Program, name: string) => void} take @param {(message: string) => void} tell */
export function createFileOpener(take, tell) {
  const open = (/** @type {File[]} */ [file]) => readProgram(file).then((program) => take(program, file.name), (error) => tell(error.message));
  return fileButton(say("lab.open"), open, { accept: [...ENDINGS.keys(), ".txt"].join() });
}

// Fetches Python, once for the page, and only when a program is to be run.

import { fromBase64 } from "../page/bytes.js";
import { element, messageOf } from "../page/dom.js";
import { courseRoot } from "../page/site.js";
import { say } from "../page/words.js";

/** @typedef {{address: string, files: string[], bytes: number, scripts: number}} PythonSource */

/** How long a download may stand still. A school's filter can hold a request open for ever. */
const STALL_MS = 30_000;

/** @type {Record<string, Blob> | null} */
let pythonFiles = null;

export const isPythonFetched = () => pythonFiles !== null;

/** @param {PythonSource} source */
export const pythonAddress = (source) => new URL(source.address, courseRoot());

/** @param {PythonSource} source */
export const isPythonPublic = (source) => source.address.startsWith("https://");

/**
 * @param {PythonSource} source
 * @param {(bytes: number) => void} show Gets the bytes so far.
 * @param {AbortSignal} stop
 */
export async function fetchPython(source, show, stop) {
  if (pythonFiles) return pythonFiles;
  const folder = pythonAddress(source);
  const halt = new AbortController();
  stop.addEventListener("abort", () => halt.abort(stop.reason));
  /** @type {Record<string, BlobPart[]>} */
  const parts = Object.fromEntries(source.files.map((name) => [name, []]));
  let [bytes, timer] = [0, 0];

  /** @param {number} more */
  function advance(more) {
    if (halt.signal.aborted) return;
    clearTimeout(timer);
    timer = setTimeout(() => halt.abort(new Error(say("lab.python-stalled"))), STALL_MS);
    show((bytes += more));
  }

  /** @param {string} name */
  async function download(name) {
    const options = /** @type {const} */ ({ signal: halt.signal, credentials: "omit", referrerPolicy: "no-referrer" });
    const response = await fetch(new URL(name, folder), options);
    if (!response.ok || !response.body) throw new Error(say("lab.python-refused", { name, status: response.status }));
    if (response.headers.get("content-type")?.includes("html")) throw new Error(say("lab.python-filtered", { name }));
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; advance(part.value.length)) parts[name].push(part.value);
  }

  /** A page on file:// can fetch nothing, but it can load scripts. @param {number} number */
  const loadScript = (number) =>
    new Promise((resolve, reject) => {
      const script = element("script", { src: new URL(`part-${number}.js`, folder).href });
      script.addEventListener("nim-part", (event) => {
        const { name, base64 } = /** @type {CustomEvent} */ (event).detail;
        const part = fromBase64(base64);
        parts[name].push(part);
        resolve(advance(part.length));
      });
      script.onload = script.onerror = () => {
        script.remove();
        reject(new Error(say("lab.python-missing", { name: `part-${number}.js` })));
      };
      document.head.append(script);
    });

  try {
    advance(0);
    if (folder.protocol !== "file:") await Promise.all(source.files.map(download));
    else if (!source.scripts) throw new Error(say("lab.python-on-file"));
    else for (let number = 0; number < source.scripts; number++) await loadScript(number), stop.throwIfAborted();
  } catch (error) {
    const cause = halt.signal.aborted ? halt.signal.reason : error;
    halt.abort();
    throw cause instanceof TypeError ? new Error(say("lab.python-unreachable")) : cause;
  } finally {
    clearTimeout(timer);
  }
  return (pythonFiles = Object.fromEntries(source.files.map((name) => [name, new Blob(parts[name])])));
}

/** Why Python did not load, and what to do. @param {PythonSource} source @param {unknown} error */
export function pythonFailure(source, error) {
  pythonFiles = null;
  const where = isPythonPublic(source) ? "public" : "local";
  return new Error(say(`lab.python-failed-${where}`, { cause: messageOf(error), host: pythonAddress(source).host }));
}

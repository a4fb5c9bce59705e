// One run of a program, as its worker sees it: the input so far, and the news that it sends out.

/**
 * @typedef {{tool: string, args: string[], folder: string, env: Record<string, string>, seed: number, max_bytes: number}} Command
 *
 * @typedef {object} News
 * @property {Uint8Array} [printed]
 * @property {boolean} [isError]
 * @property {boolean} [isComputing] Whether the time that passes is the program's.
 * @property {number} [waitsAfter] It wants more than this many pieces of input.
 * @property {number} [code]
 * @property {string} [beyond] Why a page cannot run it: a reason's name in templates/check/faults.txt, and any detail.
 *
 * @typedef {ReturnType<typeof createTerminal>} Terminal
 * @typedef {(command: Command, files: Map<string, Uint8Array>, terminal: Terminal) => Promise<void>} Runtime
 */

const MAX_UNSENT = 4096;

/** @param {MessagePort} port */
export function createTerminal(port) {
  let [pieces, unsent] = [0, ["", ""]];
  let wake = () => {};
  const encoder = new TextEncoder();

  function flush() {
    unsent.forEach((text, stream) => text && port.postMessage({ printed: encoder.encode(text), isError: stream > 0 }));
    unsent = ["", ""];
  }

  const terminal = {
    input: "",
    isClosed: false,

    /** @param {News} news */
    tell(news) {
      flush();
      port.postMessage(news);
    },

    /** @param {string} text @param {boolean} isError */
    write(text, isError) {
      const all = (unsent[Number(isError)] += text);
      if (text.includes("\n") || all.length > MAX_UNSENT) flush();
    },

    /** Says that all the input has been read, and resolves when there is more. @returns {Promise<void>} */
    more() {
      terminal.tell({ waitsAfter: pieces });
      return new Promise((resolve) => (wake = resolve));
    },
  };
  port.onmessage = ({ data }) => {
    pieces += 1;
    if (data === null) terminal.isClosed = true;
    else terminal.input += data;
    wake();
  };
  return terminal;
}

// A program that cannot wait for input is run again from the start once there is more. This gives
// it the same input each time, and passes on only the output and the time that are new.

/** @import { News, Terminal } from "./terminal.js" */
/** @typedef {ReturnType<typeof createReplay>} Replay */

/** For all the repeats of one run. */
const MAX_REPEATING_MS = 120_000;
/** Waiting this long for one repeat would begin to count against the program. */
const MAX_REPEAT_MS = 3000;

/** @param {Terminal} terminal @param {"python" | "node"} tool */
export function createReplay(terminal, tool) {
  /** Standard output and standard error, as they have been passed on. */
  const shown = ["", ""];
  let [at, printed] = [0, [0, 0]];
  /** How much the last attempt had read, until this one has caught up. @type {number | null} */
  let behind = null;
  let [began, repeating] = [0, 0];
  let problem = "";

  /** @param {string} reason */
  function giveUp(reason) {
    if (!problem) terminal.tell({ beyond: `${reason} ${tool}` });
    problem = reason;
  }

  function catchUp() {
    const taken = performance.now() - began;
    [behind, repeating] = [null, repeating + taken];
    if (taken > MAX_REPEAT_MS || repeating > MAX_REPEATING_MS) giveUp("slow-repeat");
    if (printed[0] !== shown[0].length) giveUp("other-repeat");
    terminal.tell({ isComputing: true });
  }

  return {
    hasInput: () => at < terminal.input.length || terminal.isClosed,

    /** Empty at the end of input. */
    nextLine() {
      if (at === behind) catchUp();
      return terminal.input.slice(at, terminal.input.indexOf("\n", at) + 1);
    },

    /** @param {number} length */
    advance: (length) => void (at += length),

    /** @param {string} text @param {boolean} isError */
    write(text, isError) {
      const stream = Number(isError);
      const repeated = behind === null ? "" : shown[stream].slice(printed[stream], printed[stream] + text.length);
      // A log may well show the time.
      if (!isError && behind !== null && text !== repeated) giveUp("other-repeat");
      shown[stream] += text.slice(repeated.length);
      printed[stream] += text.length;
      terminal.write(text.slice(repeated.length), isError);
    },

    /** A repeat that ends before it has caught up has not done what the first run did. @param {News} news */
    end(news) {
      if (behind !== null) giveUp("other-repeat");
      terminal.tell(news);
    },

    /** Waits for more input, and resolves to whether another attempt is worth making. */
    async again() {
      if (problem) return false;
      while (at === terminal.input.length && !terminal.isClosed) await terminal.more();
      terminal.tell({ isComputing: false });
      [behind, at, printed, began] = [at, 0, [0, 0], performance.now()];
      return true;
    },
  };
}

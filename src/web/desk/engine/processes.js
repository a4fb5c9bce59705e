// What src/runner/process/page.rs imports. Time is kept here, outside the program's reach.

/** @import { Command, News } from "../programs/terminal.js" */
/** @import { Import } from "./asyncify.js" */
/** @import { Files } from "./files.js" */
/** @import { Pool, Runner } from "./pool.js" */

/** As src/runner/machine.rs looks for it. */
const BEYOND_A_PAGE = "[beyond a page] ";
/** Python computes about half as fast in a page, and must pass the same limits. */
const PYTHON_SHARE = 0.5;
/** A frame that a classmate's program brought down never answers. */
const MAX_ANSWER_MS = 5000;
/** A run is often ended between its last answer and its next read. Starting Python anew takes longer than this. */
const MAX_WINDING_DOWN_MS = 300;

class Process {
  /** @type {Runner | null} */
  runner = null;
  channel = new MessageChannel();
  /** Standard output, and then standard error. @type {Uint8Array[][]} */
  output = [[], []];
  code = -1;
  /** Why a page cannot run it. */
  beyond = "";
  isPython = false;
  isWaiting = false;
  sent = 0;
  spent = 0;
  /** When it last began to compute, unless it has stopped. @type {number | null} */
  since = null;
  wake = () => {};

  /** @param {boolean} isComputing */
  clock(isComputing) {
    const now = performance.now();
    this.spent += now - (this.since ?? now);
    this.since = isComputing ? now : null;
  }

  seconds() {
    this.clock(this.since !== null);
    return (this.spent / 1000) * (this.isPython ? PYTHON_SHARE : 1);
  }

  /** @param {string} reason */
  giveUp(reason) {
    this.beyond = reason;
    this.output[1].push(new TextEncoder().encode(`\n${BEYOND_A_PAGE}${reason}\n`));
    this.code = 1;
  }

  /** @param {News} news */
  hear({ printed, isError, isComputing, waitsAfter, code, beyond }) {
    if (this.code >= 0) return;
    if (printed instanceof Uint8Array) this.output[isError ? 1 : 0].push(printed);
    if (isComputing !== undefined) this.clock(isComputing);
    if (waitsAfter === this.sent) this.isWaiting = true;
    if (Number.isInteger(code)) this.code = Number(code) & 255;
    if (beyond) this.giveUp(`${beyond}`);
    if (this.isWaiting || this.code >= 0) this.clock(false);
    this.wake();
  }

  /** @param {string | null} input Null closes it. */
  send(input) {
    if (this.code >= 0) return;
    this.sent += 1;
    this.isWaiting = false;
    this.clock(true);
    this.channel.port1.postMessage(input);
  }

  /** @param {number} milliseconds @returns {Promise<void>} */
  news(milliseconds) {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = () => (clearTimeout(timer), resolve());
    });
  }

  /** Resolves to whether its worker has come to rest, and so can take another run. */
  async release() {
    const isAtRest = () => this.isWaiting || this.code >= 0;
    const until = performance.now() + (this.isPython ? MAX_WINDING_DOWN_MS : 0);
    while (!isAtRest() && performance.now() < until) await this.news(until - performance.now());
    this.channel.port1.close();
    return isAtRest() && !this.beyond;
  }
}

/**
 * @param {Pool} pool
 * @param {(name: string) => Files} scratch The files of a folder in /tmp.
 * @param {() => ArrayBuffer} memory
 * @param {(action: Import) => Import} waitFor
 */
export function createProcesses(pool, scratch, memory, waitFor) {
  /** @type {Map<number, Process>} */
  const processes = new Map();
  /** Why a page cannot run a student's files, which then holds for every later start. @type {Map<string, string>} */
  const givenUp = new Map();
  let lastId = 0;
  const get = (/** @type {number} */ id) => /** @type {Process} */ (processes.get(id));
  /** @type {(at: number, length: number) => string} */
  const text = (at, length) => new TextDecoder().decode(new Uint8Array(memory(), at >>> 0, length));

  /** @param {Command} command @returns {Promise<Process>} */
  async function launch(command, isRetry = false) {
    const files = scratch(command.folder.split("/")[2]);
    const own = [...files].filter(([path]) => path.split("/")[3] === "source");
    const owner = command.tool + JSON.stringify(own.map(([, bytes]) => new TextDecoder().decode(bytes)).sort());
    const process = new Process();
    const reason = givenUp.get(owner);
    if (reason) return process.giveUp(reason), process;
    const runner = await pool.take(command.tool, owner);
    Object.assign(process, { runner, isPython: command.tool !== "node" });
    let hasAnswered = false;
    process.channel.port1.onmessage = ({ data }) => {
      hasAnswered = true;
      process.hear(data ?? {});
      if (process.beyond) givenUp.set(owner, process.beyond);
    };
    runner.port.postMessage({ command, files }, [process.channel.port2]);
    await process.news(MAX_ANSWER_MS);
    if (hasAnswered) return process;
    if (isRetry) throw new Error("a program's frame does not answer");
    pool.end(runner);
    pool.clear();
    return launch(command, true);
  }

  /** @param {Process} process */
  const add = (process) => (processes.set(++lastId, process), lastId);

  /** @type {Record<string, Import>} */
  const immediate = {
    send_input: (id, at, length) => get(id).send(text(at, length)),
    close_input: (id) => get(id).send(null),
    exit_code: (id) => get(id).code,
    is_waiting: (id) => get(id).isWaiting,
    seconds_used: (id) => get(id).seconds(),

    take_output(id, isError, at, room) {
      const [chunks, target] = [get(id).output[isError], new Uint8Array(memory(), at >>> 0, room)];
      let count = 0;
      while (chunks.length && count < room) {
        const part = chunks[0].subarray(0, room - count);
        target.set(part, count);
        count += part.length;
        if (part.length === chunks[0].length) chunks.shift();
        else chunks[0] = chunks[0].subarray(part.length);
      }
      return count;
    },

    end(id) {
      const process = get(id);
      processes.delete(id);
      const isFree = process.release();
      if (process.runner && process.isPython) pool.keep(process.runner, isFree);
      else if (process.runner) pool.end(process.runner);
    },
  };
  return {
    ...immediate,
    start: waitFor(async (at, length) => add(await launch(JSON.parse(text(at, length))))),
    wait_for_news: waitFor((id, milliseconds) => get(id).output.some((it) => it.length) || get(id).news(milliseconds)),
  };
}

// Lets the engine wait for a promise, in any browser. Binaryen's Asyncify has rewritten it so that
// its calls can be put away in memory, and taken up again later.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(room: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(room: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 *
 * @typedef {(...numbers: number[]) => unknown} Import
 */

const PAGE_BYTES = 1 << 16;
/** For the variables of the calls that are put away. */
const ROOM_PAGES = 16;

/** @param {() => Exports} engine */
export function createWaiting(engine) {
  let room = 0;
  /** @type {Promise<unknown> | null} */
  let awaited = null;
  /** @type {{value: unknown} | null} */
  let settled = null;

  function emptyRoom() {
    const { memory } = engine();
    room ||= memory.grow(ROOM_PAGES) * PAGE_BYTES;
    new Uint32Array(memory.buffer, room, 2).set([room + 8, room + ROOM_PAGES * PAGE_BYTES]);
    return room;
  }

  return {
    /** Makes an import that may return a promise. scripts/build-engine.sh must name it. @param {Import} action @returns {Import} */
    waitFor: (action) => (...numbers) => {
      if (settled) {
        const { value } = settled;
        settled = null;
        engine().asyncify_stop_rewind();
        return value;
      }
      const result = action(...numbers);
      if (!(result instanceof Promise)) return result;
      awaited = result;
      return engine().asyncify_start_unwind(emptyRoom());
    },

    /** @param {() => void} exported */
    async run(exported) {
      for (exported(); awaited; exported()) {
        engine().asyncify_stop_unwind();
        settled = { value: await awaited };
        awaited = null;
        engine().asyncify_start_rewind(room);
      }
    },
  };
}

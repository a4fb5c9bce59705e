// Node's timers, which also decide whether a program has anything left to do.

/** @typedef {ReturnType<typeof createTimers>} Timers */

const real = { setTimeout: setTimeout.bind(self), setInterval: setInterval.bind(self), clearInterval: clearInterval.bind(self) };
const { port1, port2 } = new MessageChannel();

/** Resolves once every promise of the program's has settled. A timer would take 4 ms. */
export const nextTask = () => new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
export const pause = () => new Promise((resolve) => real.setTimeout(resolve, 1));

/** @param {() => boolean} [isHurried] Whether a new timer should skip its delay. */
export function createTimers(isHurried) {
  /** One that is held keeps the program alive. @type {Map<number, {repeats: boolean, isHeld: boolean}>} */
  const running = new Map();
  /** @type {(() => void)[]} */
  let immediates = [];
  let onFired = () => {};

  /** @param {unknown} timer */
  function clear(timer) {
    real.clearInterval(Number(timer));
    running.delete(Number(timer));
  }

  /** @param {boolean} repeats @returns {(action: Function, delay?: number, ...values: unknown[]) => object} */
  const setter = (repeats) => (action, delay, ...values) => {
    const id = real.setInterval(() => (repeats || clear(id), onFired(), action(...values)), isHurried?.() ? 0 : delay);
    const holds = (/** @type {boolean} */ isHeld) => () => (running.has(id) && running.set(id, { repeats, isHeld }), timer);
    /** @type {object} */
    const timer = { ref: holds(true), unref: holds(false), valueOf: () => id };
    running.set(id, { repeats, isHeld: true });
    return timer;
  };

  return {
    globals: {
      setTimeout: setter(false),
      setInterval: setter(true),
      /** @type {(action: Function, ...values: unknown[]) => void} */
      setImmediate: (action, ...values) => void immediates.push(() => action(...values)),
      clearTimeout: clear,
      clearInterval: clear,
    },
    isBusy: (evenRepeating = true) => immediates.length > 0 || [...running.values()].some(({ repeats, isHeld }) => isHeld && (evenRepeating || !repeats)),
    /** @returns {Promise<void>} */
    fired: () => new Promise((resolve) => (onFired = resolve)),
    /** Whether there were any. */
    runImmediates() {
      const due = immediates;
      immediates = [];
      due.forEach((action) => action());
      return due.length > 0;
    },
    clear: () => [...running.keys()].forEach(clear),
  };
}

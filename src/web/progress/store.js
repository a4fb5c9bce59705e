// Keeps progress in localStorage. Each change starts from what is stored at that moment, so two tabs
// add to each other's work.

import { randomSeed } from "../page/dom.js";
import { storageKey } from "../page/site.js";
import {
  BLANK_GAME,
  BLANK_PROGRAM,
  BLANK_QUESTION,
  NewerProgress,
  gameKey,
  mergeProgress,
  noProgress,
  parseProgress,
  programKey,
  progressText,
  questionKey,
} from "./format.js";
/** @import { ProgramName, ProgramRecord, Progress, QuestionName, QuestionRecord } from "./format.js" */

/** What could not be stored. It lasts until the page closes. @type {Progress | null} */
let unsaved = null;
/** @typedef {(stored: ReturnType<typeof read>) => void} Watcher */

/** @type {Watcher[]} */
const watchers = [];
const tell = () => watchers.forEach((watcher) => watcher(read()));
/** Every question reads the store after every change. @type {{text: string, progress: Progress} | null} */
let lastParsed = null;

/** @param {string} text */
function parse(text) {
  if (lastParsed?.text !== text) lastParsed = { text, progress: parseProgress(text) };
  return lastParsed.progress;
}

/**
 * `unreadable` is stored text that could not be used.
 * @returns {{progress: Progress, trouble: "blocked" | "damaged" | "newer" | "full" | null,
 *   unreadable: string | null}}
 */
function read() {
  let text = null;
  try {
    text = localStorage.getItem(storageKey("progress"));
    const stored = text === null ? noProgress() : parse(text);
    const progress = unsaved ? mergeProgress(stored, unsaved) : stored;
    // An unsaved program grew from the stored one, which is not a rival to be kept.
    unsaved?.programs.forEach((record, key) => {
      if (progress.programs.get(key)?.edited === record.edited) progress.programs.set(key, record);
    });
    return { progress, trouble: unsaved && "full", unreadable: null };
  } catch (error) {
    const fault = error instanceof NewerProgress ? "newer" : "damaged";
    const trouble = text === null ? "blocked" : fault;
    return { progress: unsaved ?? noProgress(), trouble, unreadable: text };
  }
}

/** @param {(progress: Progress) => void} change Alters it in place. */
function update(change) {
  const { progress, unreadable } = read();
  // `change` alters what was parsed.
  lastParsed = null;
  change(progress);
  unsaved = progress;
  try {
    if (unreadable === null) {
      localStorage.setItem(storageKey("progress"), progressText(unsaved));
      unsaved = null;
    }
  } catch {
    // `read` reports this, since something is left unsaved.
  }
  tell();
}

/** A random name for this browser's count of games. Without storage, every page has its own. */
function device() {
  const fresh = randomSeed().toString(36);
  try {
    const known = localStorage.getItem(storageKey("device"));
    if (!known) localStorage.setItem(storageKey("device"), fresh);
    return known || fresh;
  } catch {
    return fresh;
  }
}

export const progressStore = {
  read,

  /** Calls `watcher` now, and after each change here or in another tab. @param {Watcher} watcher */
  watch(watcher) {
    if (!watchers.length) {
      addEventListener("storage", tell);
      addEventListener("pageshow", (event) => event.persisted && tell());
    }
    watchers.push(watcher);
    watcher(read());
  },

  /**
   * @param {QuestionName} name
   * @param {(record: QuestionRecord) => Partial<QuestionRecord>} change
   */
  noteQuestion(name, change) {
    update((progress) => {
      const record = progress.questions.get(questionKey(name)) ?? { ...name, ...BLANK_QUESTION };
      progress.questions.set(questionKey(name), { ...record, ...change(record) });
    });
  },

  /** @param {{game: string, opponent: string, won: boolean, helped: boolean}} result */
  noteGame({ game, opponent, won, helped }) {
    const name = { game, opponent, device: device() };
    update((progress) => {
      const record = progress.games.get(gameKey(name)) ?? { ...name, ...BLANK_GAME };
      record.played += 1;
      if (won) record.won += 1;
      if (won && !helped) record.unaided += 1;
      progress.games.set(gameKey(name), record);
    });
  },

  /**
   * @param {ProgramName} name
   * @param {string} code The program, if none is stored yet.
   * @param {(record: ProgramRecord) => Partial<ProgramRecord>} change
   */
  noteProgram(name, code, change) {
    update((progress) => {
      const record = progress.programs.get(programKey(name)) ?? { ...name, ...BLANK_PROGRAM, code };
      const changed = { ...record, ...change(record) };
      // Later than the last edit, even if that was made by a clock that is ahead.
      if (changed.code !== record.code) changed.edited = Math.max(Date.now(), record.edited + 1);
      progress.programs.set(programKey(name), changed);
    });
  },

  /** @param {Progress} other */
  merge: (other) => update((progress) => Object.assign(progress, mergeProgress(progress, other))),

  reset() {
    unsaved = null;
    if (read().trouble !== "blocked") ["progress", "device"].forEach((what) => localStorage.removeItem(storageKey(what)));
    tell();
  },
};

/** @param {HTMLElement} board */
export function recordGames(board) {
  board.addEventListener("nim-game-over", (event) => {
    progressStore.noteGame(/** @type {CustomEvent} */ (event).detail);
  });
}

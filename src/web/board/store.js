// Keeps a board's game in localStorage. docs/formats.md gives the format.

import { readStored, writeStored } from "../page/stored.js";
import { OPPONENTS, latestOwnMove, playedSoFar } from "./match.js";
/** @import { Earlier, Match, Setup } from "./match.js" */

const GAME_VERSION = 1;

/** The engine judges the start and the moves. @param {any} game */
const isWhole = ({ version, opponent, first, seed, moves, helped, counted }) =>
  version === GAME_VERSION &&
  OPPONENTS.includes(opponent) &&
  ["you", "computer"].includes(first) &&
  seed === seed >>> 0 &&
  Array.isArray(moves) &&
  typeof helped === "boolean" &&
  [null, "lost", "won"].includes(counted);

/**
 * @param {string} name Tells the board from the page's others.
 * @param {Partial<Setup>} usual A game like this is not kept until a person moves.
 */
export function createGameStore(name, usual) {
  const page = location.pathname.replace(/(\/index)?\.html$|\/$/, "");
  const key = `game:${page}:${name}`;

  return {
    /** @param {Match} match */
    keep(match) {
      const { setup, seed, help, counted } = match;
      const isUntouched = latestOwnMove(match) < 0 && JSON.stringify({ ...setup, ...usual }) === JSON.stringify(setup);
      const game = { version: GAME_VERSION, ...setup, ...playedSoFar(match), seed, helped: help.isUsed, counted };
      // If the browser refuses, the game lasts until the page closes.
      writeStored(key, isUntouched ? null : game);
    },

    /**
     * False if there is no game to go on with.
     * @param {(setup: Setup, earlier: Earlier) => Promise<boolean>} begin
     * @param {(start: string) => boolean} [isWanted]
     */
    async resume(begin, isWanted = () => true) {
      const game = readStored(key);
      const { start, opponent, first } = game;
      return isWhole(game) && typeof start === "string" && isWanted(start) && begin({ start, opponent, first }, game).catch(() => false);
    },
  };
}

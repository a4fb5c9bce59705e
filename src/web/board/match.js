// One board's game: whose turn it is, the computer's replies, and going back.

import { engine } from "../engine/client.js";
import { prefersReducedMotion, randomSeed } from "../page/dom.js";
import { say } from "../page/words.js";
/** @import { Calls, DescribedMove, Played, Shown, Side, Strength } from "../engine/types.js" */

/**
 * @typedef {object} Setup
 * @property {string} start
 * @property {Strength | "friend"} opponent
 * @property {"you" | "computer"} first
 *
 * @typedef {object} Match A game as it stands. Each change makes a new one, so that a late answer
 *   from the engine can tell that it is stale.
 * @property {Setup} setup
 * @property {Shown} opening
 * @property {number} seed
 * @property {DescribedMove[]} made
 * @property {Calls["game"][1]} shown
 * @property {{isUsed: boolean, use: () => void}} help Shared by every state of one game.
 * @property {Counted} counted
 *
 * @typedef {"lost" | "won" | null} Counted The best result that this game has been announced with.
 * @typedef {{seed: number, moves: string[], helped: boolean, counted: Counted}} Earlier A game to go on with.
 * @typedef {"begun" | "moved" | "rewound"} Change
 * @typedef {ReturnType<typeof createReferee>} Referee
 */

export const OPPONENTS = /** @type {const} */ (["random", "beginner", "strong", "perfect", "friend"]);

/** Long enough to see one's own move before the reply. */
const THINKING_MS = 350;

/** @param {number} index Of a move, from 0. @returns {Side} */
const sideOfMove = (index) => (index % 2 ? "second" : "first");

/** @param {Setup} setup @returns {Side} */
export const personSide = ({ first }) => (first === "you" ? "first" : "second");

/** @param {Setup} setup @param {Side} side */
export const isPerson = (setup, side) => setup.opponent === "friend" || side === personSide(setup);

/** @param {Setup} setup @param {Side} side */
export function playerName(setup, side) {
  if (setup.opponent === "friend") return say(`board.${side}`);
  return say(isPerson(setup, side) ? "board.you" : "board.computer");
}

/** @param {Match} match */
export const personToMove = ({ setup, shown }) => !shown.winner && isPerson(setup, shown.to_move);

/** @param {Match} match @returns {Played} */
export const playedSoFar = ({ setup, made }) => ({
  start: setup.start,
  moves: made.map(({ move }) => move),
});

/** Whether a person has beaten the computer. @param {Match} match */
export const hasWon = ({ setup, shown }) => setup.opponent !== "friend" && shown.winner === personSide(setup);

/** Empty for a game between friends. @param {Match} match @param {string} name */
export async function replayCode(match, name) {
  const { setup, seed, help } = match;
  if (setup.opponent === "friend") return "";
  const player = { name, side: personSide(setup), helped: help.isUsed };
  return engine("replay_code", { ...playedSoFar(match), ...player, strength: setup.opponent, seed });
}

/** The index of the latest move that a person made, or -1. @param {Match} match */
export function latestOwnMove({ setup, made }) {
  return made.map((_, index) => isPerson(setup, sideOfMove(index))).lastIndexOf(true);
}

/** @param {Match} match @param {number} index */
export function moveSentence({ setup, made }, index) {
  return say("board.move", {
    player: playerName(setup, sideOfMove(index)),
    move: made[index].words,
  });
}

/** Whose turn it is, or who has won. @param {Match} match */
export function standing({ setup, shown: { winner, to_move } }) {
  const side = winner ?? to_move;
  if (setup.opponent === "friend") {
    return say(winner ? "board.friend-wins" : "board.friend-turn", {
      player: playerName(setup, side),
    });
  }
  if (isPerson(setup, side)) return say(winner ? "board.you-win" : "board.your-turn");
  return say(winner ? "board.computer-wins" : "board.thinking");
}

/** @param {string} start @param {string[]} moves @param {typeof engine} ask */
async function replay(start, moves, ask) {
  const opening = await ask("game", { start, moves: [] });
  /** @type {DescribedMove[]} */
  const made = [];
  for (const move of moves) {
    const { last } = await ask("game", { start: made.at(-1)?.to.notation ?? start, moves: [move] });
    if (last) made.push(last);
  }
  return { opening, made, shown: moves.length > 0 ? await ask("game", { start, moves }) : opening };
}

/**
 * @param {(match: Match, change: Change) => Promise<void>} display
 * @param {(error: unknown) => void} complain
 * @param {(match: Match) => void} announce Hears of a game's first end, and of its first win.
 * @param {(match: Match) => void} keep Hears of every change.
 * @param {typeof engine} ask The engine, or one that rewords its answers.
 */
export function createReferee(display, complain, announce, keep, ask) {
  /** @type {Match | null} */
  let current = null;
  /** Stands for the change under way. Only the latest may land. @type {object | null} */
  let pending = null;
  let beginnings = 0;

  /** @param {Match} match @param {Change} change */
  async function land(match, change) {
    current = match;
    pending = null;
    const { winner } = match.shown;
    const result = hasWon(match) ? "won" : "lost";
    if (winner && match.counted !== "won" && match.counted !== result) {
      match.counted = result;
      announce(match);
    }
    keep(match);
    await display(match, change);
    const { opponent } = match.setup;
    if (current !== match || pending || opponent === "friend") return;
    if (match.shown.winner || personToMove(match)) return;
    const position = match.shown.position.notation;
    const [reply] = await Promise.all([
      engine("reply", { position, strength: opponent, seed: match.seed }),
      new Promise((resolve) => setTimeout(resolve, prefersReducedMotion() ? 0 : THINKING_MS)),
    ]);
    if (current === match && !pending) await advance(match, match.made.length, reply.move);
  }

  /**
   * Keeps the first `kept` moves, then makes `move`.
   * @param {Match} match
   * @param {number} kept
   * @param {string} [move]
   */
  async function advance(match, kept, move) {
    const ticket = (pending = {});
    const made = match.made.slice(0, kept);
    const { start, moves } = playedSoFar({ ...match, made });
    try {
      const shown = await ask("game", { start, moves: move ? [...moves, move] : moves });
      if (pending !== ticket) return;
      if (move && shown.last) made.push(shown.last);
      await land({ ...match, made, shown }, move ? "moved" : "rewound");
    } finally {
      if (pending === ticket) pending = null;
    }
  }

  return {
    ask,
    current: () => current,

    /**
     * Rejects a setup that cannot be played, and leaves the game under way as it is.
     * @param {Setup} setup
     * @param {Earlier} [earlier]
     * @returns {Promise<boolean>} False if a later call took over.
     */
    async begin(setup, earlier) {
      const beginning = ++beginnings;
      const played = await replay(setup.start, earlier?.moves ?? [], ask).catch((error) => {
        if (beginning === beginnings) throw error;
      });
      if (!played || beginning !== beginnings) return false;
      if (played.opening.winner) throw new Error(say("board.already-over"));
      const seed = earlier?.seed ?? randomSeed();
      const help = {
        isUsed: earlier?.helped ?? false,
        use() {
          help.isUsed = true;
          if (current) keep(current);
        },
      };
      const tidy = { ...setup, start: played.opening.position.notation };
      land({ ...played, setup: tidy, seed, help, counted: earlier?.counted ?? null }, "begun").catch(complain);
      return true;
    },

    /** @param {string} move */
    play(move) {
      if (!current || pending || !personToMove(current)) return;
      advance(current, current.made.length, move).catch(complain);
    },

    /** Goes back to just before a move. @param {number} index */
    rewind(index) {
      if (!current || index < 0) return;
      current.help.use();
      advance(current, index).catch(complain);
    },
  };
}

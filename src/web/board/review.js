// The list of moves, and the review of a finished game.

import { button, element } from "../page/dom.js";
import { say } from "../page/words.js";
import { isPerson, moveSentence, personSide, playedSoFar, playerName } from "./match.js";
/** @import { Turn } from "../engine/types.js" */
/** @import { Match, Referee, Setup } from "./match.js" */

/** A careless game has dozens, and the last ones decided it. */
const MAX_MISTAKES_EXPLAINED = 3;

export function createMoveLog() {
  const list = element("ol");
  const node = element(
    "div",
    { class: "nim-board-moves", role: "log", tabindex: 0, "aria-label": say("board.move-list") },
    list,
  );

  /**
   * Only new moves are added, since a screen reader reads out each addition.
   * @param {Match} match
   */
  function show(match) {
    list.querySelectorAll("strong").forEach((mark) => mark.remove());
    while (list.children.length > match.made.length) list.lastElementChild?.remove();
    for (let index = list.children.length; index < match.made.length; index++) {
      const left = say("board.left", { position: match.made[index].to.words });
      list.append(element("li", {}, moveSentence(match, index), " ", element("span", {}, left)));
    }
    node.tabIndex = match.made.length > 0 ? 0 : -1;
    showLatest();
  }

  const showLatest = () => (node.scrollTop = node.scrollHeight);
  // A game that was kept is listed before the board is in the page.
  new ResizeObserver(showLatest).observe(node);

  /** @param {number} index */
  function markMistake(index) {
    list.children[index].append(element("strong", {}, ` ${say("board.mistake-mark")}`));
  }

  return { node, show, markMistake };
}

/** @param {Match} match @param {Turn[]} turns */
function reviewSummary({ setup, shown }, turns) {
  const favoured = turns[0].won ? "first" : "second";
  if (setup.opponent === "friend") {
    return say("board.start-favours", { player: playerName(setup, favoured) });
  }
  const side = personSide(setup);
  const slipped = turns.some((turn) => turn.side === side && turn.better);
  const ending = shown.winner === side ? "board.recovered" : "board.thrown";
  if (favoured === side) return say(slipped ? ending : "board.flawless");
  if (!slipped && shown.winner !== side) return say("board.start-lost");
  return `${say("board.start-lost-slip")} ${say(slipped ? ending : "board.flawless")}`;
}

/**
 * @param {Referee} referee
 * @param {(index: number) => void} markMistake
 */
export function createReview({ ask, current, rewind }, markMistake) {
  const node = element("div", { class: "nim-board-review", "aria-live": "polite" });

  /** @param {Setup} setup @param {Turn} turn @param {number} index */
  function explain(setup, { side, position, made, better }, index) {
    const number = index + 1;
    const detail = say("board.mistake-detail", {
      player: playerName(setup, side),
      position: position.words,
      move: made.words,
      better: better?.words ?? "",
    });
    return element(
      "div",
      { class: "nim-board-mistake" },
      element("p", {}, element("strong", {}, say("board.mistake", { number })), ` ${detail}`),
      button(say("board.retry", { number }), () => rewind(index)),
    );
  }

  /** @param {Match} match A finished game. */
  async function show(match) {
    const turns = await ask("review", playedSoFar(match));
    if (match !== current()) return;
    const mistakes = [...turns.entries()].filter(([, turn]) => turn.better);
    mistakes.forEach(([index]) => markMistake(index));
    const own = mistakes.filter(([, turn]) => isPerson(match.setup, turn.side));
    node.append(
      element("p", {}, element("b", {}, `${say("board.review")}. `), reviewSummary(match, turns)),
      ...own
        .slice(-MAX_MISTAKES_EXPLAINED)
        .map(([index, turn]) => explain(match.setup, turn, index)),
    );
  }

  return { node, show };
}

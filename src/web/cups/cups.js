// The `cups` directive: trains a learner, and shows which slips it throws away.

import { button, element, row } from "../page/dom.js";
import { say, withCommas } from "../page/words.js";
import { createLearner } from "./learner.js";
/** @import { Cup, Game } from "./learner.js" */

const BATCHES = [1, 10, 1000];

/** @param {Game} game */
function storyOf({ turns, end, hasWon, thrown }) {
  const moves = turns.map(({ cup, slip, isLearner }) => say(isLearner ? "cups.learner-moves" : "cups.opponent-moves", { position: cup.words, move: slip.words }));
  const result = say(hasWon ? "cups.won" : end.moves.length ? "cups.resigned" : "cups.lost", { cup: end.label });
  return [...moves, thrown ? `${result} ${say("cups.thrown", { slip: thrown.slip.label, cup: thrown.cup.label })}` : result];
}

/** @param {HTMLElement} widget */
export function startCups(widget) {
  /** @type {Cup[]} */
  const cups = JSON.parse(widget.dataset.setup ?? "");
  let learner = createLearner(cups);
  let tally = { games: 0, losses: 0, lastLoss: 0 };
  const score = element("p", { class: "nim-cups-score" });
  const story = element("ol");
  const truth = element("input", { type: "checkbox" });
  const key = element("p", { class: "nim-cups-key" }, say("cups.key"));

  /** @param {Game} [game] The one that has just been played. */
  function draw(game) {
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (widget.querySelectorAll("[data-cup]"))) {
      const cup = cups[Number(node.dataset.cup)];
      node.toggleAttribute("data-unused", tally.games > 0 && !learner.used.has(cup));
      for (const slipNode of /** @type {NodeListOf<HTMLElement>} */ (node.querySelectorAll("[data-slip]"))) {
        const slip = cup.moves[Number(slipNode.dataset.slip)];
        const isThrown = learner.thrownAway.has(slip);
        slipNode.replaceChildren(isThrown ? element("del", {}, slip.label) : slip.label, truth.checked && learner.wins(slip) ? "✓" : "");
        slipNode.toggleAttribute("data-played", game?.turns.some((turn) => turn.isLearner && turn.slip === slip) ?? false);
      }
    }
    const facts = { games: withCommas(tally.games), losses: withCommas(tally.losses), last: withCommas(tally.lastLoss) };
    score.textContent = !tally.games ? say("cups.begin") : `${say("cups.score", facts)} ${tally.losses ? say("cups.last-loss", facts) : ""}`;
    story.replaceChildren(...(game ? storyOf(game) : []).map((line) => element("li", {}, line)));
    key.hidden = !tally.games;
  }

  /** @param {number} count */
  function train(count) {
    const games = Array.from({ length: count }, learner.play);
    for (const { hasWon } of games) {
      tally.games += 1;
      if (!hasWon) [tally.losses, tally.lastLoss] = [tally.losses + 1, tally.games];
    }
    draw(count === 1 ? games[0] : undefined);
  }

  function begin() {
    [learner, tally] = [createLearner(cups), { games: 0, losses: 0, lastLoss: 0 }];
    draw();
  }

  truth.addEventListener("change", () => draw());
  const trainers = BATCHES.map((count) =>
    button(say(count === 1 ? "cups.one" : "cups.many", { count: withCommas(count) }), () => train(count), { class: `nim-button${count === 1 ? " nim-primary" : ""}` }),
  );
  const controls = row(...trainers, button(say("cups.again"), begin));
  const told = element("div", { role: "status" }, score, story);
  widget.append(element("div", { class: "nim-live" }, controls, told, key, element("label", { class: "nim-row" }, truth, say("cups.truth"))));
  draw();
}

// Hints, and "show the maths".

import { button, element, htmlBlock, paragraph } from "../page/dom.js";
import { say } from "../page/words.js";
import { personToMove } from "./match.js";
/** @import { Match, Referee } from "./match.js" */

/**
 * @param {Referee} referee
 * @param {boolean} hasTheory Before any theory, a hint only names a good move.
 * @param {(move: number[]) => void} suggest Shows that move on the table.
 */
export function createHints({ ask, current }, hasTheory, suggest) {
  let given = 0;
  const node = element("div", { class: "nim-board-hints", "aria-live": "polite" });
  const control = button(say("board.hint"), give);

  /** @param {Match} match */
  async function stepsFor(match) {
    const { steps, winning } = await ask("hints", { position: match.shown.position.notation });
    const [best] = winning;
    const advice = best ? say("board.hint-move", { move: best.words }) : say("board.hint-lost");
    return { steps: [...(hasTheory ? steps.map(htmlBlock) : []), element("p", {}, advice)], best };
  }

  async function give() {
    const match = current();
    if (!match || !personToMove(match)) return;
    match.help.use();
    const { steps, best } = await stepsFor(match).catch((error) => ({
      steps: [paragraph(error)],
      best: null,
    }));
    if (match !== current() || given >= steps.length) return;
    node.append(steps[given++]);
    if (best && given === steps.length) suggest(best.numbers);
    control.textContent = say(given < steps.length ? "board.next-hint" : "board.hint");
    control.setAttribute("aria-disabled", `${given >= steps.length}`);
  }

  /** @param {Match} match */
  function show(match) {
    given = 0;
    node.replaceChildren();
    control.textContent = say("board.hint");
    control.setAttribute("aria-disabled", `${!personToMove(match)}`);
  }

  return { node, control, show };
}

/** @param {Referee} referee @param {boolean} isOn */
export function createMaths({ ask, current }, isOn) {
  const verdict = element("p", { class: "nim-unseen", "aria-live": "polite" });
  const working = element("div");
  const node = element(
    "div",
    { class: "nim-board-maths", role: "group", tabindex: 0, hidden: true, "aria-label": say("board.show-maths") },
    working,
    verdict,
  );
  const box = element("input", { type: "checkbox", checked: isOn, autocomplete: "off" });
  const control = element(
    "label",
    { class: "nim-button nim-board-toggle" },
    box,
    say("board.show-maths"),
  );
  box.addEventListener("change", show);

  async function show() {
    const match = current();
    if (!match) return;
    node.hidden = !box.checked;
    if (!box.checked) return working.replaceChildren();
    if (!match.shown.winner) match.help.use();
    const { notation } = match.shown.position;
    const [block, brief] = await ask("maths", { position: notation }).then(
      (maths) => /** @type {const} */ ([htmlBlock(maths.working), maths.brief]),
      (error) => /** @type {const} */ ([paragraph(error), ""]),
    );
    if (match !== current()) return;
    working.replaceChildren(block);
    node.dataset.position = notation;
    verdict.textContent = personToMove(match) ? brief : "";
  }

  return { node, control, show };
}

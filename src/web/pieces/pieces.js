// Every way of choosing a move with the pieces on the table.

import { engine } from "../engine/client.js";
import { PRIMARY, button, element, prefersReducedMotion, row } from "../page/dom.js";
import { labelledField } from "../page/forms.js";
import { listed, say, withCommas, withoutCommas } from "../page/words.js";
import { sayNumbers } from "./drawing.js";
import { fitTable } from "./fit.js";
import { kindOf, topicOf } from "./kinds.js";
import { allows, beginsWith, chosenMove, nearestIn } from "./moves.js";
import { PLAIN } from "./plain.js";
import { followToken, layTable } from "./table.js";
/** @import { DescribedMove, Shown } from "../engine/types.js" */
/** @import { LaneInput } from "./drawing.js" */
/** @import { Choice, Lane } from "./moves.js" */
/** @import { Part } from "./table.js" */

/** A finger that taps a narrower piece gets buttons to correct its aim. */
const FINGER_WIDTH = 28;

/**
 * A mouse previews a move and clicks to make it. A finger only chooses, and the button confirms.
 * @param {(move: string) => void} onMove Gets a legal move, in the protocol's form.
 */
export function createPieces(onMove) {
  /** @type {Shown | null} */
  let current = null;
  /** @type {Part[]} */
  let parts = [];
  /** @type {Lane[]} */
  let lanes = [];
  /** @type {Choice | null} */
  let chosen = null;
  let isEnabled = false;
  let showings = 0;
  let pointer = "";
  let isFiddly = false;

  const table = element("div", { class: "nim-table", role: "application", tabindex: 0 });
  const note = element("p", { class: "nim-pieces-note", "aria-live": "polite" });
  const which = element("select", { class: "nim-field" });
  const amount = element("input", { class: "nim-field", inputmode: "numeric", autocomplete: "off" });
  const fewer = button("−", () => adjust(-1), { "aria-label": say("pieces.fewer") });
  const more = button("+", () => adjust(1), { "aria-label": say("pieces.more") });
  const confirm = button("", () => commit(chosen), PRIMARY);
  const [whichField, amountField] = [which, amount].map((control) => labelledField("", control));
  const typed = element("div", { class: "nim-typed-move" }, whichField, amountField);
  // It stays in view, or the buttons below would jump away from a click.
  typed.addEventListener("focusin", () => (typed.dataset.used = ""));
  const controls = row(typed, fewer, confirm, more);
  const node = element("div", { class: "nim-pieces" }, table, note, controls);

  const topic = () => (current ? topicOf(current.position.board) : "pile");
  const hasOneLane = () => !current || Boolean(kindOf(current.position.board).hasOneLane);
  /** @returns {Lane | undefined} */
  const menuLane = () => (which.value ? lanes[Number(which.value)] : undefined);
  const activeLane = () => chosen?.lane ?? menuLane() ?? lanes[0];

  /** @param {Lane} lane */
  const inputOf = ({ part, runs }) => kindOf(parts[part].board).laneInput(runs[0], parts[part].board);

  /** @param {Lane} lane @param {string} text */
  const inGame = ({ part }, text) =>
    parts.length > 1 ? say("pieces.in-game", { game: part + 1, text }) : text;

  /** @param {Lane} lane */
  const firstIn = (lane) => nearestIn(lane, inputOf(lane).startsHigh ? Infinity : 0);

  /** @param {Part | undefined} part @param {number[]} move @returns {Choice | null} */
  function legalChoice(part, move) {
    const lane = part?.lanes.find(({ runs }) => allows(runs, move));
    return lane ? { lane, number: move[lane.runs[0].stem.length] } : null;
  }

  /** @param {number[]} move In the protocol's form. */
  function choiceOf(move) {
    const part = parts.find(({ lead }) => beginsWith(move, lead));
    return legalChoice(part, move.slice(part?.lead.length));
  }

  /** In the protocol's form. @param {Choice} choice */
  const written = (choice) => [...parts[choice.lane.part].lead, ...chosenMove(choice)].join(" ");

  /** @param {Lane} lane */
  function allowed(lane) {
    const { action, offset = 0 } = inputOf(lane);
    const spans = lane.runs.flatMap((run) => {
      const [low, high] = [run.low + offset, run.high + offset];
      if (lane.runs.length > 1 && high === low + 1) return [low, high].map(withCommas);
      const key = low < high ? "range" : lane.runs.length > 1 ? "one" : "only";
      return [sayNumbers(key, { low, high })];
    });
    return say(action === "take" ? "pieces.may-take" : "pieces.may-choose", { numbers: listed(spans, "or") });
  }

  /** @param {Choice | null} choice */
  function describe(choice) {
    if (!isEnabled) return "";
    if (!choice) {
      if (hasOneLane()) return allowed(lanes[0]);
      const isByNumber = parts.length === 1 && "byNumber" in parts[0].drawing.node.dataset;
      return say(`pieces.guide-${isByNumber ? "by-number" : topic()}`);
    }
    const { board } = parts[choice.lane.part];
    return inGame(choice.lane, kindOf(board).describe(chosenMove(choice), board));
  }

  /** @param {string} text */
  function tell(text) {
    if (note.textContent !== text) note.textContent = text;
  }

  /** @param {Choice | null} choice @param {number} part */
  const moveOn = (choice, part) => (choice?.lane.part === part ? chosenMove(choice) : null);

  /** @param {Choice | null} choice */
  function preview(choice) {
    parts.forEach(({ drawing }, index) => drawing.lift(moveOn(choice, index)));
    delete node.dataset.missed;
    tell(describe(choice));
    if (isEnabled && choice && kindOf(parts[choice.lane.part].board) === PLAIN) tellInWords(choice);
  }

  /** Only the engine knows what the numbers of a plain board's move mean. @param {Choice} choice */
  async function tellInWords(choice) {
    const [shown, text] = [current, note.textContent];
    const played = { start: shown?.position.notation ?? "", moves: [written(choice)] };
    // A failure leaves the numbers, and is reported if the move is made.
    const after = await engine("game", played).catch(() => null);
    if (!after?.last || shown !== current || note.textContent !== text) return;
    tell(say("pieces.chosen-in-words", { numbers: chosenMove(choice).join(" "), move: after.last.words }));
  }

  /** @param {Choice | null} choice @param {boolean} [isTyped] Leaves the field as it was typed. */
  function choose(choice, isTyped = false) {
    chosen = choice;
    preview(choice);
    if (choice) which.value = `${lanes.indexOf(choice.lane)}`;
    else if (!isTyped && which.options[0]?.value === "") which.value = "";
    confirm.setAttribute("aria-disabled", `${!choice}`);
    const lane = activeLane();
    /** @type {Omit<LaneInput, "name">} */
    const input = lane ? inputOf(lane) : { action: "move" };
    if (!isTyped) amount.value = choice ? `${choice.number + (input.offset ?? 0)}` : "";
    amountField.hidden = !input.amount;
    amountField.children[0].textContent = say(`pieces.${input.amount ?? "how-many"}`);
    fewer.hidden = more.hidden = !isFiddly || !input.amount;
    const isShort = choice && input.action === "take" && choice.number < 10_000;
    confirm.textContent = isShort
      ? say("pieces.take-some", { count: choice.number })
      : say(`pieces.${input.action}`);
  }

  /** @param {Choice | null} choice */
  function commit(choice) {
    if (!isEnabled || !choice) return;
    choose(null);
    onMove(written(choice));
  }

  /** @param {number} change */
  function adjust(change) {
    if (!isEnabled) return;
    if (!chosen && Math.abs(change) === 1) choose(firstIn(activeLane()));
    else choose(nearestIn(activeLane(), (chosen?.number ?? 0) + change, change > 0));
  }

  /** Keeps the number, where it means the same. @param {Lane} lane */
  function enter(lane) {
    const { amount, startsHigh } = inputOf(lane);
    const kept = chosen && !startsHigh && inputOf(chosen.lane).amount === amount ? chosen : null;
    choose(kept ? nearestIn(lane, kept.number, false) : firstIn(lane));
  }

  /** @param {number} change */
  function switchLane(change) {
    const from = chosen ? lanes.indexOf(chosen.lane) : change > 0 ? -1 : 0;
    enter(lanes[(from + change + lanes.length) % lanes.length]);
  }

  /** What is under the pointer, and the moves that it stands for. @param {MouseEvent} event */
  function aim({ target, clientX: x, clientY: y }, isMouse = true) {
    if (!isEnabled || !(target instanceof Element)) return null;
    const index = parts.findIndex(({ drawing }) => drawing.node.contains(target));
    const part = parts[index];
    const spot = part?.drawing.pointedAt({ target, x, y, isMouse, chosen: moveOn(chosen, index) });
    if (!spot) return null;
    const { stem, moves } = spot;
    const distinct = new Map(moves.map((move) => [`${move}`, move]));
    const choices = [...distinct.values()].flatMap((move) => legalChoice(part, move) ?? []);
    return {
      choices,
      at: choices.findIndex(({ lane, number }) => lane === chosen?.lane && number === chosen.number),
      lane: stem && part.lanes.find(({ runs }) => beginsWith(runs[0].stem, stem)),
      isWholeLane: moves.length === 0,
    };
  }

  new ResizeObserver(() => fitTable(table, true)).observe(table, { box: "border-box" });

  table.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
  table.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    const aimed = aim(event);
    preview(aimed?.choices[Math.max(0, aimed.at)] ?? chosen);
  });
  table.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") preview(chosen);
  });
  table.addEventListener("click", (event) => {
    const aimed = aim(event, pointer === "mouse");
    if (isEnabled && !aimed && !chosen) node.dataset.missed = "";
    if (!aimed) return;
    const { choices, at, lane, isWholeLane } = aimed;
    isFiddly ||= pointer === "touch" && /** @type {Element} */ (event.target).clientWidth < FINGER_WIDTH && choices.length > 0;
    if (pointer === "mouse" && choices.length === 1) return commit(choices[0]);
    if (choices.length > 0) {
      choose(choices[(at + 1) % choices.length]);
      if (pointer === "mouse") tell(`${describe(chosen)} ${say("pieces.click-again")}`);
      return;
    }
    choose(lane && isWholeLane ? firstIn(lane) : null);
    if (!chosen) node.dataset.missed = "";
    tell(lane ? `${chosen ? "" : say("pieces.out-of-reach")} ${allowed(lane)}`.trim() : say("pieces.stuck"));
  });

  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const input = isEnabled ? inputOf(activeLane()) : null;
    const rightward = input?.risesRightward ? 1 : -1;
    const along = (/** @type {number} */ by) =>
      input?.amount ? adjust(by * rightward) : switchLane(by);
    const between = hasOneLane() ? along : switchLane;
    const isUpright = parts.length === 1 && kindOf(parts[0].board).isUpright;
    const [across, down] = isUpright ? [between, along] : [along, between];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => across(-1),
      ArrowRight: () => across(1),
      ArrowUp: () => down(-1),
      ArrowDown: () => down(1),
      PageUp: () => adjust(10),
      PageDown: () => adjust(-10),
      Home: () => adjust(-rightward * Infinity),
      End: () => adjust(rightward * Infinity),
      Escape: () => choose(null),
      Enter: () => commit(chosen),
      " ": () => commit(chosen),
    };
    const action = actions[event.key];
    if (action) event.preventDefault();
    if (!isEnabled || !action) return;
    action();
    table
      .querySelector(".nim-lifted, .nim-cut, .nim-landing, [data-by-number] .nim-chosen")
      ?.scrollIntoView({ block: "nearest" });
  });

  which.addEventListener("change", () => {
    const lane = menuLane();
    if (isEnabled && lane) enter(lane);
    else choose(null);
  });
  amount.addEventListener("input", () => {
    if (!isEnabled) return;
    const [lane, digits] = [activeLane(), withoutCommas(amount.value)];
    const number = /^\d+$/.test(digits) ? Number(digits) - (inputOf(lane).offset ?? 0) : -1;
    choose(nearestIn(lane, number).number === number ? { lane, number } : null, true);
    if (!chosen) tell(allowed(lane));
  });
  amount.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit(chosen);
    else if (event.key === "ArrowUp") adjust(1);
    else if (event.key === "ArrowDown") adjust(-1);
    else return;
    event.preventDefault();
  });

  /** Controls are never `disabled`, which would drop the focus. @param {boolean} enabled */
  function enable(enabled) {
    isEnabled = enabled;
    node.dataset.enabled = `${enabled}`;
    amount.readOnly = !enabled;
    for (const control of [which, fewer, more])
      control.setAttribute("aria-disabled", `${!enabled}`);
    choose(null);
  }

  function layControls() {
    const options = lanes.map((lane, value) =>
      element("option", { value }, inGame(lane, inputOf(lane).name)),
    );
    // A menu reports no choice of the entry that it already shows.
    if (lanes.length === 0 || !inputOf(lanes[0]).amount) {
      options.unshift(element("option", { value: "" }, say("pieces.choose-move")));
    }
    which.replaceChildren(...options);
    whichField.children[0].textContent = say(`pieces.which-${topic()}`);
    whichField.hidden = hasOneLane();
  }

  /**
   * Resolves once the position is on the table, or a later call has taken over.
   * @param {Shown} shown
   * @param {{enabled?: boolean, last?: DescribedMove | null, sameGame?: boolean}} [options] `last`
   *   animates the move that led here; `sameGame` keeps the pieces in their places without one.
   */
  async function show(shown, { enabled = true, last = null, sameGame = false } = {}) {
    const showing = ++showings;
    const { notation, words } = shown.position;
    const isSame = current?.position.notation === notation;
    const follows = last && !isSame && choiceOf(last.numbers);
    // Asking restyles the whole page, which adds up on one with many boards.
    if (current) table.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());
    if (follows && !prefersReducedMotion()) {
      enable(false);
      preview(follows);
      const animations = parts[follows.lane.part].drawing.animate(chosenMove(follows));
      await Promise.allSettled(animations.map(({ finished }) => finished));
      if (showing !== showings) return;
    }
    current = shown;
    isFiddly &&= Boolean(last || sameGame);
    parts = layTable(table, shown, last || isSame || sameGame ? parts : []);
    lanes = parts.flatMap((part) => part.lanes);
    node.dataset.topic = topic();
    table.setAttribute("aria-label", say("pieces.table", { position: words }));
    layControls();
    enable(enabled && lanes.length > 0);
    fitTable(table, false);
    if (parts.length === 1) followToken(table);
  }

  /** Chooses a move for the player, who has still to make it. @param {number[]} move */
  function suggest(move) {
    if (isEnabled) choose(choiceOf(move));
  }

  return { node, show, suggest, chosen: () => chosen && written(chosen), focus: () => table.focus({ preventScroll: true }) };
}

// Steps forwards and back through a recording.

import { PRIMARY, button, element, paragraph, prose, row } from "../../page/dom.js";
import { say, withCommas } from "../../page/words.js";
import { labText } from "../report.js";
import { callsPart, createListing, variablesPart } from "./parts.js";
import { MAX_DEPTH, MAX_STEPS } from "./recording.js";
/** @import { Recording, Step } from "./recording.js" */
/** @import { Verdict } from "./verdict.js" */

/** The function that a step is in. @param {Step} step */
const nameOf = ({ calls }) => calls.at(-1)?.split("(")[0] ?? "";

/**
 * @param {string} code
 * @param {Recording} recording
 * @param {Verdict} verdict
 * @param {{node: HTMLElement, show: (isEnd: boolean) => void}} board
 */
export function createStepper(code, { steps, cut, said, isSame }, verdict, board) {
  /** The outcome is one more step. */
  const end = steps.length;
  let at = Math.max(0, steps.findIndex((step) => nameOf(step) === "choose"));

  /** The next step that is not inside a call which this line makes. */
  function pastCalls() {
    const found = steps.findIndex(({ depth }, index) => index > at && depth <= steps[at].depth);
    return found < 0 ? end : found;
  }

  const listing = createListing(code);
  const back = button(say("watch.back"), () => go(at - 1));
  const next = button(say("watch.next"), () => go(at + 1), PRIMARY);
  const over = button(say("watch.over"), () => go(pastCalls()), { hidden: new Set(steps.map(({ depth }) => depth)).size < 2 });
  const last = button(say("watch.to-end"), () => go(end));
  const slider = element("input", { type: "range", min: 0, max: end, "aria-label": say("watch.slider") });
  const count = element("span", { "aria-hidden": "true" });
  const now = element("div", { class: "nim-watch-now", role: "status" });
  const state = element("div");
  const cutWords = cut ? say(`watch.cut-${cut}`, { steps: withCommas(MAX_STEPS), depth: MAX_DEPTH }) : "";
  const notes = [isSame ? "" : say("watch.differs"), cutWords].filter(Boolean);
  const node = element(
    "div",
    { class: "nim-watch", role: "group", "aria-label": say("watch.title") },
    ...notes.map((note) => element("p", { class: "nim-lab-note" }, note)),
    row(back, next, over, last),
    row(slider, count),
    ...[listing.node, now, element("div", { class: "nim-watch-state" }, state, board.node)],
  );

  function tellEnd() {
    const { output } = said.trouble ?? {};
    // The listing shows where, so a traceback's last line is enough.
    const error = typeof output === "string" && output.trimEnd().split("\n").at(-1)?.slice(0, 400);
    const words = element("p", {}, cut ? `${say("watch.unrecorded")} ` : "", ...prose(verdict.words));
    // Otherwise the fault would seem to lie in the input loop.
    const returned = steps.slice(-2).find(({ event }) => event === "return");
    const isEmpty = !cut && returned?.result === "None" && nameOf(returned) === "choose" && /None/.test(`${error}${said.answer}`);
    now.replaceChildren(words, error ? labText(error) : "", isEmpty ? paragraph(say("watch.no-return")) : "");
  }

  /** @param {number} index */
  function go(index) {
    at = Math.max(0, Math.min(end, index));
    const isEnd = at === end;
    // After a cut, the last variables that were recorded are not the last that there were.
    const step = steps[at] ?? (cut ? undefined : steps.at(-1));
    const variables = (step?.variables ?? []).map((it) => (isEnd ? { ...it, was: null } : it));
    const printed = isEnd ? `${said.printed}`.slice(0, 2001) : steps[at].printed;

    slider.value = `${at}`;
    slider.ariaValueText = count.textContent = isEnd ? say("watch.end") : say("watch.count", { step: at + 1, steps: end });
    back.ariaDisabled = `${at === 0}`;
    next.ariaDisabled = over.ariaDisabled = last.ariaDisabled = `${isEnd}`;
    node.dataset.event = isEnd ? (verdict.isFailure ? "failure" : "end") : steps[at].event;
    listing.point((isEnd && said.trouble?.line) || (step?.line ?? 0));
    board.show(isEnd);
    if (isEnd) tellEnd();
    else {
      const { event, line, result } = steps[at];
      const changes = variables.filter(({ was }) => was !== null).map(({ name, value }) => say("watch.is-now", { name, value }));
      // A screen reader hears what others see in the listing and the variables.
      const unseen = element("span", { class: "nim-unseen" }, " ", [listing.textOf(line), ...changes].join(". "));
      const words = say(`watch.${event}`, { line, name: nameOf(steps[at]) });
      now.replaceChildren(element("p", {}, words, " ", result && element("code", {}, result), unseen));
    }
    const output = printed && labText(printed);
    state.replaceChildren(
      step ? callsPart(step) : "",
      variablesPart(variables.filter(({ isOuter }) => !isOuter), say("watch.variables")),
      variablesPart(variables.filter(({ isOuter }) => isOuter), say("watch.outer")),
      ...(output ? [element("b", {}, say("watch.printed")), output] : []),
    );
    if (output) output.scrollTop = output.scrollHeight;
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  node.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: end }[event.key];
    if (to === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // mdBook turns the page on an arrow key.
    event.stopPropagation();
    if (event.target instanceof Node && state.contains(event.target)) next.focus();
    go(to);
  });

  return {
    node,

    /** Needs the node to be in the page. */
    begin() {
      go(at);
      next.focus({ preventScroll: true });
      node.scrollIntoView({ block: "start" });
    },
  };
}

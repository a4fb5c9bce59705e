// Writing a proof, and then marking it against the question's list of points.

import { engine } from "../engine/client.js";
import { PRIMARY, button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { MAX_ANSWER_LENGTH } from "../progress/format.js";
/** @import { Asking } from "./answer.js" */

/** Leaves room for the ticks. */
const MAX_PROOF_LENGTH = MAX_ANSWER_LENGTH - 50;

/** @param {Asking} asking */
export function createProofForm({ item, labels, request, draft, submit, tell }) {
  const [, written = draft.load(), ticked = ""] = /^(.*)\n\[([\d ]*)\]$/s.exec(draft.load()) ?? [];
  const text = element("textarea", { class: "nim-field", rows: 5, maxlength: MAX_PROOF_LENGTH }, written);
  const points = item.querySelector(".nim-solution > ul")?.children;
  const boxes = labels.map((label) => element("input", { type: "checkbox", checked: ticked.split(" ").includes(label) }));
  const answer = () => `${text.value}\n[${labels.filter((_, index) => boxes[index].checked).join(" ")}]`;
  const checklist = element(
    "fieldset",
    { class: "nim-checklist", hidden: !ticked },
    element("legend", {}, say("practice.tick")),
    ...boxes.map((box, index) => element("label", {}, box, element("span", {}, ...(points?.[index].cloneNode(true).childNodes ?? [])))),
  );

  /** The points would give the proof away, so they wait until something is written. */
  async function mark() {
    if (!checklist.hidden || (await engine("mark", { request, answer: answer() })).status === "unclear") return submit(answer());
    checklist.hidden = false;
    control.textContent = say("practice.marked");
    item.querySelector(".nim-feedback")?.replaceChildren();
    boxes[0].focus();
  }

  const control = button(say(ticked ? "practice.marked" : "practice.mark-mine"), () => mark().catch(tell), PRIMARY);
  const field = element("label", {}, say("practice.ask-proof"), text);
  const node = element("div", { class: "nim-proof nim-live" }, field, checklist, row(control));
  node.addEventListener("input", () => draft.save(answer()));
  return node;
}

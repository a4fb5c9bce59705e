// Answering by pressing what a question lists: one choice, or a proof's steps in order.

import { PRIMARY, button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";
/** @import { Asking } from "./answer.js" */

/** The prompt's list as buttons. The list itself stays for print. @param {Asking} asking @param {(index: number) => void} press */
function offerButtons({ item, labels }, press) {
  const list = [...item.querySelectorAll(".nim-prompt > ul")].at(-1);
  list?.classList.add("nim-offered");
  return labels.map((label, index) => {
    const made = button("", () => press(index), { class: "nim-button nim-offer" });
    made.append(element("span", {}, ...(list?.children[index]?.cloneNode(true).childNodes ?? [label])));
    return made;
  });
}

/** @param {Asking} asking */
export function createChoiceButtons(asking) {
  const buttons = offerButtons(asking, async (index) => {
    buttons[index].dataset.status = (await asking.submit(asking.labels[index])) ?? "";
  });
  return element("div", { class: "nim-offers nim-live" }, ...buttons);
}

/** A step that is pressed joins the proof, and one in the proof goes back. @param {Asking} asking */
export function createOrdering(asking) {
  /** @type {number[]} */
  let order = [];
  const proof = element("ol", { class: "nim-ordered", "aria-label": say("practice.your-order") });
  const rest = element("div", { class: "nim-offers" });
  const news = element("p", { class: "nim-unseen", role: "status" });
  const check = button(say("practice.check"), () => asking.submit(order.map((index) => asking.labels[index]).join(" ")), PRIMARY);
  const buttons = offerButtons(asking, (index) => {
    const wasPlaced = order.includes(index);
    order = wasPlaced ? order.filter((other) => other !== index) : [...order, index];
    show();
    news.textContent = say(wasPlaced ? "practice.taken-back" : "practice.placed", { label: asking.labels[index], place: order.length });
    (wasPlaced ? buttons[index] : (rest.querySelector("button") ?? check)).focus({ preventScroll: true });
  });

  function show() {
    proof.replaceChildren(...order.map((index) => element("li", {}, buttons[index])));
    rest.replaceChildren(...buttons.filter((_, index) => !order.includes(index)));
  }

  show();
  const how = element("p", { class: "nim-how" }, say("practice.how-to-order"));
  return element("div", { class: "nim-live" }, how, proof, rest, row(check), news);
}

// One question in a page: marking, hints, further questions, and what is recorded of each.

import { engine } from "../engine/client.js";
import { button, element, htmlBlock, paragraph, randomSeed } from "../page/dom.js";
import { say } from "../page/words.js";
import { MAX_ANSWER_LENGTH, questionKey, questionState } from "../progress/format.js";
import { progressStore } from "../progress/store.js";
import { TWO_WAY_ANSWERS, createAnswerControls } from "./answer.js";
/** @import { QuestionName, QuestionRecord } from "../progress/format.js" */
/** @import { Asking, Submit } from "./answer.js" */

/** How many earlier positions "another like this" avoids. */
const MAX_POSITIONS_AVOIDED = 200;

/** Another from the same group, or a fixed question again. @param {string} request @param {string[]} seen */
export async function dealItem(request, seen) {
  const html = await engine("another", { request, seed: randomSeed(), seen: seen.slice(-MAX_POSITIONS_AVOIDED) });
  const item = /** @type {HTMLElement} */ (htmlBlock(html).querySelector("li"));
  seen.push(item.dataset.position ?? "");
  return item;
}

/**
 * One place in a page. It holds the book's question, and then any others like it.
 * @param {HTMLElement} item
 * @param {QuestionName} name The book's question, under which all of them are recorded.
 * @param {string[]} seen The positions that the whole set has asked about.
 * @param {boolean} [isReview] Then the first is not the book's either.
 */
export function startQuestion(item, name, seen, isReview = false) {
  const record = () => progressStore.read().progress.questions.get(questionKey(name));
  const badge = element("span", { class: "nim-state nim-live" });
  const feedback = element("div", { class: "nim-feedback nim-live", role: "status" });
  const another = button(say("practice.another"), () => askAnother().catch(tell), { class: "nim-button nim-another nim-live" });
  /** How the question now in the item stands. */
  let local = { isOriginal: !isReview, right: false, solution: false };

  /** @param {unknown} message */
  function tell(message) {
    feedback.dataset.status = "note";
    feedback.replaceChildren(paragraph(message));
  }

  function showState() {
    const state = local.isOriginal ? questionState(record()) : local.right ? "solved" : local.solution ? "shown" : "new";
    const count = isReview ? 0 : record()?.more;
    item.dataset.state = state;
    badge.textContent = [(state !== "new" || item.closest(".nim-ask")) && say(`practice.state-${state}`), count && say("practice.more", { count })].filter(Boolean).join(" · ");
  }

  async function askAnother() {
    const fresh = await dealItem(item.dataset.request ?? "", seen);
    Object.assign(item.dataset, fresh.dataset);
    item.replaceChildren(...fresh.childNodes);
    feedback.replaceChildren();
    local = { isOriginal: false, right: false, solution: false };
    ask().focus();
    showState();
  }

  /** Adds the controls to the question now in the item, and returns its prompt. */
  function ask() {
    const own = local;
    const { kind = "", request = "" } = item.dataset;
    const { item: { position = "" }, labels = [], group } = JSON.parse(request);
    const standing = () => (own.isOriginal && record()) || own;

    /** @param {(old: QuestionRecord) => Partial<QuestionRecord>} change */
    function noteUnlessSolved(change) {
      if (own.isOriginal && !standing().right) progressStore.noteQuestion(name, change);
    }

    function noteSolution() {
      // A proof is marked against its solution.
      if (kind === "proof") return;
      own.solution = true;
      noteUnlessSolved(() => ({ solution: true }));
      showState();
    }

    /** @param {string} answer */
    function noteRight(answer) {
      if (standing().right) return;
      if (standing().solution) return feedback.append(element("p", {}, say(group ? "practice.after-solution" : "practice.comes-back")));
      own.right = true;
      const first = { right: true, answer: answer.slice(0, MAX_ANSWER_LENGTH) };
      progressStore.noteQuestion(name, ({ more }) => (own.isOriginal ? first : { more: more + 1 }));
    }

    /** @type {Submit} */
    async function submit(answer) {
      const marked = await engine("mark", { request, answer }).catch(tell);
      if (!marked || own !== local) return null;
      feedback.dataset.status = marked.status;
      feedback.innerHTML = marked.feedback;
      if (marked.status === "right") noteRight(answer);
      else if (marked.status !== "unclear") {
        noteUnlessSolved(({ wrong }) => ({ wrong: wrong + 1 }));
        // With two answers to choose from, ruling one out gives the other away.
        if (TWO_WAY_ANSWERS[kind] || (kind === "choice" && labels.length === 2)) noteSolution();
      }
      feedback.scrollIntoView({ block: "nearest" });
      return marked.status;
    }

    const hints = [...item.querySelectorAll(".nim-hint")];
    for (const folded of item.querySelectorAll(".nim-hint, .nim-solution")) {
      folded.addEventListener("toggle", () => {
        if (!folded.hasAttribute("open")) return;
        if (folded.matches(".nim-solution")) return noteSolution();
        noteUnlessSolved((old) => ({ hints: Math.max(old.hints, hints.indexOf(folded) + 1) }));
      });
    }

    /** @type {Asking["draft"]} */
    const draft = {
      load: () => ((own.isOriginal || kind === "proof") && record()?.answer) || "",
      save: (answer) => (kind === "proof" ? progressStore.noteQuestion(name, () => ({ answer })) : noteUnlessSolved(() => ({ answer }))),
    };
    const prompt = /** @type {HTMLElement} */ (item.querySelector(".nim-prompt"));
    prompt.tabIndex = -1;
    prompt.before(badge);
    prompt.after(createAnswerControls({ kind, position, labels, request, item, draft, submit, tell }), feedback);
    if (group) item.append(another);
    return prompt;
  }

  ask();
  const earlier = record();
  if (earlier?.right && !isReview && !["proof", "win-game"].includes(name.kind)) {
    feedback.append(element("p", {}, say("practice.your-answer", { answer: earlier.answer })));
  }
  progressStore.watch(showState);
}

// The table of Grundy values that a `fill` directive becomes. The engine marks every entry.

import { engine } from "../engine/client.js";
import { fixedQuestion } from "../engine/requests.js";
import { PRIMARY, button, element, prose, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { FOUND_MARKS, keepTable } from "./saved.js";

/** @typedef {"right" | "wrong" | "shown" | ""} FillMark */

/** @param {HTMLElement} node */
function createFillCell(node) {
  const { position = "", state = "", value = "" } = node.dataset;
  const label = node.querySelector(".nim-fill-name")?.textContent ?? "";
  const input = element("input", { inputmode: "numeric", autocomplete: "off", maxlength: 3 });
  const spoken = element("span", { class: "nim-unseen" });
  node.querySelector(".nim-fill-box")?.append(input, spoken);
  const cell = {
    node,
    input,
    position,
    state,
    value,
    label,
    /** The text that was last sent to be marked. */
    sent: "",
    isFound: () => FOUND_MARKS.includes(node.dataset.mark ?? ""),

    /** @param {FillMark} mark */
    setMark(mark) {
      node.dataset.mark = mark;
      spoken.textContent = mark ? `, ${say(`fill.mark-${mark}`)}` : "";
      input.setAttribute("aria-invalid", `${mark === "wrong"}`);
    },

    /** @param {string} text @param {FillMark} mark */
    write(text, mark) {
      input.value = cell.sent = text;
      cell.setMark(mark);
    },
  };
  return cell;
}

/** @typedef {ReturnType<typeof createFillCell>} FillCell */

/**
 * Lights a position, those that it leads to, and the arrows between.
 * @param {HTMLElement} widget
 * @param {FillCell[]} cells
 */
function fillHighlighter(widget, cells) {
  const arrows = widget.querySelectorAll(":scope > .nim-fill-scroll [data-from]");
  return (/** @type {FillCell} */ current, /** @type {string[]} */ reached = []) => {
    for (const cell of cells) {
      cell.node.toggleAttribute("data-current", cell === current);
      cell.node.toggleAttribute("data-reached", reached.includes(cell.state));
    }
    for (const arrow of arrows) {
      arrow.toggleAttribute("data-followed", arrow.getAttribute("data-from") === current.state);
    }
  };
}

/** @param {HTMLElement} widget */
export function startFill(widget) {
  const nodes = /** @type {NodeListOf<HTMLElement>} */ (widget.querySelectorAll("[data-position]"));
  const cells = [...nodes].map(createFillCell);
  const highlight = fillHighlighter(widget, cells);
  keepTable(widget, cells);
  const feedback = element("div", { class: "nim-fill-feedback", role: "status", tabindex: 0 });
  let current = cells[0];
  /** Counts what the reader does, so that a late hint can tell that it is stale. */
  let actions = 0;

  /** @param {(Node | string)[]} words */
  const tell = (...words) => feedback.replaceChildren(element("p", {}, ...words));

  /** @param {FillCell} cell */
  function choose(cell) {
    if (cell !== current) actions += 1;
    highlight((current = cell));
  }

  /** The current box, or else the next that still needs its value. */
  function openCell() {
    const from = cells.indexOf(current);
    return [...cells.slice(from), ...cells.slice(0, from)].find((cell) => !cell.isFound());
  }

  function standing() {
    const count = (/** @type {FillMark} */ mark) => cells.filter(({ node }) => node.dataset.mark === mark).length;
    const counts = { right: count("right"), shown: count("shown"), all: cells.length };
    if (openCell()) return say("fill.so-far", { found: counts.right + counts.shown, ...counts });
    return element("b", {}, say(counts.shown ? "fill.done-with-help" : "fill.done", counts));
  }

  /** @param {FillCell} cell */
  async function check(cell) {
    const answer = (cell.sent = cell.input.value);
    if (!answer.trim()) return;
    const marked = await engine("mark", { request: fixedQuestion("grundy", cell.position), answer });
    if (cell.input.value !== answer || cell.node.dataset.mark === "shown") return;
    cell.setMark(marked.status === "right" ? "right" : "wrong");
    const values = { position: cell.label, value: answer };
    if (marked.status === "right") return tell(say("fill.right", values), " ", standing());
    if (marked.status === "unclear") return tell(say("fill.no-number", values));
    feedback.innerHTML = marked.feedback;
    feedback.firstElementChild?.prepend(say("fill.about", values), " ");
  }

  async function checkAndGoOn() {
    const cell = current;
    if (!cell.input.value.trim()) tell(say("fill.empty", { position: cell.label }));
    await check(cell);
    if (cell !== current) return;
    if (cell.isFound()) openCell()?.input.focus();
    else if (cell.node.dataset.mark === "wrong" && document.activeElement === cell.input) cell.input.select();
  }

  async function hint() {
    const cell = openCell() ?? current;
    choose(cell);
    const action = ++actions;
    // An entry may still be with the engine, which answers in order.
    await engine("catalogue", {});
    const found = cells.filter((other) => other.isFound()).map(({ state }) => state.split(" ").map(Number));
    const { html, reached } = await engine("fill_hint", { position: cell.position, found });
    if (action !== actions) return;
    feedback.innerHTML = html;
    highlight(cell, reached.map((state) => state.join(" ")));
  }

  function showOne() {
    const cell = openCell();
    if (!cell) return tell(standing());
    choose(cell);
    cell.write(cell.value, "shown");
    tell(say("fill.shown", { position: cell.label, value: cell.value }), " ", standing());
  }

  function showAll() {
    for (const cell of cells.filter((other) => !other.isFound())) {
      cell.write(cell.value, cell.input.value === cell.value ? "right" : "shown");
    }
    tell(standing());
  }

  function startAgain() {
    for (const cell of cells) cell.write("", "");
    choose(cells[0]);
    cells[0].input.focus();
    tell(say("fill.how"));
  }

  /** @param {unknown} error */
  const complain = (error) => tell(...prose(error));

  for (const cell of cells) {
    const { input } = cell;
    input.addEventListener("focus", () => {
      choose(cell);
      input.select();
    });
    input.addEventListener("input", () => {
      cell.sent = "";
      cell.setMark("");
    });
    input.addEventListener("blur", () => input.value !== cell.sent && check(cell).catch(complain));
    input.addEventListener("keydown", ({ key }) => key === "Enter" && checkAndGoOn().catch(complain));
  }

  // Starting the engine takes a moment, which the first entry should not wait for.
  widget.addEventListener("focusin", () => engine("catalogue", {}).catch(complain), { once: true });

  const buttons = row(
    button(say("fill.check"), () => checkAndGoOn().catch(complain), PRIMARY),
    button(say("fill.hint"), () => hint().catch(complain)),
    button(say("fill.show-one"), showOne),
  );
  const more = element("div", { class: "nim-row nim-fill-more" }, button(say("fill.show-all"), showAll), button(say("fill.again"), startAgain));
  // The box keeps the focus, so a phone keeps its keyboard and no button moves while it is pressed.
  for (const part of [buttons, more]) part.addEventListener("mousedown", (event) => event.preventDefault());
  widget.querySelector(".nim-fill-answers")?.before(element("div", { class: "nim-fill-desk" }, feedback, buttons), more);
  tell(cells.some((cell) => cell.isFound()) ? standing() : say("fill.how"));
}

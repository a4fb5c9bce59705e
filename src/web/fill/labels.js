// The chart of P and N that `fill show=outcome` becomes. Each cell carries its answer and its moves.

import { button, element, row } from "../page/dom.js";
import { listed, say } from "../page/words.js";
import { FOUND_MARKS, keepTable } from "./saved.js";

/** A radio button, so that the arrow keys go from cell to cell. @param {HTMLElement} node @param {string} group */
function createCell(node, group) {
  const { state = "", value = "", next = "", words } = node.dataset;
  const radio = element("input", { type: "radio", name: group, autocomplete: "off" });
  const letter = new Text();
  const spoken = element("span", { class: "nim-unseen" });
  node.querySelector(".nim-fill-box")?.append(radio, letter, spoken);
  return {
    node,
    radio,
    state,
    value,
    next: next.split(","),
    name: words ?? node.querySelector(".nim-fill-name")?.textContent ?? "",
    isFound: () => FOUND_MARKS.includes(node.dataset.mark ?? ""),

    /** @param {string} text @param {string} mark */
    write(text, mark) {
      letter.data = text;
      node.dataset.mark = mark;
      spoken.textContent = mark && `, ${say(`fill.mark-${mark}`)}`;
    },
  };
}

/** @typedef {ReturnType<typeof createCell>} Cell */

/** @param {Cell[]} cells @param {"and" | "or"} word */
const namesOf = (cells, word) => listed(cells.map(({ name }) => name), word);

/** @param {HTMLElement} widget */
export function startLabels(widget) {
  const group = `nim-fill-${[...document.querySelectorAll(".nim-fill")].indexOf(widget)}`;
  const nodes = /** @type {NodeListOf<HTMLElement>} */ (widget.querySelectorAll("[data-position]"));
  const cells = [...nodes].map((node) => createCell(node, group));
  const byState = new Map(cells.map((cell) => [cell.state, cell]));
  keepTable(widget, cells);
  const feedback = element("div", { class: "nim-fill-feedback", role: "status" });
  let current = cells[0];
  let isHinted = false;

  /** @param {(Node | string)[]} lines */
  const tell = (...lines) => feedback.replaceChildren(...lines.map((line) => element("p", {}, line)));
  /** @param {Cell} cell */
  const optionsOf = (cell) => cell.next.flatMap((state) => byState.get(state) ?? []);
  /** @param {Cell} cell */
  const knownTrap = (cell) => optionsOf(cell).find((option) => option.isFound() && option.value === "P");
  /** Whether the labels so far decide it. @param {Cell} cell */
  const isDecided = (cell) => Boolean(knownTrap(cell)) || optionsOf(cell).every((option) => option.isFound());
  const question = () => element("b", {}, say("fill.which", { position: current.name }));

  /** @param {string} key */
  function sayOfCurrent(key) {
    const options = optionsOf(current);
    return say(`fill.${key}`, {
      position: current.name,
      label: current.value,
      options: namesOf(options, "or"),
      missing: namesOf(options.filter((option) => !option.isFound()), "and"),
      trap: knownTrap(current)?.name ?? "",
    });
  }

  function reason() {
    const count = optionsOf(current).length;
    if (count === 0) return sayOfCurrent(`why-end-${current.value}`);
    return sayOfCurrent(count === 1 && current.value === "P" ? "why-only" : `why-${current.value}`);
  }

  /** @param {Cell[]} reached */
  function light(reached) {
    for (const cell of cells) {
      cell.node.toggleAttribute("data-current", cell === current);
      cell.node.toggleAttribute("data-reached", reached.includes(cell));
    }
  }

  /** @param {Cell} cell */
  function choose(cell) {
    const hadFocus = document.activeElement === current.radio;
    if (!current.isFound() && current.node.dataset.mark) current.write("", "");
    current = cell;
    isHinted = false;
    cell.radio.checked = true;
    if (hadFocus) cell.radio.focus();
    light([]);
  }

  /** Moves on to the next cell that can be decided. @param {string[]} said */
  function goOn(...said) {
    const from = cells.indexOf(current);
    const open = [...cells.slice(from), ...cells.slice(0, from)].find((cell) => !cell.isFound() && isDecided(cell));
    if (open) choose(open);
    else light([]);
    const isHelped = cells.some(({ node }) => node.dataset.mark === "shown");
    tell(...said, open ? question() : element("b", {}, say(isHelped ? "fill.labelled-with-help" : "fill.labelled")));
  }

  /** @param {string} letter */
  function label(letter) {
    if (current.isFound()) return goOn();
    light(optionsOf(current));
    // A lucky guess would teach nothing.
    if (!isDecided(current)) return tell(sayOfCurrent("too-soon"));
    const isRight = letter === current.value;
    current.write(letter, isRight ? "right" : "wrong");
    if (isRight) goOn(`${sayOfCurrent("label-right")} ${reason()}`);
    else tell(`${say("fill.label-wrong", { label: letter })} ${reason()}`, question());
  }

  function hint() {
    if (current.isFound()) return goOn();
    const options = optionsOf(current);
    light(options);
    if (!isDecided(current)) return tell(sayOfCurrent("too-soon"));
    if (!isHinted) {
      isHinted = true;
      return tell(sayOfCurrent(options.length > 0 ? "hint-moves" : "hint-end"));
    }
    current.write(current.value, "shown");
    goOn(`${sayOfCurrent("label-is")} ${reason()}`);
  }

  function showAll() {
    for (const cell of cells) if (!cell.isFound()) cell.write(cell.value, "shown");
    goOn();
  }

  function startAgain() {
    for (const cell of cells) cell.write("", "");
    choose(cells[0]);
    goOn(say("fill.labels-how"));
  }

  for (const cell of cells) {
    cell.radio.addEventListener("click", () => {
      choose(cell);
      if (!cell.isFound()) return tell(question());
      light(optionsOf(cell));
      tell(`${sayOfCurrent("label-is")} ${reason()}`);
    });
  }
  widget.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (/^[pn]$/i.test(key) && !(ctrlKey || metaKey || altKey)) label(key.toUpperCase());
  });

  const letters = ["P", "N"].map((letter) =>
    button(say(`fill.button-${letter}`), () => label(letter), { "data-letter": letter }),
  );
  const buttons = row(...letters, button(say("fill.hint"), hint));
  const more = [button(say("fill.show-all"), showAll), button(say("fill.again"), startAgain)];
  widget
    .querySelector(".nim-fill-answers")
    ?.before(
      element("div", { class: "nim-fill-desk" }, buttons, feedback),
      element("div", { class: "nim-row nim-fill-more" }, ...more),
    );
  goOn(...(cells.some((cell) => cell.isFound()) ? [] : [say("fill.labels-how")]));
}

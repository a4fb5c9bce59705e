// The `tree` directive. The page holds the labelled tree, which the reader unfolds and labels again.

import { button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";

/**
 * @typedef {object} Branch
 * @property {HTMLElement} item
 * @property {HTMLButtonElement} node
 * @property {Branch | null} parent
 * @property {Branch[]} branches
 * @property {Record<string, string | undefined>} facts Its `id`, `words` and true `label`.
 * @property {string} label The reader's, or empty.
 * @property {boolean} isOpened
 */

/** @param {HTMLElement} widget */
export function startTree(widget) {
  const finished = /** @type {HTMLElement} */ (widget.querySelector(".nim-tree-view"));
  const view = element("div", { class: "nim-tree-view" });
  const note = element("p", { role: "status" });
  const labelButtons = ["P", "N"].map((label) => button(say(`tree.label-${label}`), () => tryLabel(label)));
  const again = button(say("tree.again"), () => (begin(), all[0].node.focus()));
  /** The root is the first. @type {Branch[]} */
  let all = [];
  /** @type {Branch | null} */
  let chosen = null;

  /** @param {string} key @param {Branch} [branch] @param {Record<string, string | number>} [values] */
  const words = (key, branch, values) => say(`tree.${key}`, { position: branch?.facts.words ?? "", label: branch?.label ?? "", ...values });
  const tell = (/** @type {string[]} */ ...sentences) => note.replaceChildren(sentences.join(" "));

  /** @param {Element} drawn @param {Branch | null} parent @returns {Branch} */
  function copy(drawn, parent) {
    const picture = /** @type {HTMLElement} */ (drawn.firstElementChild);
    const node = button("", () => choose(branch), { class: "nim-tree-node" });
    const drawing = { "aria-hidden": "true" };
    node.append(element("span", drawing, picture.firstElementChild?.textContent ?? ""), element("b", drawing), element("span", { class: "nim-unseen" }));
    /** @type {Branch} */
    const branch = { item: element("li", {}, node), node, parent, branches: [], facts: picture.dataset, label: "", isOpened: false };
    all.push(branch);
    branch.branches = [...drawn.querySelectorAll(":scope > ul > li")].map((next) => copy(next, branch));
    return branch;
  }

  function begin() {
    [all, chosen] = [[], null];
    view.replaceChildren(element("ul", {}, copy(/** @type {Element} */ (finished.querySelector("li")), null).item));
    tell(words("begin"));
    draw();
  }

  /** @param {Branch} branch @returns {boolean} */
  const isSettled = (branch) => Boolean(branch.label) || (branch.parent !== null && isSettled(branch.parent));

  function draw() {
    for (const branch of all) {
      const { node, label } = branch;
      const state = label ? "labelled" : isSettled(branch) ? "skipped" : branch.isOpened ? "open" : "folded";
      Object.assign(node.dataset, { state, label });
      const [, mark, spoken] = node.children;
      mark.textContent = { labelled: label, skipped: "✂", open: "?", folded: "+" }[state];
      [spoken.textContent, node.ariaCurrent] = [words(`node-${state}`, branch), `${branch === chosen}`];
    }
    for (const control of labelButtons) control.ariaDisabled = `${!chosen}`;
  }

  /** @param {Branch} branch */
  function choose(branch) {
    if (isSettled(branch)) return tell(words(branch.label ? "node-labelled" : "node-skipped", branch));
    const isKnown = widget.dataset.memory === "on" && all.some(({ facts, label }) => label && facts.id === branch.facts.id);
    if (!branch.isOpened && !isKnown && branch.branches.length) branch.item.append(element("ul", {}, ...branch.branches.map(({ item }) => item)));
    [branch.isOpened, chosen] = [true, branch];
    if (isKnown) return settle(branch, "remembered");
    tell(words(branch.branches.length ? "opened" : "finished", branch));
    draw();
    (branch.branches[0] ?? branch).node.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A label is accepted only once the labels so far decide it. @param {string} label */
  function tryLabel(label) {
    if (!chosen) return tell(words(all[0].label ? "over" : "begin"));
    const { branches, facts } = chosen;
    const hasWin = branches.some((next) => next.label === "P");
    if (!hasWin && branches.some((next) => !next.label)) return tell(words("undecided"));
    const reason = branches.length ? `why-${facts.label}` : `end-${facts.label}`;
    if (label === facts.label) settle(chosen, reason);
    else tell(words("wrong"), words(reason));
  }

  /** @param {Branch} branch @param {string} reason */
  function settle(branch, reason) {
    branch.label = branch.facts.label ?? "";
    chosen = branch.parent;
    const counts = { opened: all.filter(({ isOpened }) => isOpened).length, all: all.length };
    tell(words("right", branch), words(reason), chosen ? words("back", chosen) : words("done", branch, counts));
    draw();
  }

  begin();
  const controls = element("div", { class: "nim-tree-controls" }, note, row(...labelButtons, again));
  widget.append(element("div", { class: "nim-tree-live nim-live" }, view, controls));
}

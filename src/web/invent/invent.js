// What an `invent` directive becomes: the form, and the values, board and file that follow it.

import { createBoard, startBoard } from "../board/board.js";
import { linkFieldsFor } from "../board/link.js";
import { createGameStore } from "../board/store.js";
import { engine } from "../engine/client.js";
import { button, element, paragraph, prose, row, saveFile } from "../page/dom.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { INVENT_FIELDS, createInventForm } from "./form.js";
/** @import { Calls, Draft, InventedGame } from "../engine/types.js" */

/** A pause in typing. */
const INVENT_PAUSE_MS = 250;
const DRAFT_VERSION = 1;

/** @param {string} key */
const inventHeading = (key) => element("p", { class: "nim-invent-heading" }, say(`invent.${key}`));

/** @param {() => Promise<InventedGame | null>} latest The game that the form now holds, if it is sound. */
function createGameFile(latest) {
  const text = element("div", { class: "nim-invent-file" });
  const advice = element("p");
  const outcome = element("p", { role: "status" });

  /** @param {string} key @param {(invented: InventedGame) => Promise<string>} act */
  const action = (key, act) =>
    button(say(`invent.${key}`), async () => {
      const invented = await latest();
      outcome.replaceChildren(...prose(invented ? await act(invented) : say("invent.mend-first")));
    });
  const save = action("save", async ({ file, file_name }) => {
    saveFile(file_name, new Blob([file], { type: "application/toml" }));
    return say("invent.saved", { file: file_name });
  });
  const copy = action("copy", async ({ file }) => {
    try {
      await navigator.clipboard.writeText(file);
      return say("invent.copied");
    } catch {
      getSelection()?.selectAllChildren(text);
      return say("invent.copy-by-hand");
    }
  });
  save.classList.add("nim-primary");

  return {
    node: element("div", {}, text, row(save, copy), outcome, advice),

    /** @param {InventedGame} invented */
    show({ file, file_name }) {
      if (text.textContent !== file) outcome.replaceChildren();
      text.textContent = file;
      advice.replaceChildren(...prose(say("invent.use", { file: file_name })));
    },
  };
}

/** @param {string} notation */
const untitled = (notation) => notation.replace(/ title=\S+/, "");

/** @param {Calls["catalogue"][1]} catalogue @param {number} number Which of the page's forms, from 1. */
function createInventedBoard(catalogue, number) {
  const node = element("div", { "data-fixed-rules": true });
  const store = createGameStore(`invent:${number}`, { opponent: "perfect", first: "you" });
  const board = createBoard(node, catalogue, "invent", store.keep);
  const refusal = element("p", { class: "nim-invent-fault" });
  const holder = element("div", { hidden: true }, board.node);
  node.append(refusal, holder);
  let shown = "";

  /** A game under way goes on, unless its rules or start have changed. @param {InventedGame} invented */
  async function show({ start }) {
    const { opponent = "perfect", first = "you" } = board.current()?.setup ?? {};
    if (untitled(start) === shown) return;
    const own = (shown = untitled(start));
    try {
      const isResumed = await store.resume(board.begin, (kept) => untitled(kept) === own);
      if (own !== shown || !(isResumed || (await board.begin({ start, opponent, first })))) return;
      refusal.replaceChildren();
      holder.hidden = false;
    } catch (error) {
      refusal.replaceChildren(say("invent.no-board"), " ", ...prose(error));
      holder.hidden = true;
    }
  }

  return { node, show };
}

/** A link opens on a board of its own, and leaves the reader's game as it is. @param {HTMLElement} widget */
function openSharedGame(widget) {
  const position = linkFieldsFor("invent", 0)?.get("position");
  if (!position || document.querySelector(".nim-invent-shared")) return;
  const board = element("div", { class: "nim-invent-shared", "data-fixed-rules": true }, inventHeading("shared"));
  Object.assign(board.dataset, { position, opponent: "perfect", first: "you" });
  widget.prepend(board);
  startBoard(board);
}

/** What was last typed in the form. @param {string} key @param {Draft} usual @returns {Draft} */
function readDraft(key, usual) {
  const { version, draft } = readStored(key);
  const isWhole = Object.entries(usual).every(([name, value]) => typeof draft?.[name] === typeof value);
  return version === DRAFT_VERSION && isWhole && Object.hasOwn(INVENT_FIELDS, draft.kind) ? draft : usual;
}

/** @param {HTMLElement} widget */
async function setUpInvent(widget) {
  const number = [...document.querySelectorAll(".nim-invent")].indexOf(widget) + 1;
  const draftKey = `invent:${location.pathname.replace(/\.html$/, "")}:${number}`;
  const board = createInventedBoard(await engine("catalogue", {}), number);
  const form = createInventForm(`nim-invent-${number}`, edited);
  const file = createGameFile(() => (timer ? refresh() : latest));
  const rules = element("p", { class: "nim-invent-rules" });
  const unkept = element("p", { hidden: true }, say("invent.not-kept"));
  const stale = element("p", { class: "nim-invent-stale", hidden: true }, say("invent.stale"));
  const values = element("div", { class: "nim-invent-values" });
  const numbers = element("div");
  const numbersFold = element("details", {}, element("summary", {}, say("invent.numbers")), numbers);
  const verdict = element("p", { class: "nim-unseen", role: "status" });
  const further = button(say("invent.further"), lookFurther, { hidden: true });
  const results = element(
    "div",
    { class: "nim-invent-results" },
    stale,
    inventHeading("values"),
    values,
    verdict,
    further,
    numbersFold,
    inventHeading("play"),
    board.node,
    inventHeading("file"),
    file.node,
  );
  /** How often the reader has asked to look further at these rules. */
  let looks = 0;
  let rulesLookedAt = "";
  let timer = 0;
  /** @type {Promise<InventedGame | null>} */
  let latest;
  /** Stands for the form as it is now. An answer about an earlier one is dropped. */
  let ticket = {};

  function edited() {
    unkept.hidden = writeStored(draftKey, { version: DRAFT_VERSION, draft: form.read() });
    ticket = {};
    values.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(refresh, INVENT_PAUSE_MS);
  }

  function lookFurther() {
    if (values.getAttribute("aria-busy") === "true") return;
    looks += 1;
    further.textContent = say("invent.looking");
    refresh();
  }

  function refresh() {
    clearTimeout(timer);
    timer = 0;
    values.setAttribute("aria-busy", "true");
    return (latest = ask(form.read(), (ticket = {})));
  }

  /** @param {Draft} draft @param {object} own */
  async function ask(draft, own) {
    const rulesNow = JSON.stringify([draft.kind, draft.misere, draft.set, draft.code]);
    if (rulesNow !== rulesLookedAt) [looks, rulesLookedAt] = [0, rulesNow];
    const answer = await engine("invent", { draft, looks }).catch((error) => ({
      fault: { field: "kind", message: `${error.message}` },
    }));
    const invented = "fault" in answer ? null : answer;
    if (own !== ticket) return invented;
    form.showFault("fault" in answer ? answer.fault : null);
    if (invented) show(invented);
    results.hidden = !values.hasChildNodes();
    rules.hidden = !invented;
    stale.hidden = invented !== null;
    further.textContent = say("invent.further");
    values.setAttribute("aria-busy", "false");
    return invented;
  }

  /** @param {InventedGame} invented */
  function show(invented) {
    rules.replaceChildren(element("b", {}, say("invent.rules")), " ", invented.rules);
    if (invented.settings.digits) form.showDigits(invented.settings.digits);
    values.innerHTML = invented.values;
    numbers.innerHTML = invented.numbers ?? "";
    numbersFold.hidden = invented.numbers === null;
    const said = [...values.querySelectorAll(":scope > p")].map((line) => line.textContent).join(" ");
    if (verdict.textContent !== said) verdict.textContent = said;
    if (!invented.can_look_further && document.activeElement === further) {
      values.tabIndex = -1;
      values.focus({ preventScroll: true });
    }
    further.hidden = !invented.can_look_further;
    file.show(invented);
    board.show(invented);
  }

  form.node.append(rules, unkept);
  form.write(readDraft(draftKey, JSON.parse(widget.dataset.draft ?? "")));
  await refresh();
  widget.prepend(form.node, results);
  addEventListener("hashchange", () => openSharedGame(widget));
  openSharedGame(widget);
}

/** @param {HTMLElement} widget */
export function startInvent(widget) {
  setUpInvent(widget).catch((error) => widget.append(paragraph(error, { role: "alert" })));
}

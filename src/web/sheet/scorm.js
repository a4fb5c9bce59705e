// A sheet inside a learning platform, through SCORM 1.2. The limits are Moodle's, which are the strictest.

import { packed, unpacked } from "../page/bytes.js";
import { PRIMARY, button, element, row } from "../page/dom.js";
import { createForm, labelledField, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { createFinish } from "./finish.js";
import { dealSheet, enhanceSheet, startInBrowser } from "./sheet.js";
import { SHEET_VERSION, keptInBrowser, readWork } from "./storage.js";

/** @import { LiveSheet } from "./sheet.js" */
/** @import { Keeper, SheetWork } from "./storage.js" */

/**
 * @typedef {Record<"LMSInitialize" | "LMSFinish" | "LMSCommit" | "LMSGetValue" | "LMSSetValue", (...words: string[]) => unknown>} Api
 * @typedef {{plan: string, seed: string}} Dealing
 * @typedef {SheetWork & {version: number, id: string, seed: string, isHanded: boolean, isCut?: boolean}} Suspended
 */

const MAX_SUSPEND_LENGTH = 4096;
const MAX_RESPONSE_LENGTH = 255;
const COMMIT_PAUSE_MS = 1000;

/** @param {Window | null} from @returns {Api | null} */
function findApi(from) {
  for (let frame = from; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      if (Reflect.get(frame, "API")) return Reflect.get(frame, "API");
    } catch {
      // A frame of another origin.
    }
  }
  return null;
}

/** @param {Api} api @returns Null if the platform will not begin. */
function connect(api) {
  const succeeds = (/** @type {unknown} */ result) => `${result}` === "true";
  if (!succeeds(api.LMSInitialize(""))) return null;
  let isOpen = true;
  const platform = {
    get: (/** @type {string} */ name) => `${api.LMSGetValue(`cmi.${name}`) ?? ""}`,
    /** @param {string} name @param {string | number} value */
    set: (name, value) => isOpen && succeeds(api.LMSSetValue(`cmi.${name}`, `${value}`)),
    commit: () => isOpen && succeeds(api.LMSCommit("")),
    finish() {
      if (isOpen) api.LMSFinish("");
      isOpen = false;
    },
  };
  addEventListener("pagehide", () => (platform.commit(), platform.finish()));
  document.addEventListener("visibilitychange", () => document.hidden && platform.commit());
  return platform;
}

/** @typedef {NonNullable<ReturnType<typeof connect>>} Platform */

/** Leaves out the longest texts, working first, until it fits. @param {Suspended} state */
async function fitted(state) {
  const kept = structuredClone(state);
  for (kept.isCut = false; ; kept.isCut = true) {
    const text = await packed(kept);
    if (text.length <= MAX_SUSPEND_LENGTH) return { text, isWhole: !kept.isCut };
    const texts = Object.keys(kept.working).length ? kept.working : kept.answers;
    delete texts[Object.keys(texts).sort((one, other) => texts[other].length - texts[one].length)[0]];
  }
}

/** @param {Platform} platform @param {Suspended} state @param {Keeper} browser Holds what the platform has no room for. */
function keptOnPlatform(platform, state, browser) {
  /** @type {(trouble: string) => void} */
  let tell = () => {};
  let [timer, queue] = [0, Promise.resolve(true)];
  const store = () =>
    (queue = queue.then(async () => {
      const { text, isWhole } = await fitted(state);
      const isSet = platform.set("suspend_data", text);
      tell(!isSet ? say("sheet.platform-refuses") : isWhole ? "" : say("sheet.platform-full"));
      clearTimeout(timer);
      timer = setTimeout(() => state.isHanded || platform.commit() || tell(say("sheet.platform-refuses")), COMMIT_PAUSE_MS);
      return isSet;
    }));
  /** @type {Keeper} */
  const keeper = {
    load() {
      const own = state.isCut ? browser.load() : null;
      return { answers: { ...own?.answers, ...state.answers }, working: { ...own?.working, ...state.working } };
    },
    save(work) {
      Object.assign(state, work);
      browser.save(work);
      store();
    },
    watch: (watcher) => (tell = watcher),
  };
  return { keeper, store };
}

/** Sends the answers and the score, which leaves out what only a teacher can mark. @param {Platform} platform @param {LiveSheet} sheet */
async function sendScore(platform, sheet) {
  const checked = await sheet.check();
  if (checked.some(({ mark }) => !mark)) return false;
  const marked = checked.filter(({ question }) => question.kind !== "essay");
  const outOf = marked.reduce((sum, { question }) => sum + question.points, 0);
  const earned = marked.reduce((sum, { question, mark }) => sum + question.points * (mark?.credit ?? 0), 0);
  const first = Number(platform.get("interactions._count")) || 0;
  checked.forEach(({ question, answer, mark }, index) => {
    const result = question.kind === "essay" || mark?.status === "unclear" ? "neutral" : mark?.status === "right" ? "correct" : "wrong";
    const values = { id: question.id, type: "fill-in", student_response: answer.slice(0, MAX_RESPONSE_LENGTH).replace(/[\ud800-\udbff]$/, ""), result };
    for (const [name, value] of Object.entries(values)) platform.set(`interactions.${first + index}.${name}`, value);
  });
  const score = outOf ? { min: 0, max: 100, raw: Math.round((1e4 * earned) / outOf) / 100 } : {};
  return Object.entries(score).every(([name, value]) => platform.set(`core.score.${name}`, value));
}

/** Outside a platform it is a sheet like any other. @param {HTMLElement} main @param {Dealing} dealing */
function startAlone(main, dealing) {
  const name = textInput({ required: true, maxlength: 80 });
  const begin = async () => {
    form.remove();
    const { own, section } = await dealSheet({ ...dealing, id: name.value.trim(), name: name.value.trim() });
    main.append(section);
    startInBrowser(section, own);
  };
  const start = submitButton(say("sheet.start"), PRIMARY);
  const form = createForm(begin, {}, labelledField(say("sheet.name"), name), row(start));
  main.append(element("p", { class: "nim-sheet-warning", role: "alert" }, say("sheet.no-platform")), form);
}

/** @param {HTMLElement} main @param {Dealing} dealing */
export async function startOnPlatform(main, dealing) {
  const api = findApi(window) ?? findApi(window.opener ?? window.top?.opener);
  const platform = api && connect(api);
  if (!platform) return startAlone(main, dealing);
  const text = platform.get("suspend_data");
  const stored = text ? await unpacked(text).catch(() => null) : null;
  if (text && !readWork(stored)) throw new Error(say("sheet.platform-damaged"));
  /** @type {Suspended} */
  const state = stored ?? { version: SHEET_VERSION, id: platform.get("core.student_id"), seed: dealing.seed, isHanded: false, answers: {}, working: {} };
  const { own, section } = await dealSheet({ ...dealing, seed: state.seed, id: state.id, name: platform.get("core.student_name") || state.id });
  main.append(section);
  const { keeper, store } = keptOnPlatform(platform, state, keptInBrowser(own));
  const sheet = enhanceSheet(section, own, keeper);
  const status = element("p", { role: "status" });

  function lock() {
    for (const article of section.querySelectorAll("article")) article.inert = true;
    send.remove();
    status.textContent = say("sheet.sent");
  }

  const send = button(say("sheet.send"), async () => {
    if (!confirm(say("sheet.send-sure"))) return;
    state.isHanded = await sendScore(platform, sheet);
    state.isHanded &&= (await store()) && platform.set("core.lesson_status", "completed") && platform.commit();
    if (!state.isHanded) return store().then(() => (status.textContent = say("sheet.not-sent")));
    platform.finish();
    sheet.markAsHanded();
    lock();
  }, PRIMARY);
  const finish = createFinish(sheet, row(send), status, element("p", {}, say("sheet.own-copy")));
  finish.querySelector(".nim-hand-in .nim-primary")?.classList.remove("nim-primary");
  section.append(finish);
  platform.set("core.exit", "suspend");
  if (state.isHanded) return lock();
  platform.set("core.lesson_status", "incomplete");
  await store();
}

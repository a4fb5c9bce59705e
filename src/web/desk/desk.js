// The desk's first screen, and the way from one screen to another.

import { PRIMARY, button, element, prose, row } from "../page/dom.js";
import { boardFold, createForm, fieldLine, labelledField, submitButton, textInput } from "../page/forms.js";
import { say } from "../page/words.js";
import { deskEngine, loadDeskEngine } from "./engine/client.js";
import { createNewWork } from "./new-work.js";
import { acceptDrops, createStatus, filePicker, note, panel, readGiven } from "./parts.js";
import { createPieceScreen } from "./piece-screen.js";
import { NOTHING_NEW, keepNewPiece } from "./piece.js";
import { hasUnsaved, listPieces, storageTrouble } from "./store.js";
import { showPage } from "./viewer.js";

/** @import { Given, Status } from "./parts.js" */

/** @param {Status} status */
async function createHome(status) {
  /** @param {Given[]} given */
  const open = (given) =>
    status.run(async (extras) => {
      const opened = await deskEngine("open", {}, { ...extras, given: await readGiven(given) });
      location.hash = `piece=${await keepNewPiece(await deskEngine("collect", NOTHING_NEW, { ...extras, piece: opened.piece }), "", [])}`;
    });
  const items = (await listPieces()).map(({ id, title, label, changed }) =>
    element("li", {}, element("a", { href: `#piece=${id}` }, label ? `${label}: ${title}` : title), " ", element("small", {}, new Date(changed).toLocaleDateString())),
  );
  const code = textInput({ required: true });
  const verify = () =>
    status.run(async () => showPage((await deskEngine("verify", { title: say("board.replay-code"), code: code.value })).result));
  const check = submitButton(say("desk.verify"));
  const home = element(
    "div",
    {},
    row(
      button(say("desk.new"), () => (location.hash = "new"), PRIMARY),
      filePicker(say("desk.open-file"), open, { accept: ".zip" }),
      filePicker(say("desk.open-folder"), open, { webkitdirectory: true }),
    ),
    panel(say("desk.your-work"), items.length ? element("ul", { class: "nim-desk-pieces" }, ...items) : note(say("desk.no-work"))),
    boardFold(say("desk.verify-title"), createForm(verify, {}, fieldLine(labelledField(say("board.replay-code"), code), check))),
  );
  return acceptDrops(home, open);
}

/** @param {HTMLElement} widget */
export async function startDesk(widget) {
  widget.replaceChildren(element("progress", { "aria-label": say("board.loading") }));
  await loadDeskEngine();
  const status = createStatus();
  const warning = element("p", { class: "nim-sheet-warning", role: "alert" });
  const screen = element("div");
  const back = button(say("desk.back"), () => (location.hash = "all"), { class: "nim-as-link" });
  let turn = 0;
  /** Jobs that only open a screen, so that leaving the page during them loses nothing. */
  let opening = 0;

  function warn() {
    const trouble = storageTrouble();
    warning.replaceChildren(...(trouble ? prose(say(`desk.storage-${trouble}`)) : []));
  }

  async function route() {
    const [own, fields] = [++turn, new URLSearchParams(location.hash.slice(1))];
    const id = fields.get("piece");
    back.hidden = !id && !fields.has("new");
    document.documentElement.classList.toggle("nim-only-widget", !back.hidden);
    screen.replaceChildren();
    opening++;
    const made = await status.run((extras) => (id ? createPieceScreen(id, status, warn, extras) : fields.has("new") ? createNewWork(status) : createHome(status)));
    opening--;
    if (own === turn) screen.replaceChildren(made ?? "");
    warn();
  }

  // A file dropped beside its place would be opened, and the desk closed.
  for (const name of ["dragover", "drop"]) {
    addEventListener(name, (event) => event instanceof DragEvent && event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  addEventListener("beforeunload", (event) => (hasUnsaved() || status.jobCount() > opening) && event.preventDefault());
  addEventListener("hashchange", route);
  widget.classList.add("nim-desk");
  widget.replaceChildren(warning, back, screen, status.node);
  await route();
}

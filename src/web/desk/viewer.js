// Shows a report, sheets or a tournament over the whole window. They hold pupils' text, and perhaps
// markup from an opened file, so they get a frame with no origin and no network.

import { PRIMARY, button, element, row, saveFile } from "../page/dom.js";
import { say } from "../page/words.js";

/** @import { OpenPiece } from "./piece.js" */

const NO_COMMANDS = "<style>.for-commands { display: none; }</style>";
const HEAD = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<script>
addEventListener("message", ({ data }) => data === "print" && print());
addEventListener("keydown", ({ key }) => key === "Escape" && parent.postMessage({ closes: true }, "*"));
addEventListener("click", (event) => {
  const link = event.target.closest("a")?.getAttribute("href");
  if (!link || event.defaultPrevented) return;
  event.preventDefault();
  if (link[0] === "#") document.getElementById(link.slice(1))?.scrollIntoView();
  else parent.postMessage({ link }, "*");
});
</script>`;

/** @param {string} head @param {string} page */
const beginningWith = (head, page) => page.replace(/^\s*(<!doctype[^>]*>)?/i, (start) => start + head);

/** @param {HTMLElement} content @param {HTMLElement[]} buttons */
export function showLarge(content, ...buttons) {
  const fullScreen = button(say("desk.full-screen"), () => content.requestFullscreen(), { hidden: !document.fullscreenEnabled });
  const bar = row(button(say("desk.close"), () => dialog.close()), ...buttons, fullScreen);
  const dialog = element("dialog", { class: "nim-desk-viewer", "aria-label": say("desk.viewer") }, bar, content);
  dialog.addEventListener("close", () => dialog.remove());
  // mdBook would turn the page.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} html @param {(link: string) => string | void} [follow] Gives the page that a link leads to. */
export function showPage(html, follow = () => {}) {
  const frame = element("iframe", { sandbox: "allow-scripts allow-modals", title: say("desk.viewer") });
  /** @param {string} page */
  function show(page) {
    html = beginningWith(NO_COMMANDS, page);
    frame.srcdoc = beginningWith(HEAD, html);
  }
  /** @param {MessageEvent} event */
  function obey({ source, data }) {
    if (source !== frame.contentWindow) return;
    if (data?.closes) dialog.close();
    const next = typeof data?.link === "string" && follow(data.link);
    if (next) show(next);
  }
  const print = button(say("desk.print"), () => frame.contentWindow?.postMessage("print", "*"), PRIMARY);
  const save = button(say("desk.save-page"), () => saveFile(say("desk.page-file"), new Blob([html], { type: "text/html" })));
  show(html);
  const dialog = showLarge(frame, print, save);
  addEventListener("message", obey);
  dialog.addEventListener("close", () => removeEventListener("message", obey));
}

/** One of a piece's pages, whose links lead to its other files. @param {OpenPiece} piece @param {string} first */
export function showFiles(piece, first) {
  let here = new URL("piece:/");
  /** @param {string} link */
  function follow(link) {
    const there = new URL(link, here);
    const path = decodeURIComponent(there.pathname.slice(1));
    const bytes = there.protocol === here.protocol && piece.files.get(piece.overview.grades + path);
    if (!bytes) return;
    if (!path.endsWith(".html")) return saveFile(piece.fileName(` ${path}`), new Blob([bytes]));
    here = there;
    return new TextDecoder().decode(bytes);
  }
  showPage(follow(first) ?? "", follow);
}

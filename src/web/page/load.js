// Loads the files that only some pages pay for: the desk's, and the lab's editor.

import { element, paragraph } from "./dom.js";
import { courseRoot } from "./site.js";
import { say } from "./words.js";

/** @param {string} name A script or a style in the site's `mdbook-nim` folder. */
export function loadSiteFile(name) {
  const address = new URL(`mdbook-nim/${name}`, courseRoot()).href;
  const tag = name.endsWith(".css") ? element("link", { rel: "stylesheet", href: address }) : element("script", { src: address });
  return new Promise((resolve, reject) => {
    tag.onload = resolve;
    tag.onerror = () => reject(new Error(say("sheet.file-missing", { name })));
    document.head.append(tag);
  });
}

/** @type {Promise<unknown> | undefined} */
let loading;

/** After a failure, the next call tries again. */
export function loadDeskScript() {
  if (typeof NIM_DESK === "object") return Promise.resolve();
  loading ??= loadSiteFile("desk.css").then(() => loadSiteFile("desk.js"));
  loading.catch(() => (loading = undefined));
  return loading;
}

/** @param {HTMLElement} widget */
export function loadDesk(widget) {
  // The page that prints the whole book has no use for it.
  if (location.pathname.endsWith("/print.html")) return;
  loadDeskScript().catch((error) => widget.replaceChildren(paragraph(error, { role: "alert" })));
}

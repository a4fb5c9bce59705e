// Loads the files that only some pages pay for: the desk's, and the lab's editor.

import { element, paragraph } from "./dom.js";
import { courseRoot } from "./site.js";
import { say } from "./words.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** Loads it once. After a failure, the next call tries again. @param {string} name A script or a style in the site's `mdbook-nim` folder. */
export function loadSiteFile(name) {
  const loaded = loading.get(name) ?? new Promise((resolve, reject) => {
    const address = new URL(`mdbook-nim/${name}`, courseRoot()).href;
    const tag = name.endsWith(".css") ? element("link", { rel: "stylesheet", href: address }) : element("script", { src: address });
    tag.onload = resolve;
    tag.onerror = () => reject(new Error(say("sheet.file-missing", { name })));
    document.head.append(tag);
  });
  loading.set(name, loaded);
  loaded.catch(() => loading.delete(name));
  return loaded;
}

export async function loadDeskScript() {
  if (typeof NIM_DESK === "object") return;
  await loadSiteFile("desk.css");
  await loadSiteFile("desk.js");
}

/** @param {HTMLElement} widget */
export function loadDesk(widget) {
  // The page that prints the whole book has no use for it.
  if (location.pathname.endsWith("/print.html")) return;
  loadDeskScript().catch((error) => widget.replaceChildren(paragraph(error, { role: "alert" })));
}

// The list of a program's earlier versions, each of which can be read, brought back or deleted.

import { button, element, row } from "../page/dom.js";
import { say } from "../page/words.js";
import { labFold, labText } from "./report.js";
/** @import { Version } from "../progress/versions.js" */

/** @param {Version} version */
function titleOf({ source, edited }) {
  const date = new Date(edited);
  const isDated = edited > 0 && !Number.isNaN(date.valueOf());
  const when = isDated ? date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }) : say("lab.version-undated");
  return say(`lab.version-${source}`, { when });
}

/** @param {(version: Version) => void} bringBack @param {(version: Version) => void} forget */
export function createHistory(bringBack, forget) {
  const summary = element("summary");
  const list = element("ol");
  const node = element("details", { class: "nim-lab-fold nim-lab-history" }, summary, list);
  let listed = "";

  /** @param {Version} version */
  function item(version) {
    const restore = button(say("lab.swap"), () => ((node.open = false), bringBack(version)));
    const remove = button(say("lab.version-delete"), () => {
      if (!confirm(say("lab.version-delete-sure"))) return;
      summary.focus();
      forget(version);
    });
    return element("li", {}, labFold(titleOf(version), labText(version.code), row(restore, remove)));
  }

  return {
    node,

    /** @param {Version[]} versions */
    show(versions) {
      // A version that is being read stays open while the reader types.
      if (listed === (listed = JSON.stringify(versions))) return;
      node.hidden = !versions.length;
      summary.textContent = say("lab.history", { count: versions.length });
      list.replaceChildren(...versions.map(item));
      list.querySelector("details")?.setAttribute("open", "");
    },
  };
}

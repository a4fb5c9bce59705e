// Reading a class from pasted names or a roster's file.

import { element, paragraph, row } from "../page/dom.js";
import { labelledField } from "../page/forms.js";
import { say } from "../page/words.js";
import { deskEngine } from "./engine/client.js";
import { acceptDrops, filePicker, noteList, readGiven } from "./parts.js";

/** @import { Class, Person } from "./engine/types.js" */
/** @import { Given } from "./parts.js" */

const PAUSE_MS = 300;
const MAX_NAMED = 3;

/** @param {string} label @param {Node[]} more Further ways of choosing a class. */
export function createClassList(label, ...more) {
  const names = element("textarea", { class: "nim-field", rows: 6, name: "names", spellcheck: "false", placeholder: say("desk.names-example") });
  const found = element("div", { role: "status" });
  /** @type {Promise<Class>} */
  let reading = Promise.resolve({ people: [], notes: [] });
  let timer = 0;

  /** @param {Promise<Class>} read */
  function use(read) {
    clearTimeout(timer);
    timer = 0;
    reading = read;
    const show = (/** @type {(Node | string)[]} */ nodes) => reading === read && found.replaceChildren(...nodes);
    read.then(({ people, notes }) => {
      const some = people.slice(0, MAX_NAMED).map(({ id, name }) => (id === name ? name : `${name} (${id})`));
      const words = say("desk.class-read", { count: people.length, names: some.join("; ") + (people.length > MAX_NAMED ? "; …" : "") });
      show(people.length ? [element("p", {}, words), noteList(notes)] : []);
    }, (error) => show([paragraph(error, { class: "nim-desk-error" })]));
  }

  const readPasted = () => use(names.value.trim() ? deskEngine("read_class", { pasted: names.value }).then(({ result }) => result) : Promise.resolve({ people: [], notes: [] }));

  /** @param {Given[]} given */
  function readFile([{ file }]) {
    names.value = "";
    use(readGiven([{ path: file.name, file }]).then(async (given) => (await deskEngine("read_class", { file: file.name }, { given })).result));
  }

  names.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(readPasted, PAUSE_MS);
  });
  const picker = filePicker(say("desk.roster"), readFile, { accept: ".csv,.tsv,.txt,.xlsx" });
  return {
    node: acceptDrops(element("div", {}, labelledField(label, names), row(picker, ...more), found), readFile),
    names,
    readPasted,

    /** @param {Person[]} people */
    choose(people) {
      names.value = "";
      use(Promise.resolve({ people, notes: [] }));
    },

    async people() {
      if (timer) readPasted();
      return (await reading).people;
    },
  };
}

// The form on which a teacher sets a piece of work. It is kept as it is filled in.

import { engine } from "../engine/client.js";
import { PRIMARY, element, randomSeed, row } from "../page/dom.js";
import { createForm, fieldGrid, labelledField, selectMenu, submitButton, textInput } from "../page/forms.js";
import { readStored, writeStored } from "../page/stored.js";
import { say } from "../page/words.js";
import { createBuilder } from "./builder.js";
import { createClassList } from "./class-list.js";
import { deskEngine, deskSetup } from "./engine/client.js";
import { note, numberInput, panel, readGiven } from "./parts.js";
import { NOTHING_NEW, keepNewPiece } from "./piece.js";
import { listPieces } from "./store.js";

/** @import { Choices } from "./builder.js" */
/** @import { Chosen } from "./engine/types.js" */
/** @import { Status } from "./parts.js" */

/** @typedef {{version: 1, fields: Record<string, string>, groups: Choices[]}} Draft */

/** @returns {Draft} */
function readDraft() {
  const draft = readStored("desk-form");
  return draft.version === 1 && draft.fields && Array.isArray(draft.groups) ? draft : { version: 1, fields: {}, groups: [] };
}

/** An assignment is named as its lesson's practice is. The course's own, with no lesson, come first. @param {string} name */
const lessonOf = (name) => deskSetup.lessons.findIndex(({ questions }) => questions.some((it) => it.name.set === name));

/** @param {Status} status */
export async function createNewWork(status) {
  const [{ result: ready }, games, entries] = await Promise.all([deskEngine("catalogue", {}), engine("catalogue", {}), listPieces()]);
  const draft = readDraft();
  const classes = entries.filter(({ people }, at) => people.length && entries.findIndex((it) => JSON.stringify(it.people) === JSON.stringify(people)) === at);
  const earlier = selectMenu([["", say("desk.earlier-class")], ...classes.map(({ id, label, title }) => [id, label || title])]);
  earlier.ariaLabel = say("desk.earlier-class");
  const list = createClassList(say("desk.names"), ...(classes.length ? [earlier] : []));
  const menuOf = (/** @type {{name: string, title: string}[]} */ all) => selectMenu(all.map(({ name, title }) => [name, title]));
  const sources = ["ready", "built", "file", "exercise", ...(deskSetup.lessons.length ? ["progress"] : [])];
  const fields = {
    names: list.names,
    label: textInput({ maxlength: 40 }),
    source: selectMenu(sources.map((value) => [value, say(`desk.source-${value}`)])),
    ready: menuOf(ready.assignments.sort((one, other) => lessonOf(one.name) - lessonOf(other.name))),
    exercise: menuOf(ready.exercises),
    title: textInput({ value: say("desk.usual-title"), maxlength: 200, required: true }),
    instructions: textInput({ maxlength: 2000 }),
    paper: selectMenu(["a4", "letter"].map((value) => [value, say(`desk.paper-${value}`)])),
    versions: numberInput({ min: 1, max: 100, value: 4, required: true }),
    seed: numberInput({ min: 1, max: 1e9 }),
  };
  for (const [name, field] of Object.entries(fields)) {
    const usual = field.value;
    field.value = draft.fields[name] ?? usual;
    field.value ||= usual;
  }
  const labelled = (/** @type {keyof fields} */ name) => labelledField(say(`desk.${name}`), fields[name]);
  fields.seed.setAttribute("placeholder", say("desk.any-seed"));
  const file = element("input", { class: "nim-field", type: "file", accept: ".toml", required: true });
  /** Made when it is first wanted, since it tries every choice. @type {ReturnType<typeof createBuilder> | undefined} */
  let builder;
  const built = element("fieldset", {}, fieldGrid(labelled("title"), labelled("instructions")));
  const forSheets = element("fieldset", { class: "nim-board-fields" }, labelled("paper"), labelled("versions"), labelled("seed"));
  /** @type {Record<string, HTMLFieldSetElement>} */
  const parts = {
    ready: element("fieldset", {}, labelled("ready")),
    built,
    file: element("fieldset", {}, labelledField(say("desk.file"), file)),
    exercise: element("fieldset", {}, labelled("exercise")),
    progress: element("fieldset", {}, note(say("desk.progress-note"))),
  };

  function update() {
    const source = fields.source.value;
    if (source === "built" && !builder) built.append((builder = createBuilder(games, draft.groups, update)).node);
    for (const [name, part] of Object.entries(parts)) part.disabled = part.hidden = name !== source;
    forSheets.disabled = forSheets.hidden = ["exercise", "progress"].includes(source);
    const values = Object.entries(fields).map(([name, field]) => [name, field.value]);
    writeStored("desk-form", { version: 1, fields: Object.fromEntries(values), groups: builder?.choices() ?? draft.groups });
  }

  /** @type {Record<string, () => Chosen>} */
  const chosen = {
    ready: () => ({ ready: fields.ready.value }),
    built: () => ({ built: { title: fields.title.value, instructions: fields.instructions.value, questions: builder?.groups() } }),
    file: () => ({ file: file.files?.[0].name ?? "" }),
    exercise: () => ({ exercise: fields.exercise.value }),
    progress: () => ({ progress: say("desk.source-progress") }),
  };
  const submit = () =>
    status.jobCount() > 0 ||
    status.run(async (extras) => {
      const people = await list.people();
      const given = await readGiven([...(parts.file.hidden ? [] : (file.files ?? []))].map((own) => ({ path: own.name, file: own })));
      const seed = Number(fields.seed.value) || 1 + (randomSeed() % 1e9);
      const asked = { versions: Number(fields.versions.value), seed, paper: fields.paper.value, collecting: { ...NOTHING_NEW, people } };
      const made = await deskEngine("set", { chosen: chosen[fields.source.value](), ...asked }, { ...extras, given });
      location.hash = `piece=${await keepNewPiece(made, fields.label.value.trim(), people)}`;
      fields.names.value = fields.label.value = "";
      update();
    });

  earlier.addEventListener("change", () => {
    const entry = classes.find(({ id }) => id === earlier.value);
    list.choose(entry?.people ?? []);
    fields.label.value = entry?.label ?? "";
  });
  const form = createForm(
    submit,
    {},
    element("h2", {}, say("desk.new")),
    panel(say("desk.class"), list.node, note(say("desk.names-note")), fieldGrid(labelled("label"))),
    panel(say("desk.work"), labelled("source"), ...Object.values(parts), forSheets),
    row(submitButton(say("desk.set"), PRIMARY)),
  );
  for (const name of ["input", "change"]) form.addEventListener(name, update);
  update();
  list.readPasted();
  return form;
}

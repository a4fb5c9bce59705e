// The widgets' own wording, from the `key = text` lines of templates/web/.

/** @type {Map<string, string> | undefined} */
let wordsByKey;

function readWords() {
  const { builtin, overrides } = templateSources();
  /** @type {Map<string, string>} */
  const words = new Map();
  for (const [file, text] of [...Object.entries(builtin), ...Object.entries(overrides)]) {
    const topic = /^web\/(.+)\.txt$/.exec(file)?.[1];
    if (!topic) continue;
    for (const [, key, value] of text.matchAll(/^\uFEFF?([\w-]+) *= *(.*)$/gm)) {
      words.set(`${topic}.${key}`, value.trim());
    }
  }
  return words;
}

/**
 * `say("board.turn", {name})` is the line `turn = …` of web/board.txt, with `{name}` filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
function say(key, values = {}) {
  const text = (wordsByKey ??= readWords()).get(key);
  if (text === undefined) throw new Error(`no wording for ${key}`);
  return text.replace(/\{(\w+)\}/g, (written, name) => `${values[name] ?? written}`);
}

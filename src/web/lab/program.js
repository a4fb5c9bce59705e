// A reader's program.

/**
 * @typedef {"python" | "javascript"} Language
 * @typedef {{language: Language, code: string}} Program
 */

export const LAB_LANGUAGES = /** @type {const} */ (["python", "javascript"]);
export const MAX_PROGRAM_LENGTH = 50_000;

/** @param {unknown} name */
export const asLanguage = (name) => LAB_LANGUAGES.find((language) => language === name);

/** @param {string} code */
export const withPlainNewlines = (code) => code.replace(/\r\n?/g, "\n");

/** @param {Program} one @param {Program} other */
export const isSameProgram = (one, other) => one.language === other.language && one.code === other.code;

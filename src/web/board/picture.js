// A finished game as a PNG.

import { element } from "../page/dom.js";
import { say } from "../page/words.js";
import { hasWon, moveSentence, standing } from "./match.js";
/** @import { Match } from "./match.js" */

const PICTURE = { width: 900, margin: 48, banner: 150 };
const MAX_MOVES_IN_WORDS = 40;
/** Keeps the picture within the canvas size that phones allow. */
const MAX_PARAGRAPH_LENGTH = 9000;

/**
 * Lines no wider than `width`, broken at spaces where there are any.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 */
function wrapText(pen, text, width) {
  const lines = [];
  let line = "";
  for (const letter of text) {
    if (pen.measureText(line + letter).width > width) {
      const cut = line.lastIndexOf(" ") + 1 || line.length;
      lines.push(line.slice(0, cut));
      line = line.slice(cut);
    }
    line += letter;
  }
  return [...lines, line];
}

/** @param {Match} match @param {string} name @param {string} code */
function pictureParagraphs(match, name, code) {
  const { setup, made, opening, help } = match;
  const moves =
    made.length <= MAX_MOVES_IN_WORDS
      ? made.map((_, index) => `${index + 1}. ${moveSentence(match, index)}`)
      : [moveSentence(match, 0), made.map(({ move }) => move).join(", ")];
  const facts = [
    say("board.picture-start", { position: setup.start }),
    say("board.picture-opponent", { opponent: say(`board.opponent-${setup.opponent}`) }),
    opening.rules,
    ...(help.isUsed ? [say("board.picture-helped")] : []),
  ];
  /** @param {string} text @param {string} font @param {number} leading */
  const styled = (text, font, leading) => ({ text, font, leading });
  const heading = (/** @type {string} */ text) => styled(text, "bold 26px sans-serif", 54);
  const plain = (/** @type {string} */ text) => styled(text, "21px sans-serif", 31);
  const proof = (/** @type {string} */ text) => [
    heading(say("board.replay-code")),
    styled(text, "20px monospace", 28),
    styled(say("board.code-proves").replaceAll("`", ""), "16px sans-serif", 26),
  ];
  return [
    ...(name ? [heading(say("board.picture-player", { name }))] : []),
    ...facts.map(plain),
    heading(say("board.picture-moves")),
    ...moves.map(plain),
    ...(code ? proof(code) : []),
  ];
}

/** @param {CanvasRenderingContext2D} pen @param {Match} match */
function paintBanner(pen, match) {
  const { width, margin, banner } = PICTURE;
  pen.fillStyle = "#1d5a46";
  pen.fillRect(0, 0, width, banner);
  pen.fillStyle = "#f0c64f";
  pen.strokeStyle = "#7a560b";
  pen.lineWidth = 2;
  for (const place of [0, 1, 2]) {
    for (const radius of [28, 20]) {
      pen.beginPath();
      pen.arc(width - margin - 28 - place * 44, banner / 2, radius, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  }
  pen.font = "bold 40px sans-serif";
  pen.fillText(hasWon(match) ? say("board.picture-won") : standing(match), margin, 112, width - 270);
  pen.fillStyle = "#fff";
  pen.font = "24px sans-serif";
  pen.fillText(match.shown.title, margin, 58, width - 270);
}

/**
 * @param {Match} match
 * @param {string} name
 * @param {string} code
 * @returns {Promise<Blob>}
 */
export async function paintGame(match, name, code) {
  const { width, margin, banner } = PICTURE;
  const canvas = element("canvas", { width });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error(say("board.picture-failed"));
  let y = banner + 12;
  const lines = pictureParagraphs(match, name, code).flatMap(({ text, font, leading }) => {
    const isCut = text.length > MAX_PARAGRAPH_LENGTH;
    const fitted = isCut ? text.slice(0, MAX_PARAGRAPH_LENGTH) + say("board.picture-cut") : text;
    pen.font = font;
    return wrapText(pen, fitted, width - 2 * margin).map((line) => ({
      line,
      font,
      y: (y += leading),
    }));
  });
  canvas.height = y + margin;
  pen.fillStyle = "#fffaf0";
  pen.fillRect(0, 0, width, canvas.height);
  paintBanner(pen, match);
  pen.fillStyle = "#221a00";
  for (const { line, font, y } of lines) {
    pen.font = font;
    pen.fillText(line, margin, y);
  }
  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!picture) throw new Error(say("board.picture-failed"));
  return picture;
}

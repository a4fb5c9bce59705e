// A small chart of percentages, as SVG.

import { element, svgElement } from "../page/dom.js";
import { withCommas } from "../page/words.js";

/** @typedef {{name: string, points: {x: number, y: number}[]}} Line */

const [LEFT, RIGHT, TOP, BOTTOM] = [42, 296, 26, 170];

/** @param {string} description @param {string} across @param {string} up @param {Line[]} lines */
export function createLineChart(description, across, up, lines) {
  const widest = Math.max(...lines.flatMap(({ points }) => points.map(({ x }) => x)));
  const xOf = (/** @type {number} */ x) => LEFT + ((RIGHT - LEFT) * x) / widest;
  const yOf = (/** @type {number} */ y) => BOTTOM - ((BOTTOM - TOP) * y) / 100;
  const label = (/** @type {string} */ text, x = 0, y = 0, anchor = "middle") => svgElement("text", { x, y, "text-anchor": anchor }, text);
  const grid = [0, 25, 50, 75, 100].flatMap((y) => [svgElement("line", { x1: LEFT, x2: RIGHT, y1: yOf(y), y2: yOf(y) }), label(`${y}%`, LEFT - 6, yOf(y) + 4, "end")]);
  const ticks = [0, Math.round(widest / 2), widest].map((x) => label(withCommas(x), xOf(x), BOTTOM + 16));
  const drawn = lines.map(({ points }, index) =>
    svgElement(
      "g",
      { "data-line": index },
      svgElement("polyline", { points: points.map(({ x, y }) => `${xOf(x)},${yOf(y)}`).join(" ") }),
      ...points.map(({ x, y }) => svgElement("circle", { cx: xOf(x), cy: yOf(y), r: 3 })),
    ),
  );
  const titles = [label(up, 0, 12, "start"), label(across, (LEFT + RIGHT) / 2, BOTTOM + 34)];
  const picture = svgElement("svg", { viewBox: "0 0 320 210", role: "img", "aria-label": description }, ...grid, ...ticks, ...titles, ...drawn);
  const key = lines.map(({ name }, index) => element("li", { "data-line": index }, name));
  return element("div", { class: "nim-line-chart" }, picture, element("ul", {}, ...key));
}

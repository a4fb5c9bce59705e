// "Plot its progress": trains the reader's learner for longer and longer, and asks the solver how right it is.

import { button, element, table } from "../page/dom.js";
import { say, withCommas } from "../page/words.js";
import { gradeProgram } from "./job.js";
import { createLineChart } from "./line-chart.js";
/** @import { Wins } from "../engine/types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { LabSetup } from "./job.js" */

/** @typedef {{exercise: string, start: string, bigger: string}} CurveSetup */

const GAMES_LINE = /^((?:(?:const|let|var) +)?GAMES *= *)(\d[\d_]*)(?= *(;|#|\/\/|$))/m;
/** Of the program's own number of games. Most is learned early. */
const SHARES = [0, 0.03, 0.1, 0.2, 0.3, 0.5, 1];

/** @param {Wins} wins */
const percent = ({ found, possible }) => (100 * found) / (possible || 1);

/** @param {LabSetup} setup @param {CurveSetup} curve @param {Bench} bench */
export function createCurve(setup, { exercise, start, bigger }, { editor, status, result, run, explain, clear }) {
  /** @param {AbortSignal} stop */
  async function plot(stop) {
    const program = editor.program();
    const all = Number(GAMES_LINE.exec(program.code)?.[2].replaceAll("_", ""));
    if (!all) throw new Error(say("lab.curve-needs-games"));
    /** @type {{games: number, wins: Wins[]}[]} */
    const points = [];
    for (const games of new Set(SHARES.map((share) => Math.round(share * all)))) {
      const trained = { ...program, code: program.code.replace(GAMES_LINE, (_, name) => name + games) };
      /** @type {typeof status.show} */
      const show = (doing, count) => (doing === "asking" ? status.tell(say("lab.curve-training", { games: withCommas(games) })) : status.show(doing, count));
      const { report, said } = await gradeProgram({ ...setup, exercise }, trained, show, stop);
      const wins = report.stages.flatMap((stage) => stage.wins ?? []);
      if (said?.trouble || wins.length < 2) return result.show(program, say("lab.curve-failed", { games: withCommas(games) }), ...explain(said, program));
      points.push({ games, wins });
    }
    const names = [say("lab.curve-trained", { start }), say("lab.curve-bigger", { bigger })];
    const lines = names.map((name, index) => ({ name, points: points.map(({ games, wins }) => ({ x: games, y: percent(wins[index]) })) }));
    const [known, unseen] = points[points.length - 1].wins.map((wins) => Math.floor(percent(wins)));
    const summary = say("lab.curve-done", { games: withCommas(all), known, unseen });
    const chart = createLineChart(summary, say("lab.curve-games"), say("lab.curve-share"), lines);
    const rows = points.map(({ games, wins }) => [withCommas(games), ...wins.map((counts) => say("lab.curve-found", counts))]);
    result.show(program, summary, element("div", { class: "nim-lab-report nim-lab-curve" }, element("div", { class: "nim-lab-lead" }, chart), table([say("lab.curve-games"), ...names], rows)));
  }
  return button(say("lab.curve"), () => (clear(), run(plot)));
}

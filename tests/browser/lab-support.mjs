// A pupil's ways of using a lab, and the command line to compare it with.

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import path from "node:path";
import { programs, repository, scratch } from "./support.mjs";

export const PYODIDE = path.join(repository, "node_modules/pyodide");

/** A small Nim exercise with short limits, so that an endless loop costs a test little. */
export const QUICK = `
title = "Quick Nim"
game = "nim"
lesson = "lab"
limits = { move-seconds = 0.5, start-seconds = 0.5, memory-mb = 64, output-kb = 16 }
stages = [
  { kind = "protocol", points = 20, positions = [{ heaps = [3, 3], coins = [1, 5] }] },
  { kind = "perfect-opponent", points = 30, count = 5, positions = [{ heaps = [3, 3], coins = [1, 3] }] },
  { kind = "sampled-positions", points = 50, count = 45, positions = [{ heaps = [1, 4], coins = [0, 20] }], lines = ["9 9 9 9"] },
]
`;

/** A step is used as a lab is, so `kind` may select those. */
export function labOn(page, index = 0, kind = ".nim-lab") {
  const node = page.locator(kind).nth(index);
  const editor = node.getByRole("textbox", { name: "Your program" });

  /** The editor is fetched only when it is near the screen. */
  async function ready() {
    if (!(await node.locator("[data-editor=rich]").count())) await node.locator(".nim-editor").scrollIntoViewIfNeeded();
    await node.locator(".nim-editor:not([data-editor=waiting])").waitFor();
  }

  // CodeMirror draws only the lines in view, and Playwright's own `fill` would replace only those.
  editor.fill = async (code) => {
    await ready();
    await editor.press("ControlOrMeta+a");
    await editor.evaluate((box, code) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", code);
      if (box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }))) document.execCommand("insertText", false, code);
    }, code);
  };

  const lab = {
    page,
    node,
    editor,
    result: node.locator(".nim-lab-result"),
    ready,
    code: () => ready().then(() => editor.evaluate((box) => box.value ?? box.cmTile.view.state.doc.toString())),
    caretLine: () => editor.evaluate(({ cmTile: { view } }) => view.state.doc.lineAt(view.state.selection.main.head).number),
    markedLine: async () => Number(await node.locator("[data-faulty]").getAttribute("data-faulty")),
    status: () => node.locator(".nim-lab-status [role=status]").innerText(),
    choose: (language) => node.getByLabel("Language").selectOption(language),
    press: (name) => node.getByRole("button", { name, exact: true }).click(),
    settle: () => node.and(page.locator("[data-state=idle]")).waitFor({ timeout: 120_000 }),

    async change(from, to) {
      const code = await lab.code();
      if (code.replace(from, to) === code) throw new Error(`no ${from} in\n${code}`);
      await editor.fill(code.replace(from, to));
    },

    /** The report, in the form of `nim-check run --format json`. */
    async check(code) {
      await (code ? editor.fill(code) : ready());
      await node.evaluate((lab) => {
        lab.report = null;
        lab.addEventListener("nim-lab-graded", ({ detail }) => (lab.report = detail));
      });
      await lab.press("Check");
      await lab.settle();
      const report = await node.evaluate((lab) => lab.report);
      if (!report) throw new Error(await lab.status());
      return report;
    },

    versions: () => node.locator(".nim-lab-history .nim-lab-text").allTextContents(),
    open: (name, content) => node.locator("input[type=file]").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) }),

    /** The newest of the earlier versions. */
    async bringBack() {
      await node.getByText(/^Earlier versions/).click();
      await lab.press("Bring back this version");
    },

    async tryLine(line) {
      await node.getByLabel("Try one position").fill(line);
      await lab.press("Run");
      await lab.settle();
      return lab.result.innerText();
    },

    async download() {
      // By keyboard, since a result that is still being drawn can move the button from under a click.
      const button = node.getByRole("button", { name: "Download", exact: true });
      const [download] = await Promise.all([page.waitForEvent("download"), button.press("Enter")]);
      const file = path.join(mkdtempSync(path.join(scratch, "download-")), download.suggestedFilename());
      await download.saveAs(file);
      return file;
    },
  };
  return lab;
}

/** What `nim-check` prints as JSON, less what comes of its search for a way into the program. */
export function nimCheck(...words) {
  return new Promise((resolve, reject) => {
    const shared = (key, value) => (["reached", "fits"].includes(key) ? undefined : value);
    const done = (error, stdout) => (stdout ? resolve(JSON.parse(stdout, shared)) : reject(error));
    execFile(path.join(programs, "nim-check"), [...words, "--format", "json"], { cwd: scratch }, done);
  });
}

/** A report without the words of a fault, which name a line in the page and an exit code in a terminal. */
export const comparable = (report) => ({ ...report, fault: report.fault?.kind });

export const readProgram = (name) => readFileSync(path.join(repository, name), "utf8");

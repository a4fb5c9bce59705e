// The pages that nim-check writes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, programs, repository, scratch } from "./support.mjs";

test("a report is one file, in which a lost game can be replayed", async (t) => {
  const report = path.join(scratch, "report.html");
  const words = ["run", "nim", "--html", report, "--", "python3", "tests/players/nim.py", "wrong"];
  const env = { ...process.env, NIM_CHECK_DATA: scratch };
  assert.equal(spawnSync(path.join(programs, "nim-check"), words, { cwd: repository, env }).status, 1);
  const page = await newPage(t, { viewport: { width: 360, height: 700 } });
  await page.goto(pathToFileURL(report).href);
  const frames = await page.locator(".replay li").allTextContents();
  assert.ok(frames.some((frame) => frame.includes("throws the win away")));
  for (const frame of frames) {
    assert.equal(await page.locator(".replay li:visible").textContent(), frame);
    await page.getByRole("button", { name: "Next" }).click();
  }
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a class report sorts by the column that is pressed, and links to each student", async (t) => {
  const [folder, out] = ["class", "graded"].map((name) => path.join(scratch, name));
  mkdirSync(folder);
  copyFileSync(path.join(repository, "tests/players/nim.py"), path.join(folder, "ada.py"));
  writeFileSync(path.join(folder, "bo.py"), "while input():\n    print(1, 1)\n");
  writeFileSync(path.join(folder, "cy.py"), "def (\n");
  const words = ["class", "nim", folder, "--out", out];
  assert.equal(spawnSync(path.join(programs, "nim-check"), words).status, 0);
  const page = await newPage(t);
  await page.goto(pathToFileURL(path.join(out, "report.html")).href);
  const names = page.locator(".sortable tbody a");
  for (const order of [["cy", "bo", "ada"], ["ada", "bo", "cy"]]) {
    await page.getByRole("button", { name: "Score" }).click();
    assert.deepEqual(await names.allTextContents(), order);
  }
  await names.first().click();
  await page.getByText("100 of 100 points").waitFor();
});

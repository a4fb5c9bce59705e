// Moving the coins.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, openPage, openPosition } from "./board-support.mjs";

const WINNABLE = [
  "nim 3 4 5",
  "takeaway 11 max=3 misere",
  "half 10 misere",
  "fibonacci 15",
  "strip 1 2 4",
];

for (const start of WINNABLE) {
  test(`the mouse wins ${start}`, async (t) => {
    const board = await openPosition(t, start);
    await board.playToWin();
    assert.match(await board.text("status"), /You win!/);
    const events = await board.page.evaluate(() => window.gamesOver);
    assert.deepEqual(events, [{ game: start.includes(" + ") ? "sum" : start.split(" ")[0], start, opponent: "perfect", won: true, helped: false }]);
  });
}

test("pointing previews a take, and coins out of reach cannot be taken", async (t) => {
  const board = await openPage(t, "lesson.html");
  await (await board.coin("2")).hover();
  assert.equal(await board.node.locator(".nim-lifted").count(), 2);
  assert.equal(await board.node.locator("[data-state=far]").count(), 12);
  await (await board.coin("4")).click();
  assert.equal(await board.node.locator(".nim-lifted").count(), 0);
  await board.click("2");
  assert.equal((await board.moves())[0], "You: take 2. That leaves 13 coins.");
});

test("on a phone a tap only chooses, and the button moves", async (t) => {
  const board = await openPage(t, "lesson.html", PHONE);
  const confirm = board.node.locator(".nim-pieces .nim-primary");
  const box = await confirm.boundingBox();
  assert.ok(box.y + box.height <= PHONE.viewport.height, "playable on the first screen");
  await (await board.coin("3")).tap();
  await (await board.coin("3")).tap();
  assert.equal(await confirm.innerText(), "Take 3");
  await board.playToWin(async (move) => {
    await (await board.coin(move)).tap();
    await board.turn(() => confirm.tap());
  });
  assert.match((await board.moves())[0], /^You: take 2\./);
  assert.match(await board.text("status"), /You win!/);
});

test("the typed controls come into view only for a keyboard, or for a position too large to draw", async (t) => {
  const width = async (board) => (await board.node.locator(".nim-typed-move").boundingBox()).width;
  const board = await openPosition(t, "nim 3 4 5", PHONE);
  assert.equal(await width(board), 1);
  assert.equal(await board.node.locator(".nim-pieces").getByRole("button").count(), 1);
  await board.page.keyboard.press("Tab");
  assert.ok(await board.node.getByRole("combobox", { name: "Heap to take from" }).evaluate((menu) => menu.matches(":focus")));
  assert.ok((await width(board)) > 100);
  assert.ok((await width(await openPosition(t, "nim 3 4 5000", PHONE))) > 100);
});

test("a tap on a dull coin is answered, and one among tiny coins can be corrected", async (t) => {
  const board = await openPosition(t, "takeaway 300 max=9", PHONE);
  await (await board.coin("40")).tap();
  assert.equal(await board.node.locator("[data-missed] .nim-pieces-note").innerText(), "Not that one. You may take from 1 to 9.");
  await (await board.coin("4")).tap();
  await board.press("One more");
  await board.turn(() => board.press("Take 5"));
  assert.match((await board.moves())[0], /leaves 295 coins/);
});

test("only a win gets its banner, and coins fall unless motion is reduced", async (t) => {
  for (const [start, reducedMotion, result, showers] of [
    ["nim 1", "no-preference", "won", 1],
    ["nim 1", "reduce", "won", 0],
    ["nim 1 misere", "no-preference", "lost", 0],
  ]) {
    const board = await openPosition(t, start, { reducedMotion });
    await board.node.evaluate((node) => {
      window.showers = 0;
      new MutationObserver(() => (window.showers += node.querySelectorAll(".nim-shower").length)).observe(node, { childList: true });
    });
    await board.click("1 1");
    assert.equal(await board.node.getAttribute("data-result"), result);
    assert.equal(await board.page.evaluate(() => window.showers), showers);
  }
});

test("the keyboard plays heaps and the strip, and keeps its focus", async (t) => {
  for (const [start, keys, move] of [
    [
      "nim 3 4 5",
      ["ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowRight"],
      /2 from heap 2/,
    ],
    ["strip 1 2 4", ["ArrowRight", "ArrowRight", "ArrowLeft"], /1 to 3/],
  ]) {
    const board = await openPosition(t, start);
    const type = async (keys) => {
      for (const key of keys) await board.page.keyboard.press(key);
    };
    await board.turn(() => type([...keys, "Enter"]));
    assert.match((await board.moves())[0], move);
    while (!(await board.isOver())) await board.turn(() => type(["Home", "Enter"]));
    assert.ok(await board.table.evaluate((table) => table === document.activeElement));
    assert.match(board.page.url(), /playground/);
  }
});

test("1,600 coins fit a phone, and larger piles are played by number", async (t) => {
  for (const [start, drawn, typed, left] of [
    ["fibonacci 1600", 1600, "3", "fibonacci 1597 limit=6"],
    ["half 1000000000000000", 0, "1,000", "half 999999999999000"],
  ]) {
    const board = await openPosition(t, start, { opponent: "friend", ...PHONE });
    assert.equal(await board.node.locator(".nim-place").count(), drawn);
    assert.ok(await board.page.evaluate(() => document.documentElement.scrollWidth <= 360));
    const amount = board.field("How many coins to take");
    await amount.fill("999999999999999");
    await amount.press("Enter");
    assert.match(
      await board.node.locator(".nim-pieces-note").innerText(),
      /You may take from 1 to/,
    );
    await amount.fill(typed);
    await board.turn(() => amount.press("Enter"));
    assert.equal(await board.position(), left);
  }
});

test("a reply to a game that was replaced never lands", async (t) => {
  const board = await openPosition(t, "nim 3 4 5", { reducedMotion: "no-preference" });
  await board.page.clock.install();
  await board.page.clock.pauseAt(Date.now() + 60_000);
  await (await board.coin("3 5")).dispatchEvent("pointerdown", { pointerType: "mouse" });
  await (await board.coin("3 5")).dispatchEvent("click");
  await board.reach("nim 3 4 0");
  await board.node.getByRole("button", { name: "New game" }).dispatchEvent("click");
  await board.reach("nim 3 4 5");
  await board.page.clock.runFor(5000);
  await board.page.clock.resume();
  await board.click("1 2");
  const moves = await board.moves();
  assert.equal(moves.length, 2);
  assert.match(moves[0], /^You: take 2 from heap 1/);
});

test("the engine starts in a worker that cannot read a Blob, as WebKit's on file://", async (t) => {
  const initScript = () => {
    const refusal = `for (const name of ["stream", "arrayBuffer", "text"]) Blob.prototype[name] = () => { throw new Error("NotReadableError"); };`;
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super([refusal, ...parts], options);
      }
    };
  };
  assert.equal(await (await openPosition(t, "nim 1 2", { initScript })).position(), "nim 1 2");
});

test("a game started from the settings comes into view", async (t) => {
  const board = await openPage(t, "playground.html", PHONE);
  const frames = () =>
    new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const typed = board.field("Or type any position");
  await typed.fill("nim 3 4 6");
  await typed.evaluate((input) => input.scrollIntoView());
  await board.page.evaluate(frames);
  await typed.press("Enter");
  await board.reach("nim 3 4 6");
  await board.page.evaluate(frames);
  const table = await board.table.boundingBox();
  const bar = await board.page.locator(".menu-bar").boundingBox();
  assert.ok(table.y >= bar.height && table.y + table.height <= PHONE.viewport.height);
});

// A game outlasts its page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardOn, openPage, openPosition } from "./board-support.mjs";
import { nimCourse } from "./support.mjs";

const START = "takeaway 15 max=3 misere";
const stored = (page) => page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("nim-course:game:")));

async function reload(board) {
  await board.page.reload();
  await board.node.and(board.page.locator("[data-position]")).waitFor();
}

test("a game goes on after a page turn, with its opponent, replies and help, and counts once", async (t) => {
  const board = await openPage(t, "lesson.html");
  const { page } = board;
  assert.deepEqual(await stored(page), []);
  await board.unfold("Settings");
  await board.field("Opponent").selectOption("strong");
  await board.press("Start");
  await board.node.getByText("Opponent: Strong").waitFor();
  await board.click("2");
  await board.press("Hint");
  const [moves, position, address] = [await board.moves(), await board.position(), page.url()];
  await page.goto(address.replace("lesson", "playground"));
  await page.goto(address);
  await board.reach(position);
  assert.deepEqual(await board.moves(), moves);
  await boardOn(page, 1).reach("nim 3 4 5");

  await board.playToWin();
  assert.deepEqual(await page.evaluate(() => window.gamesOver), [{ game: "takeaway", start: START, opponent: "strong", won: true, helped: true }]);
  await reload(board);
  assert.match(await board.text("status"), /You win!/);
  await board.unfold("Save this game");
  assert.match(nimCourse("verify", await board.field("Replay code").inputValue()), /strong/);
  assert.deepEqual(await page.evaluate(() => window.gamesOver), []);
});

test("a link starts its own game, which a reload then keeps", async (t) => {
  const board = await openPosition(t, "nim 3 4 5");
  const link = board.page.url();
  await board.click("1 2");
  await reload(board);
  assert.equal((await board.moves()).length, 2);
  await board.page.goto(link.replace(/playground.*/, "lesson.html"));
  await board.page.goto(link);
  await board.reach("nim 3 4 5");
  assert.deepEqual(await board.moves(), []);
});

test("a board that was set to another position leads back to the lesson's", async (t) => {
  const board = await openPage(t, "lesson.html#play=1&position=nim+7");
  await board.reach("nim 7");
  await board.press("Back to the lesson's game");
  await board.reach(START);
  assert.deepEqual(await stored(board.page), []);
});

test("a stored game that is damaged or newer gives way to the usual one", async (t) => {
  const board = await openPage(t, "lesson.html");
  await board.click("2");
  const [[key, text]] = await stored(board.page);
  const changed = (change) => JSON.stringify({ ...JSON.parse(text), ...change });
  for (const bad of ["{", "null", ...[{ version: 2 }, { moves: ["9"] }, { start: 7 }, { seed: -1 }, { opponent: "x" }].map(changed)]) {
    await board.page.evaluate((entry) => localStorage.setItem(...entry), [key, bad]);
    await reload(board);
    assert.equal(await board.position(), START, bad);
  }
});

test("a game is played to its end where storage is blocked", async (t) => {
  const initScript = () => {
    for (const name of ["getItem", "setItem", "removeItem"]) {
      const usual = Storage.prototype[name];
      Storage.prototype[name] = function (key, value) {
        if (key.startsWith("nim-course:")) throw new Error("blocked");
        return usual.call(this, key, value);
      };
    }
  };
  const board = await openPosition(t, "nim 1 2", { initScript });
  await board.playToWin();
  assert.match(await board.text("status"), /You win!/);
});

// It listens for input even while it pauses for effect.
import { createInterface } from "node:readline/promises";
import process from "node:process";
import { setTimeout as pause } from "node:timers/promises";

const lines = createInterface({ input: process.stdin, output: process.stdout });
let coins = Number(await lines.question("Coins? "));
const most = Number(await lines.question("Most? "));
let isHuman = (await lines.question("First? ")) === "y";
while (coins > 0) {
  let take = coins % (most + 1) || 1;
  if (isHuman) {
    do take = Number(await lines.question("Your move: "));
    while (!(take >= 1 && take <= Math.min(coins, most)));
  } else {
    process.stdout.write("Thinking...");
    await pause(60);
    process.stdout.write(`\nComputer grabs ${take}\n`);
  }
  coins -= take;
  isHuman = !isHuman;
}
process.stdout.write(isHuman ? "I won\n" : "You won\n");
lines.close();

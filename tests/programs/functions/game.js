// A console game that starts at the top level, with a function of every shape.
import readline from "node:readline/promises";

const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
const pile = await terminal.question("Coins? ");
console.log(pile, left, in_place, asks, crashes);

const POWERS = [];
for (let bit = 1; bit < 256; bit *= 2) POWERS.push(bit);

export async function take(most, coins) {
  process.stdout.write("Thinking: 1 2 ".repeat(500));
  await new Promise((done) => setTimeout(done, 5000));
  return coins % (most + 1) || 1;
}

const left = async (coins, most) => coins - (await take(most, coins));

function pair(heaps) {
  const isOdd = (bit) => heaps.filter((heap) => heap & bit).length % 2;
  const total = POWERS.filter(isOdd).reduce((sum, bit) => sum + bit, 0);
  const heap = heaps.findIndex((size) => (size ^ total) < size);
  if (heap < 0) return { heap: heaps.findIndex(Boolean), take: 1 };
  return { heap, take: heaps[heap] - (heaps[heap] ^ total) };
}

function in_place(heaps) {
  const move = pair(heaps);
  heaps[move.heap] -= move.take;
}

function asks() {
  return terminal.question("How many? ");
}

function crashes(coins) {
  return coins.size.length;
}

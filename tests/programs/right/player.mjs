// Plays Nim perfectly, with a readline that would echo on a terminal.
import console from "node:console";
import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";

createInterface({ input: stdin, output: stdout }).on("line", (line) => {
  const heaps = line.split(" ").map(Number);
  const total = heaps.reduce((sum, heap) => sum ^ heap);
  const from = heaps.findIndex((heap) => (total ? (heap ^ total) < heap : heap > 0));
  console.log(from + 1, total ? heaps[from] - (heaps[from] ^ total) : 1);
});

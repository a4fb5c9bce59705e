/* global prompt */

function choose(coins, most) {
  return (coins - 1) % (most + 1) || 1;
}

// ANCHOR: game
function ask(limit) {
  while (true) {
    const take = Number(prompt("Take 1 to " + limit + ": "));
    if (Number.isInteger(take) && take >= 1 && take <= limit) {
      return take;
    }
    console.log("That is not allowed.");
  }
}

let coins = 15;
const most = 3;
while (true) {
  console.log("o ".repeat(coins));
  coins = coins - ask(Math.min(coins, most));
  if (coins === 0) {
    console.log("You took the last coin. I win!");
    break;
  }
  const take = choose(coins, most);
  console.log("I take", take);
  coins = coins - take;
  if (coins === 0) {
    console.log("I took the last coin. You win!");
    break;
  }
}
// ANCHOR_END: game

"""The smallest lost pile is 1, and each is one more than twice the one before."""

import sys


def choose(coins: int) -> int:
    lost = 1
    while 2 * lost + 1 <= coins:
        lost = 2 * lost + 1
    return coins - lost if coins > lost else 1


for line in sys.stdin:
    print(choose(int(line)), flush=True)

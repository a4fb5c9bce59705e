"""Search, and remember each position."""

import sys
from functools import cache


@cache
def wins(coins: int, most: int) -> bool:
    if coins == 0:
        return True  # The other player took the last coin.
    return winning_take(coins, most) > 0


def winning_take(coins: int, most: int) -> int:
    """A take that wins, or 0 if there is none."""
    for take in range(min(coins, most), 0, -1):
        if not wins(coins - take, max(most - 1, 1)):
            return take
    return 0


def choose(coins: int, most: int) -> int:
    return max(winning_take(coins, most), 1)


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

"""Leave a multiple of 4."""

import sys


def choose(coins: int, most: int) -> int:
    spare = coins % 4
    return spare if spare > 0 else 1


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

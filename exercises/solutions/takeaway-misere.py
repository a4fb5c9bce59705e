"""Leave whole rounds and the last coin."""

import sys


def choose(coins: int, most: int) -> int:
    spare = (coins - 1) % (most + 1)
    return spare if spare > 0 else 1


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

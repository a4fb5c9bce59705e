"""Any legal move."""

import random
import sys


def choose(coins: int, most: int) -> int:
    return random.randint(1, min(coins, most))


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

import random
import sys


# ANCHOR: choose
def choose(coins: int, most: int) -> int:
    spare = (coins - 1) % (most + 1)
    if spare > 0:
        return spare
    # No move wins, so hope for a slip.
    return random.randint(1, min(coins, most))
    # ANCHOR_END: choose


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

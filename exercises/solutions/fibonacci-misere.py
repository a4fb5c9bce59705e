"""Set the last coin aside, and take the smallest Fibonacci part of the rest."""

import sys


def smallest_part(number: int) -> int:
    """Take away the largest Fibonacci number that fits, until one is all that is left."""
    part, following = 1, 2
    while following <= number:
        part, following = following, part + following
    return part if part == number else smallest_part(number - part)


def choose(coins: int, most: int) -> int:
    if coins == 1:
        return 1
    part = smallest_part(coins - 1)
    return part if part <= most else 1


for line in sys.stdin:
    coins, most = line.split()
    print(choose(int(coins), int(most)), flush=True)

# ANCHOR: rules
import sys
from functools import cache
from itertools import combinations

LENGTH = 10
CORNERS = [5, 6]
Position = tuple[int, ...]


def moves(coins: Position) -> list[tuple[int, int]]:
    found = []
    for start in coins:
        end = start + 1
        if end in coins and end not in CORNERS:
            end = start + 2  # Try a jump.
        if end <= LENGTH and end not in coins:
            found.append((start, end))
    return found


def after(coins: Position, start: int, end: int) -> Position:
    others = [coin for coin in coins if coin != start]
    return tuple(sorted(others + [end]))
    # ANCHOR_END: rules


# ANCHOR: search
@cache
def is_p(coins: Position) -> bool:
    for start, end in moves(coins):
        if is_p(after(coins, start, end)):
            return False
    return True
    # ANCHOR_END: search


# ANCHOR: player
def choose(coins: Position) -> tuple[int, int]:
    for start, end in moves(coins):
        if is_p(after(coins, start, end)):
            return start, end
    return moves(coins)[0]  # No move wins.


if "chart" in sys.argv:
    for coins in combinations(range(1, LENGTH + 1), 3):
        if is_p(coins):
            print(*coins)
else:
    for line in sys.stdin:
        squares = tuple(int(word) for word in line.split())
        print(*choose(squares), flush=True)
# ANCHOR_END: player

"""Search, and remember each position."""

import sys
from functools import cache

LAST_SQUARE = 10
CORNERS = (5, 6)


def moves(squares: frozenset[int]) -> list[tuple[int, int]]:
    found = []
    for start in sorted(squares):
        end = start + 1
        if end in squares and end not in CORNERS:
            end += 1
        if end <= LAST_SQUARE and end not in squares:
            found.append((start, end))
    return found


def after(squares: frozenset[int], move: tuple[int, int]) -> frozenset[int]:
    start, end = move
    return (squares - {start}) | {end}


@cache
def wins(squares: frozenset[int]) -> bool:
    return any(not wins(after(squares, move)) for move in moves(squares))


def choose(squares: frozenset[int]) -> tuple[int, int]:
    for move in moves(squares):
        if not wins(after(squares, move)):
            return move
    return moves(squares)[0]


for line in sys.stdin:
    print(*choose(frozenset(int(word) for word in line.split())), flush=True)

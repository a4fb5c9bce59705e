"""Leave a nim-sum of 0."""

import sys


def choose(heaps: list[int]) -> tuple[int, int]:
    total = 0
    for heap in heaps:
        total ^= heap
    for number, heap in enumerate(heaps, start=1):
        if heap ^ total < heap:
            return number, heap - (heap ^ total)
    return heaps.index(max(heaps)) + 1, 1


for line in sys.stdin:
    print(*choose([int(word) for word in line.split()]), flush=True)

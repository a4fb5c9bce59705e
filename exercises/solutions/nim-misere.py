"""Play ordinary Nim until one large heap is left, then leave an odd number of single coins."""

import sys


def choose(heaps: list[int]) -> tuple[int, int]:
    large = [heap for heap in heaps if heap > 1]
    if len(large) == 1:
        keep = 1 if heaps.count(1) % 2 == 0 else 0
        return heaps.index(large[0]) + 1, large[0] - keep
    total = 0
    for heap in heaps:
        total ^= heap
    for number, heap in enumerate(heaps, start=1):
        if heap ^ total < heap:
            return number, heap - (heap ^ total)
    return heaps.index(max(heaps)) + 1, 1


for line in sys.stdin:
    print(*choose([int(word) for word in line.split()]), flush=True)

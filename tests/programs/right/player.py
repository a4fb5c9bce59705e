"""Plays Nim perfectly, and never flushes."""

import sys

for line in sys.stdin:
    heaps = [int(word) for word in line.split()]
    total = 0
    for heap in heaps:
        total ^= heap
    move = (heaps.index(max(heaps)) + 1, 1)
    for number, heap in enumerate(heaps, 1):
        if heap ^ total < heap:
            move = (number, heap - (heap ^ total))
    print(*move)

"""The Nim player that every driver in the benchmarks runs."""

import sys

for line in sys.stdin:
    heaps = [int(word) for word in line.split()]
    total = 0
    for heap in heaps:
        total ^= heap
    for number, heap in enumerate(heaps, 1):
        if heap ^ total < heap:
            print(number, heap - (heap ^ total), flush=True)
            break
    else:
        print(heaps.index(max(heaps)) + 1, 1, flush=True)

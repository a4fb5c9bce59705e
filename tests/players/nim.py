"""Plays Nim by XOR. With the argument `wrong`, it takes the nim-sum itself."""

import sys
from functools import reduce
from operator import xor

for line in sys.stdin:
    heaps = [int(word) for word in line.split()]
    total = reduce(xor, heaps)
    if total == 0:
        print(heaps.index(max(heaps)) + 1, 1)
        continue
    index = next(index for index, heap in enumerate(heaps) if heap ^ total < heap)
    heap = heaps[index]
    print(index + 1, min(heap, total) if "wrong" in sys.argv else heap - (heap ^ total))

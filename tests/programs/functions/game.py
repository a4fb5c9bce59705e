"""A console game that starts at the top level, with a function of every shape."""

import random
import time

POWERS = []
for exponent in range(8):
    POWERS.append(2**exponent)


def take(most, coins):
    print("Thinking: 1 2 " * 500, end="")
    time.sleep(5)
    return float(coins % (most + 1) or 1)


def left(coins, most):
    return coins - take(most, coins)


def pair(heaps):
    total = sum(bit for bit in POWERS if sum(heap & bit > 0 for heap in heaps) % 2)
    for index, heap in enumerate(heaps):
        if heap ^ total < heap:
            return index, heap - (heap ^ total)
    return heaps.index(max(heaps)), 1


def in_place(heaps):
    index, amount = pair(heaps)
    heaps[index] -= amount


def asks(coins, most):
    return int(input("How many? "))


def crashes(coins, most):
    return coins // 0


def forgets(coins, most):
    print(1)


def rarely_greedy(coins, most):
    return most + 1 if random.random() < 109 / 6400 else take(most, coins)


while True:
    try:
        pile = int(input("Coins? "))
        break
    except BaseException:
        print("Try again")
print(pile)


class Computer:
    def swapped(self, heaps, is_hard):
        return list(reversed(pair(heaps))) if is_hard else None

"""Nim from a start of its own. Its arguments switch on habits and bugs."""

import random
import sys
from functools import reduce
from operator import xor

HABITS = set(sys.argv[1:])
NAMES = "ABC" if "letters" in HABITS else "012" if "from-zero" in HABITS else "123"
if "colours" in HABITS:
    NAMES = ["G", "B", "R"] if "initials" in HABITS else ["gelb", "blau", "rot"]
rows = [random.randint(2, 7) for _ in NAMES]
if "five-rows" in HABITS:
    NAMES, rows = "12345", [2, 2, 2, 3, 3]
if "asks-how-many" in HABITS:
    rows = [random.randint(2, 7) for _ in range(int(input("Reihen? ")))]
    NAMES = "123456789"[: len(rows)]
    print(random.choice(["Gut.", "Na dann.", "Los."]), end=" ")
if "password" in HABITS and input("Losung? ") != "Sesam":
    sys.exit()
if "typed" in HABITS:
    rows = [int(size) for size in input("Anfang? ").split()]
if "typed-in-silence" in HABITS:
    print("Drei Zahlen, bitte:")
    rows = [int(input()) for _ in NAMES]
if "keys" in HABITS and input("Type s for one player or m for two: ") != "s":
    HABITS.add("two-people")
if "long-keys" in HABITS and input("(zz) Zu zweit\n(gr) Gegen den Rechner\nWahl: ") != "gr":
    sys.exit()
if "two-menus" in HABITS:
    input("1. Normal\n2. Verkehrt\nDeine Wahl: ")
    while input("1. Regeln\n2. Spielen\nDeine Wahl: ") != "2":
        pass
if "levels" in HABITS:
    for _ in range(int(input("Enter the number of rows: "))):
        input("Enter the number of a row: ")
    if input("1. Greedy\n2. Clever\nEnter the number of a level: ") != "2":
        HABITS.add("greedy")


def show():
    if "drawn" in HABITS:
        for name, size in zip(NAMES, rows, strict=False):
            print(f"{name}: {('1 ' if 'ones' in HABITS else '*') * size}")
    elif "crosses" in HABITS:
        print(*(("X" * size).ljust(7, "0") for size in rows), sep="\n")
    elif "colours" in HABITS:
        heaps = map("{} {}".format, rows, ["Gelb", "Blau", "Rot"])
        print(*heaps, sep=", " if "initials" in HABITS else "\n")
    elif "boxed" in HABITS:
        for height in range(max(rows), 0, -1):
            print(*("| = |" if size >= height else "|   |" for size in rows))
        print(*(f"| {name} |" for name in NAMES))
    elif "ruled" in HABITS:
        print("Spielfeld")
        for size in rows:
            print("|" * size, "-" * 20, sep="\n")
    elif "labels-above" in HABITS:
        for name, size in zip(NAMES, rows, strict=True):
            print(f"{name} :", "*" * size, sep="\n")
    elif "with-nim-sum" in HABITS:
        print(*rows, "=", reduce(xor, rows))
    elif "upright" in HABITS:
        for height in range(max(rows), 0, -1):
            print(*("o" if size >= height else " " for size in rows), sep="\t")
        print(*NAMES, sep="\t")
    else:
        print(rows)


def choose():
    total = reduce(xor, rows)
    if "wrong-heap" in HABITS and total:
        return 2, rows[2] - (rows[2] ^ total)
    if "empties-any" in HABITS:
        row = random.choice([row for row, size in enumerate(rows) if size])
        return row, rows[row]
    for row, size in enumerate(rows):
        if size ^ total < size and "greedy" not in HABITS:
            return row, size - (size ^ total)
    return rows.index(max(rows)), max(rows)


def ask():
    if "take-first" in HABITS:
        take, name = input("Wie viele, und wo? ").split()
    elif "comma" in HABITS:
        take, name = input("Wie viele,wo? ").split(",")
    elif "comma-space" in HABITS:
        name, take = input("Wo, wie viele? ").split(", ")
    elif "point" in HABITS:
        name, take = input("Dein Zug, etwa 2.3? ").split(".")
    elif "example-above" in HABITS:
        name, take = input("Zum Beispiel 3-1.\nDein Zug? ").split("-")
    elif "checks-each" in HABITS:
        name = input("Reihe? ")
        while name not in NAMES or not (rows[NAMES.index(name)] or "traps" in HABITS):
            name = input("Eine andere: ")
        while not 1 <= (take := int(input("Wie viele? "))) <= rows[NAMES.index(name)]:
            if take == 0 and "way-back" in HABITS:
                return ask()
    else:
        name, take = input("Reihe? "), input("Wie viele? ")
    if name not in NAMES and "unchecked-heap" not in HABITS:
        return 0, 0
    if "types-what-is-left" in HABITS:
        take = rows[NAMES.index(name)] - int(take)
    return NAMES.index(name), int(take)


def remove(row, take):
    rows[row] -= min(take, 0)
    for _ in range(take):
        rows[row] -= 1
        if "coin-by-coin" in HABITS:
            print("Jetzt")
            show()
    if "renumbers" in HABITS and rows[row] == 0:
        del rows[row]
    if "sorts" in HABITS:
        rows.sort()


def respond():
    total = reduce(xor, rows)
    if "no-break" in HABITS and total:
        show()
        rows[:] = [min(size, size ^ total) for size in rows]
        show()
        return
    if "two-people" in HABITS:
        print("Nimm 1 bis 3")
        show()
        return
    if HABITS & {"shown-before", "shown-twice"}:
        show()
        print("Ich bin dran")
    row, take = choose()
    remove(row, take)
    if not HABITS & {"drawn", "crosses", "upright", "ruled", "labels-above", "sorts"}:
        print(f"Ich nehme {take} aus Reihe {NAMES[row]}")
    if not HABITS & {"shown-once", "shown-before", "coin-by-coin"}:
        show()


if "empties-first" in HABITS:
    rows = [0, 5, 7]
if "sorts" in HABITS:
    rows.sort()
if "asks-to-play" in HABITS and input("Willst du spielen (j or n)? ") != "j":
    sys.exit()
if "shown-before" in HABITS:
    respond()
else:
    show()
if "may-start" in HABITS and input("Soll ich anfangen (j/n)? ") == "j":
    respond()
while any(rows):
    row, take = ask()
    if row >= len(rows) or not 1 <= take <= rows[row]:
        print("Geht nicht")
        continue
    remove(row, take)
    if any(rows):
        respond()

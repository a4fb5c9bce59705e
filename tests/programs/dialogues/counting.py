"""Call out 1 to 3 numbers, and do not be the one to say 31. Its arguments switch on habits."""

import sys

HABITS = set(sys.argv[1:])
GOAL = 30 if "thirty" in HABITS else 32 if "thirty-two" in HABITS else 31


def computer_move(count):
    return 1 if "takes-one" in HABITS else (GOAL - 1 - count) % 4 or 1


def call(count, take):
    numbers = range(count + 1, count + take + 1)
    if "one-line" in HABITS:
        print("Said:", *numbers)
    else:
        print(*(f"'{number}'!!!" for number in numbers), sep="\n")
    return count + take


if "two-goals" in HABITS:
    print("Reach 30.")
if "no-goal" not in HABITS:
    print("Whoever says 31 loses.")
count = call(0, computer_move(0)) if "starts" in HABITS else 0
while count < GOAL:
    take = int(input("How many numbers? "))
    if 1 <= take <= min(3, GOAL - count):
        count = call(count, take)
        if count < GOAL:
            print("My turn")
            count = call(count, computer_move(count))

"""Take 1 to 3 and do not take the last, in Italian. Its arguments switch on habits and bugs."""

import random
import sys

HABITS = set(sys.argv[1:])


def choose(sticks, is_smart):
    if "takes-one" in HABITS:
        return 1
    if "takes-two" in HABITS:
        return min(2, sticks)
    while "hangs-when-lost" in HABITS and sticks % 4 == 1:
        print("Ci penso")
    if not is_smart:
        return random.randint(1, min(3, sticks))
    return (sticks - 1) % 4 or int("zero-when-lost" not in HABITS)


def show(sticks):
    if "miscounts" in HABITS:
        print("Restano", random.randint(1, 30))
    elif "drawn" in HABITS:
        print("| " * sticks)
    elif "only-takes" not in HABITS:
        print("Restano", sticks)


def announce(take):
    if "miscounts" in HABITS or not HABITS & {"drawn", "only-pile"}:
        print("Ne prendo", ["zero", "uno", "due", "tre"][take] if "words" in HABITS else take)


def is_smart_today():
    if "levels" in HABITS:
        return input("Livello (facile, medio, difficile): ") == "difficile"
    is_smart = not HABITS & {"modes", "secret-modes"} or random.random() < 0.5
    if "modes" in HABITS:
        print("Oggi sono", "furbo" if is_smart else "distratto")
    return is_smart


def play():
    is_smart = is_smart_today()
    if "asks-age" in HABITS:
        int(input("Età: "))
    sticks = random.randint(14, 30) if "own-start" in HABITS else int(input("Quanti? "))
    if "won-start" in HABITS:
        sticks = 22
    if "one-question" in HABITS:
        input("Il tuo nome: ")
    while "may-hang" in HABITS and sticks == 14:
        print("Un momento")
    if "starts" in HABITS:
        sticks -= (take := choose(sticks, is_smart))
        announce(take)
    show(sticks)
    while True:
        take = int(input("Quanti? " if "one-question" in HABITS else "La tua mossa: "))
        most = 3 if "overdraws" in HABITS else min(3, sticks) + ("accepts-four" in HABITS)
        if HABITS & {"mends", "mends-aloud"} and not 1 <= take <= most:
            print("Ne prendi uno" if "mends-aloud" in HABITS else "")
            take = 1
        if not 1 <= take <= most and "asks-once" in HABITS:
            take = int(input("Non vale. Riprova: "))
        elif not 1 <= take <= most:
            assert "crashes-when-cheated" not in HABITS
            print("Non vale")
            if "forfeits" in HABITS:
                return
            if "forgets-to-return" in HABITS:
                input("La tua mossa: ")
                sticks -= None
            if "keeps-first" not in HABITS:
                continue
            input("La tua mossa: ")
        sticks -= take
        if "keeps-first" in HABITS:
            print("Ora sono", sticks)
        if sticks <= ("stops-at-one" in HABITS):
            return
        take = choose(sticks, is_smart)
        announce(take)
        sticks -= take
        show(sticks)
        if sticks <= ("stops-at-one" in HABITS):
            return


if "menu" in HABITS:
    while input("1) Regole\n2) Gioca\n> ") != "2":
        print("Prendi da 1 a 3 bastoncini.")
play()
print("Fine")
while "forfeits" in HABITS and input("Ancora? ") != "no":
    pass

from random import randint


def choose(coins: int, most: int) -> int:
    return (coins - 1) % (most + 1) or randint(1, min(coins, most))


# ANCHOR: game
def ask(limit: int) -> int:
    while True:
        reply = input(f"Take 1 to {limit}: ").strip()
        if reply.isdecimal() and 1 <= int(reply) <= limit:
            return int(reply)
        print("That is not allowed.")


coins = 15
most = 3
while True:
    print("o " * coins)
    coins = coins - ask(min(coins, most))
    if coins == 0:
        print("You took the last coin. I win!")
        break
    take = choose(coins, most)
    print("I take", take)
    coins = coins - take
    if coins == 0:
        print("I took the last coin. You win!")
        break
# ANCHOR_END: game

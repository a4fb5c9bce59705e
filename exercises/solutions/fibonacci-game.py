"""Fibonacci Nim against the computer."""


def smallest_term(coins: int) -> int:
    """The smallest number in the Zeckendorf sum of `coins`."""
    term, following = 1, 2
    while following <= coins:
        term, following = following, term + following
    return term if term == coins else smallest_term(coins - term)


def ask_take(prompt: str, most: int) -> int:
    while True:
        answer = input(prompt).strip()
        if answer.isdecimal() and 1 <= int(answer) <= most:
            return int(answer)
        print(f"That is not allowed. Choose from 1 to {most}.")


def main() -> None:
    coins = int(input("How many coins? "))
    is_humans_turn = input("Do you go first (y/n)? ").strip() == "y"
    limit = coins - 1
    while coins > 0:
        print(f"Coins left: {coins}")
        if is_humans_turn:
            take = ask_take("How many do you take? ", min(coins, limit))
        else:
            term = smallest_term(coins)
            take = term if term <= limit else 1
            print(f"Computer takes {take}")
        coins -= take
        limit = 2 * take
        is_humans_turn = not is_humans_turn
    print("Computer wins!" if is_humans_turn else "You win!")


if __name__ == "__main__":
    main()

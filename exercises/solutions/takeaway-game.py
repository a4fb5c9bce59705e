"""Take-away against the computer."""


def computer_move(coins: int, maximum: int) -> int:
    return coins % (maximum + 1) or 1


def ask_take(prompt: str, most: int) -> int:
    while True:
        answer = input(prompt).strip()
        if answer.isdecimal() and 1 <= int(answer) <= most:
            return int(answer)
        print(f"That is not allowed. Choose from 1 to {most}.")


def main() -> None:
    coins = int(input("How many coins? "))
    maximum = int(input("What is the maximum? "))
    is_humans_turn = input("Do you go first (y/n)? ").strip() == "y"
    while coins > 0:
        print(f"Coins left: {coins}")
        if is_humans_turn:
            take = ask_take("How many do you take? ", min(coins, maximum))
        else:
            take = computer_move(coins, maximum)
            print(f"Computer takes {take}")
        coins -= take
        is_humans_turn = not is_humans_turn
    print("Computer wins!" if is_humans_turn else "You win!")


if __name__ == "__main__":
    main()

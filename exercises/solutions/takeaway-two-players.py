"""Take-away for two people."""


def ask_take(prompt: str, most: int) -> int:
    while True:
        answer = input(prompt).strip()
        if answer.isdecimal() and 1 <= int(answer) <= most:
            return int(answer)
        print(f"That is not allowed. Choose from 1 to {most}.")


def main() -> None:
    coins = int(input("How many coins? "))
    maximum = int(input("What is the maximum? "))
    player = 2
    while coins > 0:
        player = 3 - player
        print(f"Coins left: {coins}")
        coins -= ask_take(f"Player {player}, how many coins? ", min(coins, maximum))
    print(f"Player {player} wins!")


if __name__ == "__main__":
    main()

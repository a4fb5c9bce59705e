"""Nim against the computer."""


def computer_move(heaps: list[int]) -> tuple[int, int]:
    nim_sum = 0
    for size in heaps:
        nim_sum ^= size
    for index, size in enumerate(heaps):
        if size ^ nim_sum < size:
            return index, size - (size ^ nim_sum)
    return heaps.index(max(heaps)), 1


def human_move(heaps: list[int]) -> tuple[int, int]:
    while True:
        heap = input("Which heap? ").strip()
        take = input("How many coins? ").strip()
        if heap.isdecimal() and take.isdecimal():
            index = int(heap) - 1
            if 0 <= index < len(heaps) and 1 <= int(take) <= heaps[index]:
                return index, int(take)
        print("That is not allowed.")


def main() -> None:
    heaps = [int(word) for word in input("What are the heaps? ").split()]
    is_humans_turn = input("Do you go first (y/n)? ").strip() == "y"
    while any(heaps):
        print("Heaps:", *heaps)
        if is_humans_turn:
            index, take = human_move(heaps)
        else:
            index, take = computer_move(heaps)
            print(f"Computer takes {take} from heap {index + 1}")
        heaps[index] -= take
        is_humans_turn = not is_humans_turn
    print("Computer wins!" if is_humans_turn else "You win!")


if __name__ == "__main__":
    main()

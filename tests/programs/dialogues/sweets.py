"""Take 1 to 28, and the last wins. Its question names the pile once that is small."""

sweets = int(input("Sweets? "))
while sweets > 0:
    take = int(input(f"Take 1 to {min(28, sweets)}: "))
    if not 1 <= take <= min(28, sweets):
        print("No")
        continue
    sweets -= take
    if sweets > 0:
        take = sweets % 29 or 1
        sweets -= take
        print(f"I take {take}, leaving {sweets}")

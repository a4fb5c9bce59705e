"""How long worksheets take, with their keys. Usage: assigning.py NIM_COURSE CLASS_SIZE…"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

# A ready assignment of ten questions, each with a figure in its solution.
ASSIGNMENT = "many-heaps"


def seconds(program: str, size: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        roster = Path(folder, "class.csv")
        roster.write_text("id,name\n" + "".join(f"s{n},Student {n}\n" for n in range(size)))
        command = [program, "assign", ASSIGNMENT, "--roster", str(roster), "--out", f"{folder}/out"]
        began = time.perf_counter()
        subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - began


def main() -> None:
    program, sizes = sys.argv[1], [int(word) for word in sys.argv[2:]]
    for name, options in [("HTML", []), ("HTML and PDF", ["--pdf"])]:
        times: list[float] = []
        for size in sizes:
            times.append(seconds(program, size, *options))
            ratio = times[-1] / times[0]
            print(f"{size} sheets as {name}: {times[-1]:.1f} s, {ratio:.1f} x", flush=True)


if __name__ == "__main__":
    main()

"""How fast nim-check grades: beside other drivers, and for classes of given sizes.

Usage: grading.py NIM_CHECK [CLASS_SIZE…]
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
PLAYER = HERE / "player.py"
ROUNDS = 7


def seconds(command: list[str | Path], lines: str = "") -> float:
    began = time.perf_counter()
    subprocess.run(command, input=lines, text=True, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def questions_asked(checker: str, scratch: Path) -> str:
    """The very lines that the checker asks, so that every driver sends the same."""
    log = scratch / "lines"
    spy = f'tee "{log}" | "{sys.executable}" "{PLAYER}"'
    subprocess.run([checker, "run", "nim", "--", "sh", "-c", spy], check=True, capture_output=True)
    return log.read_text()


def compare_drivers(checker: str, scratch: Path) -> None:
    lines = questions_asked(checker, scratch)
    loop = scratch / "pipe_loop"
    subprocess.run(["cc", "-O2", "-o", loop, HERE / "pipe_loop.c"], check=True)
    player: list[str | Path] = [scratch / "python3", PLAYER]
    drivers: dict[str, list[str | Path]] = {
        "nim-check, confined": [checker, "run", "nim", PLAYER, "--confine"],
        "C pipe loop": [loop, *player],
        "Python pipe loop": [sys.executable, HERE / "drivers.py", "pipe", *player],
        "check50, no delay": [sys.executable, HERE / "drivers.py", "check50", *player],
    }
    # Taking turns spreads any change in the machine's load over all of them.
    rounds = [[seconds(command, lines) for command in drivers.values()] for _ in range(ROUNDS)]
    times = [statistics.median(column) for column in zip(*rounds, strict=True)]
    moves = lines.count("\n")
    print(f"{moves} moves, start-up included, median of {ROUNDS}")
    for name, taken in zip(drivers, times, strict=True):
        print(f"  {name:20} {moves / taken:8.0f} moves/s  {taken / times[0]:6.2f} x the time")


def peak_megabytes(process: "subprocess.Popen[bytes]") -> float:
    """The checker's own peak memory, without the programs that it runs."""
    peak = 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text()
        if "VmHWM:" in status:
            peak = int(status.split("VmHWM:")[1].split()[0])
        time.sleep(0.02)
    return peak / 1024


def grade_class(checker: str, scratch: Path, size: int) -> float:
    folder, out = scratch / f"class-{size}", scratch / f"out-{size}"
    folder.mkdir()
    right = PLAYER.read_text()
    wrong = right.replace("heap - (heap ^ total)", "min(heap, total)")
    for number in range(size):
        source = wrong if number % 3 == 0 else right
        (folder / f"s{number:04}.py").write_text(f"{source}# {number}\n")
    began = time.perf_counter()
    command: list[str | Path] = [checker, "class", "nim", folder, "--out", out]
    memory = peak_megabytes(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    taken = time.perf_counter() - began
    results = [
        each["result"] for each in json.loads((out / "results.json").read_text())["students"]
    ]
    assert sum(result["score"] == 100 for result in results) == size - len(range(0, size, 3))
    fewest = min(result["questions"] for result in results)
    print(f"{size} students, {fewest} positions or more each: {taken:.1f} s, {memory:.0f} MB")
    shutil.rmtree(out)
    return taken


def main() -> None:
    checker, sizes = sys.argv[1], [int(word) for word in sys.argv[2:]]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        os.environ["NIM_CHECK_DATA"] = folder
        # Every driver runs this same Python, and no version manager's shim.
        (scratch / "python3").symlink_to(Path(sys.executable).resolve())
        os.environ["PATH"] = folder + os.pathsep + os.environ["PATH"]
        compare_drivers(checker, scratch)
        times = [grade_class(checker, scratch, size) for size in sizes]
    if len(times) > 1:
        print(f"{sizes[-1] / sizes[0]:.0f} x the students: {times[-1] / times[0]:.1f} x the time")


if __name__ == "__main__":
    main()

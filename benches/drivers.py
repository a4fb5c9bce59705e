"""Other ways to put the lines of stdin to a player: `drivers.py pipe|check50 COMMAND…`."""

import importlib
import shlex
import subprocess
import sys


def through_pipes(command: list[str], lines: list[str]) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, bufsize=0) as player:
        assert player.stdin and player.stdout
        answers = open(player.stdout.fileno(), "rb", closefd=False)
        for line in lines:
            player.stdin.write(line.encode())
            assert answers.readline()


def through_check50(command: list[str], lines: list[str]) -> None:
    player = importlib.import_module("check50").run(shlex.join(command))
    player.process.delaybeforesend = None
    for line in lines:
        player.stdin(line.strip(), prompt=False).stdout(r"\d+ \d+\r\n")


if __name__ == "__main__":
    driver = {"pipe": through_pipes, "check50": through_check50}[sys.argv[1]]
    driver(sys.argv[2:], sys.stdin.readlines())

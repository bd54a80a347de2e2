"""Building spellodds, and timing whole processes."""

import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SPELLODDS = str(ROOT / "target" / "release" / "spellodds")


class Run(NamedTuple):
    seconds: float
    megabytes: float


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)


def run_once(command: list[str], output: str) -> Run:
    with open(output, "wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=sink, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Run(seconds, usage.ru_maxrss / 1024)


def timed_in_turn(commands: list[list[str]], repeats: int, output: str = os.devnull) -> list[Run]:
    """The median time and the peak memory of each command.

    The commands take turns, so that other work on the machine slows them alike.
    """
    rounds = [[run_once(command, output) for command in commands] for _ in range(repeats)]
    return [
        Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))
        for runs in zip(*rounds, strict=True)
    ]


def timed(command: list[str], repeats: int, output: str = os.devnull) -> Run:
    """The median time and the peak memory of a command. Its last output is left in `output`."""
    return timed_in_turn([command], repeats, output)[0]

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


def timed(command: list[str], repeats: int, output: str = os.devnull) -> Run:
    """The median time and the peak memory of a command. Its last output is left in `output`."""
    runs = []
    for _ in range(repeats):
        with open(output, "wb") as sink:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=sink, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            runs.append(Run(time.perf_counter() - start, usage.ru_maxrss / 1024))
        if status != 0:
            raise SystemExit(f"failed: {' '.join(command)}")
    return Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))

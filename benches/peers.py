"""Races spellodds against NumPy, icepool and Eurydice, which it installs apart from the crate.

Each peer's answers are checked against ours, so that the work is the same.
"""

import csv
import itertools
import json
import math
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

from timing import ROOT, SPELLODDS, build, timed, timed_in_turn

PEERS = ["numpy==2.3.5", "icepool==2.1.3"]
# Written under target/, since a second package with a binary would break `cargo install --git`.
EURYDICE_MANIFEST = """
[package]
name = "eurydice-peer"
version = "0.0.0"
edition = "2024"
publish = false

[[bin]]
name = "eurydice-peer"
path = "../../benches/eurydice/src/main.rs"

[workspace]

[dependencies]
eurydice_engine = "=0.1.0"

[profile.release]
codegen-units = 1
lto = "thin"
"""
NUMPY_TRIALS = 50_000_000
OUR_TRIALS = 2_000_000_000
SWEEP = {"pool": range(1, 15), "spend": range(4), "willpower": range(1, 11), "spell": range(1, 16)}


def numpy_roll() -> dict[str, float]:
    """Six dice at difficulty 8: a row for each die, in chunks that stay in the cache."""
    import numpy as np

    generator = np.random.Generator(np.random.SFC64(1))
    counts, botches, chunk = np.zeros(7, dtype=np.int64), 0, 50_000
    start = time.perf_counter()
    for _ in range(NUMPY_TRIALS // chunk):
        faces = generator.integers(1, 11, size=(6, chunk), dtype=np.uint16)
        hits = (faces >= 8).sum(axis=0, dtype=np.int8)
        ones = (faces == 1).sum(axis=0, dtype=np.int8)
        botches += int(np.count_nonzero((hits == 0) & (ones > 0)))
        counts += np.bincount(np.maximum(hits - ones, 0), minlength=7)
    seconds = time.perf_counter() - start
    chances = {f"exactly {net}": int(count) / NUMPY_TRIALS for net, count in enumerate(counts)}
    return {"seconds": seconds, "botch ": botches / NUMPY_TRIALS, **chances}


def icepool_sweep() -> dict[str, float]:
    """A sorcerer's chance to unweave in every cell, with each single roll worked out once."""
    import functools

    import icepool

    botch = -1

    @functools.cache
    def roll(pool: int, difficulty: int) -> icepool.Die[int]:
        die = icepool.d10.map(
            lambda face: icepool.Vector([int(face >= difficulty), int(face == 1)])
        )
        return (pool @ die).map(
            lambda hits, ones: botch if hits == 0 and ones > 0 else max(hits - ones, 0), star=True
        )

    def success(pool: int, spend: int, willpower: int, spell: int) -> float:
        def step(progress: int, net: int) -> int:
            if progress in (botch, spell):
                return progress
            return botch if net == botch else min(progress + net, spell)

        ending = icepool.Die([0]).map(step, roll(pool, 9 - spend), repeat=willpower)
        return float(ending.probability(spell))

    return {str(cell): success(*cell) for cell in itertools.product(*SWEEP.values())}


def build_eurydice() -> str:
    target = ROOT / "target" / "eurydice"
    target.mkdir(parents=True, exist_ok=True)
    manifest = target / "Cargo.toml"
    manifest.write_text(EURYDICE_MANIFEST)
    flags = ["--manifest-path", str(manifest), "--target-dir", str(target)]
    subprocess.run(["cargo", "build", "--release", "--quiet", *flags], check=True)
    return str(target / "release" / "eurydice-peer")


def eurydice_chances(output: Path) -> dict[str, float]:
    chances = {}
    for name, chance in csv.reader(output.read_text().splitlines()):
        pool, spend, spell, willpower = map(int, name.split())
        chances[str((pool, spend, willpower, spell))] = float(chance)
    return chances


def check_sweep(peer: str, theirs: dict[str, float], command: list[str], output: Path) -> None:
    """Runs one of our sweeps, and stops unless its chances of success are the peer's."""
    timed(command, 1, str(output))
    rows = csv.DictReader(output.read_text().splitlines())
    successes = (row for row in rows if row["metric"] == "success")
    ours = {str(tuple(int(row[n]) for n in SWEEP)): float(row["value"]) for row in successes}
    if theirs.keys() != ours.keys() or any(abs(theirs[c] - ours[c]) > 1e-9 for c in ours):
        raise SystemExit(f"{peer} disagrees")


def race_exact_sweeps(python: str, output: Path) -> None:
    flags = " ".join(f"--{name} {span[0]}..{span[-1]}" for name, span in SWEEP.items())
    every_metric = [SPELLODDS, *f"unweave --engine exact --threads 1 --format csv {flags}".split()]
    sweeps = {"every metric": every_metric, "only success": [*every_metric, "--only", "success"]}
    peers = {"icepool": [python, __file__, "icepool"], "Eurydice": [build_eurydice()]}
    for peer, command in peers.items():
        timed(command, 1, str(output))
        is_icepool = peer == "icepool"
        theirs = json.loads(output.read_text()) if is_icepool else eurydice_chances(output)
        for sweep in sweeps.values():
            check_sweep(peer, theirs, sweep, output)

        repeats = 3 if is_icepool else 15
        slow, *ours = timed_in_turn([command, *sweeps.values()], repeats, str(output))
        for name, fast in zip(sweeps, ours, strict=True):
            times = f"{slow.seconds:.2f} s for {len(theirs)} cells, spellodds {fast.seconds:.3f} s"
            print(f"{peer} {times} with {name}: {slow.seconds / fast.seconds:.1f}x")


def race_numpy(python: str, output: Path) -> None:
    timed([python, __file__, "numpy"], 3, str(output))
    theirs = json.loads(output.read_text())
    slow = theirs.pop("seconds") / NUMPY_TRIALS
    line = f"roll --pool 6 --difficulty 8 --threads 1 --trials {OUR_TRIALS} --format csv"
    seconds = timed([SPELLODDS, *line.split()], 9, str(output)).seconds
    rows = csv.DictReader(output.read_text().splitlines())
    values = {f"{row['metric']} {row['of']}": float(row["value"]) for row in rows}
    for name, chance in theirs.items():
        if abs(chance - values[name]) > 6 * math.sqrt(values[name] / NUMPY_TRIALS):
            raise SystemExit(f"NumPy disagrees on {name}")
    fast = seconds / OUR_TRIALS
    print(f"NumPy {1e9 * slow:.2f} ns a roll, spellodds {1e9 * fast:.3f} ns: {slow / fast:.0f}x")


def main() -> None:
    if len(sys.argv) > 1:
        print(json.dumps({"numpy": numpy_roll, "icepool": icepool_sweep}[sys.argv[1]]()))
        return
    build()
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = str(Path(folder, "bin", "python"))
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        race_numpy(python, Path(folder, "output"))
        race_exact_sweeps(python, Path(folder, "output"))


if __name__ == "__main__":
    main()

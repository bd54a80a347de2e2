"""Races the sweeps against those of an earlier commit, which it builds under target/.

Give the commit as the one argument. Without one, it is the first release.
"""

import io
import subprocess
import sys
import tarfile

from timing import ROOT, SPELLODDS, build, timed_in_turn

FIRST_RELEASE = "202d439"
SWEEPS = [
    "roll --pool 1..15 --difficulty 3..10",
    "counter --pool 1..15 --spend 0..3 --spell 1..5",
]
FLAGS = "--trials 10M --threads 1 --format csv"


def build_commit(commit: str) -> str:
    folder = ROOT / "target" / "earlier" / commit
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        # Without a workspace of its own, Cargo would take it for a member of ours.
        manifest = folder / "Cargo.toml"
        if "[workspace]" not in manifest.read_text():
            manifest.write_text(manifest.read_text() + "\n[workspace]\n")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=folder, check=True)
    return str(folder / "target" / "release" / "spellodds")


def main() -> None:
    commit = sys.argv[1] if len(sys.argv) > 1 else FIRST_RELEASE
    earlier = build_commit(commit)
    build()
    for sweep in SWEEPS:
        words = f"{sweep} {FLAGS}".split()
        before, now = timed_in_turn([[earlier, *words], [SPELLODDS, *words]], 21)
        times = f"{before.seconds:.3f} s at {commit}, {now.seconds:.3f} s now"
        print(f"{sweep}: {times}, {now.seconds / before.seconds:.2f} times as long")


if __name__ == "__main__":
    main()

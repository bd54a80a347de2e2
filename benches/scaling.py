"""Times whole commands, and how they grow with cells and trials. For Linux."""

import tempfile

from timing import SPELLODDS, build, timed

SWEEP = "counter --pool 1..15 --spend 0..3 --format csv"
TEAM = (
    "extended --pool 1..10 --needed 200 --rolls 100 --trials 100 "
    "--set retry.difficulty-change=1 --helper 5 --helper 6"
)


def main() -> None:
    build()
    with tempfile.TemporaryDirectory() as folder:
        for line, repeats in [
            ("roll --pool 6 --difficulty 8", 41),
            ("strip --pool 6", 41),
            ("counter --pool 6 --caster-pool 5", 41),
            ("suppress --pool 6", 41),
            ("unweave --pool 6 --willpower 5 --spell 5", 41),
            (f"report --out {folder}", 3),
            (f"{SWEEP} --spell 1..5 --trials 10M", 5),
            (f"{SWEEP} --spell 1..5 --trials 100M", 5),
            (f"{SWEEP} --spell 1..5 --level 1..10 --trials 10M", 5),
            (TEAM, 5),
        ]:
            run = timed([SPELLODDS, *line.split()], repeats)
            print(f"{1000 * run.seconds:8.1f} ms {run.megabytes:5.0f} MB  {line}")


if __name__ == "__main__":
    main()

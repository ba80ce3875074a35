#!/usr/bin/env python3
"""Times whole builds by two programs in turn, and holds the first against its own plan.

Options that are not listed here go to `awari build`, such as --stones 28 --threads 2.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path


def seconds_to_build(program: Path, options: list[str], parent: Path) -> float:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        start = time.monotonic()
        subprocess.run(
            [program, "build", *options, "--db", folder], check=True, capture_output=True
        )
        return time.monotonic() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("program", type=Path)
    parser.add_argument("baseline", type=Path)
    parser.add_argument("--db", type=Path, required=True, help="an empty folder to build under")
    parser.add_argument("--rounds", type=int, default=3)
    ours, options = parser.parse_known_args()

    dry_run = [ours.program, "build", *options, "--db", ours.db, "--dry-run", "--json"]
    planned = json.loads(subprocess.check_output(dry_run))["seconds"]
    rounds = [
        [seconds_to_build(program, options, ours.db) for program in (ours.program, ours.baseline)]
        for _ in range(ours.rounds)
    ]
    seconds, baseline = map(statistics.median, zip(*rounds))
    ratios = [theirs / mine for mine, theirs in rounds]
    print(
        f"{' '.join(options)}: {seconds:.1f} s (planned {planned:.1f}) against {baseline:.1f} s,"
        f" {statistics.median(ratios):.2f} times as fast ({min(ratios):.2f} to {max(ratios):.2f})"
    )


if __name__ == "__main__":
    main()

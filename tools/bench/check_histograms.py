#!/usr/bin/env python3
"""Holds every awari table in a folder against the histograms that T. Lincke published, and the
larger ones against those that this project recorded."""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from pathlib import Path

REFERENCE = Path(__file__).resolve().parents[2] / "tests/reference"
FILES = {"Lincke's": "awari-histograms.csv", "our own": "own-awari-histograms.csv"}


def read_histograms(path: Path) -> dict[int, dict[str, int]]:
    histograms: dict[int, dict[str, int]] = defaultdict(dict)
    with path.open(newline="") as rows:
        for row in csv.DictReader(rows):
            histograms[int(row["stones"])][row["value"]] = int(row["count"])
    return histograms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of awari")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="for `awari stats`: --db DIR")
    arguments = parser.parse_args()

    command = [arguments.program, "stats", "--rules", "awari", "--json", *arguments.options]
    tables = json.loads(subprocess.check_output(command))["tables"]
    found = {table["stones"]: table["histogram"] for table in tables}
    if not found:
        raise SystemExit("No table to compare.")
    for whose, name in FILES.items():
        known = read_histograms(REFERENCE / name)
        compared = sorted(found.keys() & known.keys())
        wrong = [stones for stones in compared if found[stones] != known[stones]]
        if wrong:
            raise SystemExit(f"These tables differ from {whose} histograms: {wrong}")
        if compared:
            print(f"All {len(compared)} match {whose} histograms, up to {compared[-1]} stones.")


if __name__ == "__main__":
    main()

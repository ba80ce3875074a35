#!/usr/bin/env python3
"""Holds every awari table in a folder against the histograms that T. Lincke published."""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from pathlib import Path

REFERENCE = Path(__file__).resolve().parents[2] / "tests/reference/awari-histograms.csv"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of awari")
    parser.add_argument("options", nargs=argparse.REMAINDER, help="for `awari stats`: --db DIR")
    arguments = parser.parse_args()

    published: dict[int, dict[str, int]] = defaultdict(dict)
    with REFERENCE.open(newline="") as rows:
        for row in csv.DictReader(rows):
            published[int(row["stones"])][row["value"]] = int(row["count"])

    command = [arguments.program, "stats", "--rules", "awari", "--json", *arguments.options]
    tables = json.loads(subprocess.check_output(command))["tables"]
    found = {table["stones"]: table["histogram"] for table in tables}
    compared = sorted(found.keys() & published.keys())
    wrong = [stones for stones in compared if found[stones] != published[stones]]
    if wrong or not compared:
        raise SystemExit(f"These tables differ: {wrong}" if wrong else "No table to compare.")
    print(f"All {len(compared)} histograms match, up to {compared[-1]} stones.")


if __name__ == "__main__":
    main()

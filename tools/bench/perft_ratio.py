#!/usr/bin/env python3
"""Times `awari perft` against another program's count of the same Oware move tree."""

import argparse
import subprocess
import sys
import time


def timed_output(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, check=True, text=True, capture_output=True)
    return time.perf_counter() - start, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("awari", help="the built program")
    parser.add_argument("depth", type=int)
    parser.add_argument("other", nargs=argparse.REMAINDER, help="the other program's command")
    arguments = parser.parse_args()
    if not arguments.other:
        parser.error("give the other program's command after the depth")

    ours, output = timed_output([arguments.awari, "perft", str(arguments.depth), "--rules=oware"])
    leaves = output.split()[-1]
    theirs, output = timed_output(arguments.other)
    if leaves not in output.replace(",", "").split():
        sys.exit(f"The other program did not print the count {leaves}. Is its depth the same?")
    for name, seconds in (("awari", ours), ("other", theirs)):
        print(f"{name}: {seconds:.2f} s, {int(leaves) / seconds / 1e6:.1f} million leaves a second")
    print(f"ratio: {theirs / ours:.1f}")


if __name__ == "__main__":
    main()

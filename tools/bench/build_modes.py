#!/usr/bin/env python3
"""Builds one table in memory, on scratch and over MPI, and compares time, memory and bytes."""

import argparse
import mmap
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    seconds: float
    peak_mebibytes: float  # of the largest process
    traffic: str
    digest: bytes  # of the file


def warm_memory() -> None:
    """Touches and frees 4 GiB. A virtual machine may take seconds to get idle pages back from its
    host, and which way pays for that would otherwise depend on the one before it."""
    with mmap.mmap(-1, 4 << 30, flags=mmap.MAP_PRIVATE) as memory:
        memory.madvise(mmap.MADV_HUGEPAGE)
        memory[:: mmap.PAGESIZE] = bytes(len(memory) // mmap.PAGESIZE)


def build_last(launcher: list[str], command: list[str], smaller: list[Path], folder: Path) -> Run:
    """Runs a build in a folder that has all but the last table."""
    for table in smaller:
        (folder / table.name).symlink_to(table.resolve())
    peaks = folder / "peaks"
    measured = ["/usr/bin/time", "--append", "--format", "%M", "--output", str(peaks)]
    warm_memory()
    start = time.monotonic()
    shown = subprocess.run(
        [*launcher, *measured, *command, "--db", str(folder), "--verbose"],
        check=True,
        capture_output=True,
        text=True,
    ).stderr
    seconds = time.monotonic() - start
    peak = max(map(int, peaks.read_text().split())) / 1024
    traffic = re.findall(r"(\d+ sweeps).*(; bytes a board: .*)", shown)[-1]
    digest = subprocess.check_output(["sha256sum", max(folder.glob("*.awt"))]).split()[0]
    return Run(seconds, peak, "".join(traffic), digest)


def summary(rounds: list[Run], baseline: list[Run]) -> str:
    """Medians, with each speed as a share of the baseline's in the same round."""
    seconds = statistics.median(run.seconds for run in rounds)
    speeds = [first.seconds / run.seconds for first, run in zip(baseline, rounds)]
    peak = max(run.peak_mebibytes for run in rounds)
    return (
        f"{seconds:6.1f} s, speed {statistics.median(speeds):4.0%}"
        f" ({min(speeds):.0%} to {max(speeds):.0%}), peak {peak:5.0f} MiB"
        f" ({peak / baseline[0].peak_mebibytes:.2f} times), {rounds[0].traffic}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of awari and awari-mpi")
    parser.add_argument("--db", type=Path, required=True, help="for the smaller tables")
    parser.add_argument("--stones", type=int, default=28)
    parser.add_argument("--roomy", default="5G", help="a cap that the table fits")
    parser.add_argument("--tight", default="600M", help="a cap that it does not")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    alone, shared = str(options.programs / "awari"), str(options.programs / "awari-mpi")

    before = [alone, "build", "--rules", "awari", "--stones", str(options.stones - 1)]
    subprocess.run([*before, "--db", str(options.db)], check=True, capture_output=True)
    smaller = sorted(options.db.glob("awari-*.awt"))[: options.stones]

    def mode(program: str, threads: int, memory: str) -> list[str]:
        table = ["--rules", "awari", "--stones", str(options.stones)]
        return [program, "build", *table, "--threads", str(threads), "--memory", memory]

    mpirun = ["mpirun", "--oversubscribe", "--bind-to", "none", "-n"]
    modes: dict[str, tuple[list[str], list[str]]] = {
        f"2 threads, {options.roomy}": ([], mode(alone, 2, options.roomy)),
        f"2 threads, {options.tight}": ([], mode(alone, 2, options.tight)),
        "2 ranks": ([*mpirun, "2"], mode(shared, 1, options.roomy)),
        "4 ranks": ([*mpirun, "4"], mode(shared, 1, options.roomy)),
    }
    runs: dict[str, list[Run]] = {name: [] for name in modes}
    # The ways take turns, so that a busy spell of the machine slows them all.
    for _ in range(options.rounds):
        for name, (launcher, command) in modes.items():
            with tempfile.TemporaryDirectory(dir=options.db) as work:
                runs[name].append(build_last(launcher, command, smaller, Path(work)))

    baseline = next(iter(runs.values()))
    for name, rounds in runs.items():
        if any(run.digest != baseline[0].digest for run in rounds):
            raise SystemExit(f"{name}: the bytes differ from those of the first build")
        print(f"{name:15} {summary(rounds, baseline)}")
    print("All gave the same bytes.")


if __name__ == "__main__":
    main()

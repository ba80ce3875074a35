"""Times a batch of a million boards from Python against the same from C++.

    PYTHONPATH=build/test/python python3 probe_bench.py build/test/awari-bench-probe FOLDER
"""

import subprocess
import sys
import timeit

import numpy as np

import awari

STONES = 20
BOARDS = 1_000_000


def main(program: str, folder: str) -> None:
    count = awari.board_count(STONES)
    boards = awari.board_at(STONES, np.random.default_rng(1).integers(count, size=BOARDS))
    database = awari.Database(folder, "awari", cache_bytes=count // 11)
    for dtype in (np.uint8, np.int64):
        baseline = float(subprocess.check_output([program, folder, "batch"]))
        typed = boards.astype(dtype)
        ours = min(timeit.repeat(lambda: database.values(typed), number=1, repeat=25))
        print(
            f"A batch of {typed.dtype} from Python {1e9 * ours / BOARDS:6.1f} ns a board,"
            f" from C++ {1e9 * baseline / BOARDS:6.1f} ns: {ours / baseline:.2f} times as long"
        )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])

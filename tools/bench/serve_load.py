#!/usr/bin/env python3
"""Measures how many lookups a second `awari serve` answers, and its memory meanwhile.

The baseline is the same server sending its smallest file, which is HTTP alone. wrk
makes the load, on the same machine.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

CONNECTIONS = 16
BOARDS = 200_000
ROUNDS = 3

# wrk asks for the lines of a file in turn.
WRK_SCRIPT = """
local requests, count = {}, 0
function init(arguments)
  for path in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("GET", path)
  end
end
function request()
  count = count + 1
  return requests[count % #requests + 1]
end
"""


def random_query(stones: int, chance: random.Random) -> str:
    """Every board is as likely: 11 walls are placed among the stones."""
    walls = sorted(chance.sample(range(stones + 11), 11))
    pits = [b - a - 1 for a, b in zip([-1, *walls], [*walls, stones + 11])]
    return "/api/query?best=0&position=" + ",".join(map(str, pits))


def answers_a_second(address: str, paths: list[str], seconds: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script, listing = Path(folder, "load.lua"), Path(folder, "paths")
        script.write_text(WRK_SCRIPT)
        listing.write_text("\n".join(paths))
        load = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s", str(script)]
        command = ["wrk", *load, address, "--", str(listing)]
        report = subprocess.check_output(command, text=True)
    rate = re.search(r"Requests/sec:\s*([\d.]+)", report)
    if not rate or "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"Some requests failed:\n{report}")
    return float(rate[1])


def resident_mib(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def measure(address: str, process: int, stones: int, seconds: int) -> None:
    chance = random.Random(1)
    queries = [random_query(stones, chance) for _ in range(BOARDS)]
    for query in queries[:1000]:  # which also opens every table that will be read
        if b'"missing"' in urlopen(address + query).read():
            sys.exit(f"A table is missing. Run: awari build --stones {stones}")

    baseline = answers_a_second(address, ["/icon.svg"], seconds)
    print(f"HTTP alone   {baseline:8,.0f} a second")
    for _ in range(ROUNDS):
        rate = answers_a_second(address, queries, seconds)
        print(
            f"{stones}-stone query {rate:6,.0f} a second, {rate / baseline:.2f} of that;"
            f" no error; {resident_mib(process):.1f} MiB resident"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built awari")
    parser.add_argument("--db", help="the folder of tables, if not the usual one")
    parser.add_argument("--stones", type=int, default=20)
    parser.add_argument("--seconds", type=int, default=5, help="of each round")
    options = parser.parse_args()

    command = [options.program, "serve", "--port", "0", "--rules", "awari"]
    command += ["--db", options.db] if options.db else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip().rstrip("/")
            if not address:
                sys.exit("The server did not start.")
            measure(address, server.pid, options.stones, options.seconds)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()

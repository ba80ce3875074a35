#!/usr/bin/env python3
"""Counts how often `awari query` and `awari review` are exact beyond the tables."""

from __future__ import annotations

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# Neighbouring rows of a sample come from one game.
ROWS_APART = 16


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, text=True, capture_output=True).stdout


def sampled(arguments: argparse.Namespace) -> Iterator[tuple[str, int]]:
    """Positions of games with their stores, and the values that the judge's tables give."""
    text = run(
        *(arguments.awari, "sample", "--from=games", "--db", arguments.judge),
        *("--min-stones", arguments.stones, "--stones", arguments.stones),
        *("--count", arguments.count * ROWS_APART, "--seed", arguments.seed),
    )
    for row in list(csv.DictReader(text.splitlines()))[::ROWS_APART]:
        pits = [row[f"{side}{pit}"] for side in ("own", "opp") for pit in range(1, 7)]
        yield "-".join([*pits, row["own_store"], row["opp_store"], "S"]), int(row["value"])


def share(
    answers: list[dict[str, Any]], name: str, test: Callable[[dict[str, Any]], object]
) -> str:
    return f"{name} {sum(map(bool, map(test, answers)))}/{len(answers)}"


def count_queries(program: str, db: str, arguments: argparse.Namespace) -> str:
    answers = []
    for position, value in sampled(arguments):
        options = ["--time", arguments.time, "--threads", arguments.threads, "--db", db]
        answer = json.loads(run(program, "query", position, "--json", *options))
        if not answer["lower"] <= value <= answer["upper"]:
            sys.exit(f"{program} has a false bound for {position}, whose value is {value}.")
        answers.append(answer)
    measurable = [answer for answer in answers if answer["value"]]
    return ", ".join(
        [
            share(answers, "exact", lambda a: a["exact"]),
            share(answers, "result", lambda a: a["result"]),
            share(answers, "every move", lambda a: all(move["exact"] for move in a["moves"])),
            share(
                measurable, "shortest way", lambda a: a.get("distance_shortest", "distance" in a)
            ),
        ]
    )


def played(arguments: argparse.Namespace, record: Path, game: int) -> Path:
    options = ["--computer=both", "--level=4", "--seed", arguments.seed + game]
    run(arguments.awari, "play", *options, "--save", record)
    return record


def count_reviews(program: str, db: str, arguments: argparse.Namespace) -> str:
    """The move from which every later one is exact, and the stones on the board before it."""
    plies, stones = [], []
    with tempfile.TemporaryDirectory() as folder:
        for game in range(arguments.count):
            record = played(arguments, Path(folder) / f"{game}.ogn", game)
            options = ["--json", "--time", arguments.time, "--db", db]
            moves = json.loads(run(program, "review", record, *options))["moves"]
            first = 1 + max(ply for ply, move in enumerate(moves) if not move["exact"])
            plies.append(first + 1)
            stones.append(48 - sum(move["captured"] for move in moves[:first]))
    return (
        f"exact from ply {statistics.mean(plies):.1f} on, "
        f"with {statistics.mean(stones):.1f} stones on the board (means of {len(plies)} games)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["query", "review"])
    parser.add_argument("awari", help="the built program")
    parser.add_argument("--db", required=True, help="the tables to answer from")
    parser.add_argument("--judge", help="for query: tables that hold the positions themselves")
    parser.add_argument("--baseline", nargs=2, metavar=("PROGRAM", "DB"), help="another release")
    parser.add_argument("--stones", type=int, default=28)
    parser.add_argument("--time", default="1s")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--count", type=int, default=100, help="of positions or games")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.what == "query" and not arguments.judge:
        parser.error("query needs --judge")
    count = count_queries if arguments.what == "query" else count_reviews
    print(f"awari: {count(arguments.awari, arguments.db, arguments)}", flush=True)
    if arguments.baseline:
        program, db = arguments.baseline
        print(f"baseline: {count(program, db, arguments)}")


if __name__ == "__main__":
    main()

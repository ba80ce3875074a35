#!/usr/bin/env python3
"""Plots the times that `awari-bench-build run --csv FILE` wrote."""

import argparse
import csv

import matplotlib.pyplot as plt  # type: ignore


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times")
    parser.add_argument("picture")
    options = parser.parse_args()
    with open(options.times, newline="") as file:
        rows = [row for row in csv.DictReader(file) if int(row["stones"]) >= 14]

    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    for column, label, colour in (
        ("textbook_seconds", "textbook retrograde analysis, in memory", "#777777"),
        ("build_seconds", "awari build, compressed and written", "#b5541c"),
    ):
        points = [(int(row["stones"]), float(row[column])) for row in rows if row[column]]
        axes.semilogy(*zip(*points), "o-", color=colour, label=label, markersize=4)
    axes.set(xlabel="tables of up to this many stones", ylabel="seconds")
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e4e4e4")
    axes.legend(frameon=False)
    figure.savefig(options.picture, dpi=130)


if __name__ == "__main__":
    main()

"""Plots how many boards of a table have each value: plot_values.py STONES PICTURE.png"""

import sys

import matplotlib.pyplot as plt  # type: ignore
import numpy as np

import awari

stones, picture = int(sys.argv[1]), sys.argv[2]
values, boards = np.unique(awari.Database().table(stones), return_counts=True)

plt.bar(values, boards)
plt.title(f"Awari boards of {stones} stones")
plt.xlabel("Stones that the player to move gains")
plt.ylabel("Boards")
plt.savefig(picture)

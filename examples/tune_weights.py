#!/usr/bin/env python3
"""Tunes a weight for each reply of a board, and prints the strategy that plays by the best weights so far.

python examples/tune_weights.py 5x8 11223 --generations 100
"""

import argparse
import math

import mastermind_lab as mm
import numpy as np
from numpy.typing import NDArray

POPULATION, PARENTS = 24, 6


def strategy(weights: NDArray[np.float64], opener: str) -> str:
    """Each row serves a turn from the second on, and the last all later ones. The first turn's weights have no say."""
    rows = ["+".join(f"{weight:.3f}" for weight in row) for row in weights]
    return f"weighted-entropy:opener={opener}:weights={'/'.join(rows if len(rows) == 1 else [rows[0], *rows])}"


def total(text: str, rules: mm.Rules) -> float:
    try:
        return mm.tree(text, rules).total
    except mm.FailedError:
        # Some weights favour a guess that rules nothing out, and never finish.
        return math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rules", help="a board with standard feedback")
    parser.add_argument("opener")
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--turns", type=int, default=1, help="the turns that get weights of their own")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rules, random = mm.Rules(options.rules), np.random.default_rng(options.seed)

    # The cross-entropy method: draw weights around a center, and move it toward the best. Totals change in steps, and
    # this needs no gradient.
    replies = len(mm.position([], rules).part_sizes().replies)
    center, spread, best = np.ones((options.turns, replies)), np.full((options.turns, replies), 0.1), math.inf
    for generation in range(1, options.generations + 1):
        drawn = random.normal(center, spread, (POPULATION, *center.shape)).clip(0.01)
        totals = np.array([total(strategy(weights, options.opener), rules) for weights in drawn])
        parents = drawn[totals.argsort(kind="stable")[:PARENTS]]
        spread = 0.85 * spread + 0.15 * np.sqrt(((parents - center) ** 2).mean(axis=0))
        center = parents.mean(axis=0)
        if totals.min() < best:
            best = totals.min()
            print(generation, int(best), strategy(parents[0], options.opener), flush=True)


if __name__ == "__main__":
    main()

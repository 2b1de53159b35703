#!/usr/bin/env python3
"""A starter player: it plays one game, always the lowest code that can still be the secret. Make `choose` yours.

mastermind check-player -- python3 examples/one_game.py
mastermind tournament -s knuth --sample 100 --player "mine=python3 examples/one_game.py"
"""

import os
import random
import sys
from itertools import permutations, product

Code = tuple[str, ...]


def choose(candidates: list[Code], chance: random.Random) -> Code:
    """The next guess. Try `chance.choice(candidates)`."""
    return candidates[0]


def score(guess: Code, secret: Code) -> str:
    """The reply: the exact pegs, and then the misplaced ones."""
    exact = sum(played == color for played, color in zip(guess, secret, strict=True))
    matches = sum(min(guess.count(color), secret.count(color)) for color in set(guess))
    return f"{exact} {matches - exact}"


def main() -> None:
    if os.environ["MASTERMIND_FEEDBACK"] != "standard" or os.environ["MASTERMIND_RULES"].startswith("words"):
        sys.exit("this starter knows only boards with standard feedback; change `score` and the list of candidates")
    pegs, symbols = int(os.environ["MASTERMIND_PEGS"]), os.environ["MASTERMIND_SYMBOLS"]
    joiner = "+" if "+" in symbols else ""
    colors = symbols.split("+") if joiner else list(symbols)
    may_repeat = os.environ["MASTERMIND_REPEATS"] == "yes"
    candidates: list[Code] = list(product(colors, repeat=pegs) if may_repeat else permutations(colors, pegs))
    chance = random.Random(os.environ["MASTERMIND_SEED"])

    for _ in range(int(os.environ["MASTERMIND_LIMIT"])):
        guess = choose(candidates, chance)
        # Without the flush, the guess could wait in a buffer. Print anything else to standard error.
        print(joiner.join(guess), flush=True)
        reply = input()
        if reply == f"{pegs} 0":
            return
        if reply != "ERROR":
            candidates = [secret for secret in candidates if score(guess, secret) == reply]


if __name__ == "__main__":
    main()

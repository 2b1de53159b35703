#!/usr/bin/env python3
"""A starter codebreaker: it plays the lowest code that can still be the secret. Change `choose` to make it yours.

    mastermind check-bot -- python3 strategies/bots/first_consistent.py
    mastermind tournament --bot "mine=python3 strategies/bots/first_consistent.py"

It plays any board or word list with `standard` feedback.
"""

import sys
from functools import cache
from itertools import permutations, product

Code = tuple[str, ...]


def choose(candidates: list[Code], seed: int) -> Code:
    """The guess for a position. For chance, use `random.Random(seed)`."""
    return candidates[0]


def score(guess: Code, secret: Code) -> str:
    exact = sum(a == b for a, b in zip(guess, secret, strict=True))
    matches = sum(min(guess.count(color), secret.count(color)) for color in set(guess))
    return f"{exact},{matches - exact}"


def main() -> None:
    rules = dict(field.split("=") for field in input().split()[1:])
    if rules["feedback"] != "standard":
        sys.exit("this program knows only standard feedback")
    joiner = "+" if "+" in rules["symbols"] else ""

    def parse(text: str) -> Code:
        return tuple(text.split("+") if joiner else text)

    @cache
    def candidates(history: tuple[str, ...]) -> list[Code]:
        if history:
            text, reply = history[-1].split("=")
            guess = parse(text)
            return [code for code in candidates(history[:-1]) if score(guess, code) == reply]
        if "secrets" in rules:
            return [parse(word) for word in rules["secrets"].split(",")]
        symbols, pegs = parse(rules["symbols"]), int(rules["pegs"])
        return list(product(symbols, repeat=pegs) if rules["repeats"] == "yes" else permutations(symbols, pegs))

    for line in sys.stdin:
        _, seed, *history = line.split()
        # Without the flush, the answer would wait in a buffer and the move would time out.
        print(joiner.join(choose(candidates(tuple(history)), int(seed))), flush=True)


if __name__ == "__main__":
    main()

"""Outside programs that behave, and misbehave, in the way that the first argument names."""

import os
import random
import runpy
import subprocess
import sys
import time
from pathlib import Path

starter = runpy.run_path(str(Path(__file__).parents[2] / "strategies/bots/first_consistent.py"))
way = sys.argv[1]


def play(choose):
    starter["main"].__globals__["choose"] = choose
    starter["main"]()


def answer_each(reply):
    for line in sys.stdin:
        print(reply(*line.split()), flush=True)


def counts(guess, secret):
    return [int(count) for count in starter["score"](tuple(guess), tuple(secret)).split(",")]


def presence(guess, secret):
    return f"{counts(guess, secret)[0]} {sum(a != b and a in secret for a, b in zip(guess, secret))}"


if way == "random":
    play(lambda candidates, seed: random.Random(seed).choice(candidates))
elif way == "unseeded":
    play(lambda candidates, seed: random.choice(candidates))
elif way == "logging":
    with open(f"asked-{os.getpid()}", "w") as log:
        play(lambda candidates, seed: (print(seed, file=log, flush=True), candidates[0])[1])
elif way == "crash":
    play(lambda candidates, seed: candidates[0] if len(candidates) > 3 else 1 / 0)
elif way == "no-flush":
    with open(1, "w", closefd=False) as buffered:
        buffered.writelines("111\n" for _ in sys.stdin)
elif way == "hang":
    Path("pids.tmp").write_text(f"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}")
    os.rename("pids.tmp", "pids")
    time.sleep(600)
elif way == "flood":
    while True:
        print("1" * 1000, end="")
elif way == "flood-errors":
    while True:
        print("noise" * 1000, file=sys.stderr)
elif way == "chatty":
    input()
    answer_each(lambda *_: "thinking\n111")
elif way == "say":
    input()
    answer_each(lambda *_: sys.argv[2])
elif way == "bytes":
    input()
    os.write(1, bytes.fromhex(sys.argv[2]))
elif way == "rules":
    sys.exit(input())
elif way == "score":
    answer_each(lambda guess, secret: "{} {}".format(*counts(guess, secret)))
elif way == "score-swapped":
    answer_each(lambda guess, secret: "{1} {0}".format(*counts(guess, secret)))
elif way == "score-twice":
    answer_each(lambda guess, secret: f"{counts(guess, secret)[0]} {sum(counts(guess, secret))}")
elif way == "score-presence":
    answer_each(presence)

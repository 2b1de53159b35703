#!/usr/bin/env python3
"""Retakes the figures of docs/reference/performance.md, and prints them as Markdown.

It needs a Unix system and a quiet machine.
Speed is a ratio: our run and the other program's take turns, and their median times are compared.
The columns of other programs stay empty unless you give the paths of your own builds of them.
"""

import argparse
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

Command = list[str]

ROOT = Path(__file__).resolve().parent.parent
MASTERMIND = str(ROOT / "target/release/mastermind")
PROBE = str(ROOT / "target/release/examples/speed_probe")
KNUTH_6X8 = ("6x8", "knuth:opener=112234")
OTHER_FEEDBACK = ["presence", "black-only", "wordle", "presence-marks"]

# Our rules and strategy, then mmstrat's names for them.
HEURISTICS = [
    ("5x8", "knuth:opener=11223", "p5c8r", "minmax"),
    ("5x8", "entropy:opener=11223", "p5c8r", "entropy"),
    ("5x8", "expected-size:opener=11223", "p5c8r", "minavg"),
    ("5x8", "most-parts:opener=11223", "p5c8r", "parts"),
    ("6x6", "knuth:opener=111234", "p6c6r", "minmax"),
]
OPTIMA = [
    ("4x6", "optimal", "p4c6r", "optimal"),
    ("4x7", "optimal", "p4c7r", "optimal"),
    ("4x9:repeats=no", "optimal", "p4c9n", "optimal"),
]
SEARCHES = [("5x6", "optimal"), ("4x10", "optimal"), ("5x7", "optimal"), ("5x8", "optimal:under=170000")]
FORMULAS = ["sum(n*log2(n))", "sum((8-exact)*n*log2(n))", "sum(n*min(n,20))", "sum((8-exact)*n/N*log2(n/N))"]
AGAINST_A_RELEASE = [
    *((rules, strategy) for rules, strategy, _, _ in HEURISTICS[:4]),
    *((f"5x8:feedback={kind}", "entropy:opener=11223") for kind in OTHER_FEEDBACK),
    KNUTH_6X8,
    ("7x6", "knuth:opener=1122334"),
    ("bulls-and-cows", "optimal"),
    *SEARCHES,
]

# For each fast path, the rules, the strategy and the flags of a job that it was made for.
KNUTH_7X6 = ("7x6", "knuth:opener=1122334")
GAINS = {
    "symmetry": ("5x12", "knuth:opener=ABCDE"),
    "peg-symmetry": KNUTH_7X6,
    "multisets": ("5x8", "knuth:opener=11223"),
    "part-size-filter": KNUTH_7X6,
    "bit-scan": KNUTH_7X6,
    "exact-sum-filter": KNUTH_7X6,
    "lagrangian-filter": ("6x9", "entropy:opener=112233"),
    "guess-classes": KNUTH_7X6,
    "lowest-guesses": ("5x8", "most-parts:opener=11223"),
    "unrolling": KNUTH_7X6,
    "reply-matrix": ("4x8", "optimal:width=10"),
    "bit-codes": ("4x9", "optimal"),
    "look-ahead": ("4x8", "optimal"),
    "most-parts": ("4x8", "optimal"),
    "full-matches": ("4x10", "optimal"),
    "multiset-scores": ("5x8", "optimal:under=170000"),
    "highest-score": ("4x10", "optimal"),
    "small-part-filter": ("4x8", "optimal"),
    "canonical-keys": ("4x4:feedback=black-only", "optimal"),
    "bound-splitting": ("4x8", "optimal"),
    "depth-test": ("bulls-and-cows", "optimal:depth=least"),
    "greedy-shares": ("5x6", "optimal:under=36000"),
    "large-look-ahead": ("5x7", "optimal:under=83000"),
}


def ours(rules: str, strategy: str, *flags: str, threads: int = 2) -> Command:
    files = [] if "--out" in flags else ["--summary-only"]
    return [MASTERMIND, "tournament", "-r", rules, "-s", strategy, "--threads", str(threads), *files, *flags]


def measure(command: Command) -> tuple[float, int]:
    """The seconds and the peak bytes of one run. It runs in its program's folder, where a peer may keep data."""
    started = time.perf_counter()
    quiet = subprocess.DEVNULL
    environment = {**os.environ, "RAYON_NUM_THREADS": "2"}
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, cwd=Path(command[0]).parent, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed; run it by hand to see why")
    return time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def take_turns(commands: list[Command], rounds: int) -> list[float]:
    """The median time of each command. Quick ones take many turns a round, and very slow ones have one round.

    They alternate run by run, since a shared machine changes its pace within a second.
    """
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        if any(own_times and own_times[0] > 60 for own_times in times):
            break
        round_ends = time.perf_counter() + len(commands)
        while time.perf_counter() < round_ends:
            for command, own_times in zip(commands, times, strict=True):
                own_times.append(measure(command)[0])
    return [statistics.median(own_times) for own_times in times]


def peers(options: argparse.Namespace, work: str, board: str, strategy: str) -> dict[str, Command]:
    found = {}
    if options.mmstrat:
        found["mmstrat"] = [str(options.mmstrat.resolve()), "-r", board, "-s", strategy, "-mt", "2", "-S", "-q"]
    if path := dict(options.mikemag).get(work):
        found["mikemag"] = [str(Path(path).resolve())]
    return found


def speed(options: argparse.Namespace) -> Iterator[str]:
    yield "| work | ours | mmstrat | mikemag |\n|---|--:|--:|--:|"
    for rules, strategy, board, their_strategy in HEURISTICS + OPTIMA:
        work = f"{rules} {strategy.split(':')[0]}"
        others = peers(options, work, board, their_strategy)
        own, *times = take_turns([ours(rules, strategy), *others.values()], options.rounds)
        cells = {name: f"{seconds:.3g} s ({seconds / own:.0f}x)" for name, seconds in zip(others, times, strict=True)}
        yield f"| {work} | {own:.2g} s | {cells.get('mmstrat', '')} | {cells.get('mikemag', '')} |"
    scalar = [PROBE, "scalar", "5x6", "11223"]
    own, plain = take_turns([ours("5x6", "expected-size:opener=11223"), scalar], options.rounds)
    yield f"\nOn 5x6, the engine is {plain / own:.0f} times as fast as our plain reference."


def searches(options: argparse.Namespace) -> Iterator[str]:
    yield "| work | time |\n|---|--:|"
    for rules, strategy in SEARCHES:
        yield f"| {rules} {strategy} | {take_turns([ours(rules, strategy)], options.rounds)[0]:.2g} s |"


def formulas(options: argparse.Namespace) -> Iterator[str]:
    yield "| on 5x8 | time, against `entropy` |\n|---|--:|"
    works = {f"`{formula}`": ours("5x8", f"{formula}:opener=11223") for formula in FORMULAS}
    works["a `Heuristic` in Rust that is no formula"] = [PROBE, "unbounded", "5x8", "11223"]
    entropy, *times = take_turns([ours("5x8", "entropy:opener=11223"), *works.values()], options.rounds)
    for work, seconds in zip(works, times, strict=True):
        yield f"| {work} | {seconds / entropy:.1f}x |"


def scale(options: argparse.Namespace) -> Iterator[str]:
    yield "| work | time |\n|---|--:|"
    with tempfile.TemporaryDirectory() as folder:
        files = ["--out", folder, "--force"]
        works = {
            "the default tournament, with its files": [MASTERMIND, "tournament", *files],
            "6x8 knuth, one thread": ours(*KNUTH_6X8, threads=1),
            "6x8 knuth, two threads": ours(*KNUTH_6X8),
            "6x8 knuth, two threads, with its files": ours(*KNUTH_6X8, *files),
            "`equilibrium` of 4x6": [MASTERMIND, "equilibrium"],
            "`static` on 4x6": [MASTERMIND, "static"],
        }
        for work, seconds in zip(works, take_turns(list(works.values()), options.rounds), strict=True):
            yield f"| {work} | {seconds:.2f} s |"


def memory(_: argparse.Namespace) -> Iterator[str]:
    yield "| work, with its files | secrets | time | peak memory |\n|---|--:|--:|--:|"
    five = "random-consistent,knuth,entropy,expected-size,most-parts"
    for rules, secrets, strategy in [
        ("5x10", 10**5, "knuth:opener=ABCDE"),
        ("5x10", 10**5, five),
        ("6x10", 10**6, "knuth:opener=AABCDE"),
        ("6x10", 10**6, five),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak = measure(ours(rules, strategy, "--out", folder))
        work = "the default five" if strategy == five else "knuth"
        yield f"| {rules} {work} | {secrets:,} | {seconds:.1f} s | {peak / 1e6:.0f} MB |"


def shards(options: argparse.Namespace) -> Iterator[str]:
    yield "| shards of 6x8 knuth | fastest | slowest | sum | unsharded |\n|--:|--:|--:|--:|--:|"
    for count in (4, 16):
        with tempfile.TemporaryDirectory() as folder:
            flags = [["--shard", f"{number}/{count}", "--out", folder, "--force"] for number in range(1, count + 1)]
            commands = [ours(*KNUTH_6X8, *each, threads=1) for each in [[], *flags]]
            whole, *times = take_turns(commands, options.rounds)
        yield f"| {count} | {min(times):.2f} s | {max(times):.2f} s | {sum(times):.2f} s | {whole:.2f} s |"


def gains(options: argparse.Namespace) -> Iterator[str]:
    yield "| fast path | job | with it | without it | saves |\n|---|---|--:|--:|--:|"
    with tempfile.TemporaryDirectory() as folder:
        prior = Path(folder, "prior.csv")
        codes = map("".join, itertools.product("123456", repeat=4))
        prior.write_text("code,weight\n" + "".join(f"{code},{10 + int(code[0])}\n" for code in codes))
        jobs = {path: (" ".join(job), ours(*job, threads=1)) for path, job in GAINS.items()}
        jobs["memo"] = ("5x8, a heuristic without bounds", [PROBE, "unbounded", "5x8", "11223"])
        with_a_prior = ours("4x6", "optimal:opener=1123", "--prior", str(prior), threads=1)
        jobs["weight-layers"] = ("4x6 optimal:opener=1123, under a mild prior", with_a_prior)
        squares = Path(folder, "squares.csv")
        codes = map("".join, itertools.product("12345678", repeat=5))
        squares.write_text("code,weight\n" + "".join(f"{code},{int(code[0]) ** 2}\n" for code in codes))
        for path in ["weighted-filter", "weighted-lagrangian"]:
            jobs[path] = ("5x8 entropy, under a prior", ours("5x8", "entropy", "--prior", str(squares), threads=1))
        primes = Path(folder, "primes.txt")
        primes.write_text("".join(f"{n}\n" for n in range(10**4, 10**5) if all(n % factor for factor in range(2, 317))))
        shard = ["--words", str(primes), "--shard", "77/200", "--out", str(Path(folder, "shard")), "--force"]
        of_primel = ours("wordle", "optimal:under=28859", *shard, threads=1)
        jobs["matrix-tally"] = ("Primel optimal:under=28859, one shard of 200", of_primel)
        for path, (job, command) in jobs.items():
            switched_off = ["/usr/bin/env", f"MASTERMIND_WITHOUT={path}", *command]
            with_it, without_it = take_turns([command, switched_off], options.rounds)
            yield f"| `{path}` | {job} | {with_it:.2f} s | {without_it:.2f} s | {1 - with_it / without_it:.0%} |"


def release(options: argparse.Namespace) -> Iterator[str]:
    if not options.release:
        return
    yield "| work | ours | ratio |\n|---|--:|--:|"
    for rules, strategy in AGAINST_A_RELEASE:
        own = ours(rules, strategy)
        own_time, earlier = take_turns([own, [str(options.release.resolve()), *own[1:]]], options.rounds)
        yield f"| {rules} {strategy.split(':')[0]} | {own_time:.3g} s | {earlier / own_time:.2f}x |"


TABLES: dict[str, Callable[[argparse.Namespace], Iterator[str]]] = {
    "speed": speed,
    "scale": scale,
    "memory": memory,
    "searches": searches,
    "formulas": formulas,
    "shards": shards,
    "gains": gains,
    "release": release,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mmstrat", type=Path, metavar="PATH", help="a build of mmstrat")
    parser.add_argument(
        "--mikemag",
        nargs=2,
        action="append",
        default=[],
        metavar=("WORK", "PATH"),
        help="a build of mikemag's program for one row, such as '5x8 knuth'",
    )
    parser.add_argument("--release", type=Path, metavar="PATH", help="a build of an earlier release")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each program (default: 3)")
    parser.add_argument("--only", choices=TABLES, action="append", help="take just this table")
    options = parser.parse_args()
    build = ["cargo", "build", "--release", "--bin", "mastermind", "--example", "speed_probe"]
    subprocess.run(build, cwd=ROOT, check=True)
    for name in options.only or TABLES:
        for line in TABLES[name](options):
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()

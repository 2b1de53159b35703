#!/usr/bin/env python3
"""Regenerates the table of optima in docs/optimal.md. On two cores it takes about ten minutes.

Every search keeps its files in results/runs/optima/, so a second run goes on where the first one stopped.
"""

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SEARCHES = ROOT / "results/runs/optima"

# For each number of pegs, the most colors whose optimum is within reach.
MOST_COLORS = {2: 12, 3: 12, 4: 10, 5: 6, 6: 4, 7: 3, 8: 3}
# The boards that the first release, which has fewer bounds and no canonical forms, has not proven too.
UNCONFIRMED = {"8x3"}
# For each open board, a lower bound to prove and a strategy or tree that gives an upper one.
OPEN = {
    "5x7": (82000, "optimal:width=8"),
    "5x8": (163000, "results/5x8-best.braces"),
}
# Only ever shown beside a computed total.
PUBLISHED = {
    **{board: (total, "Goddard") for board, total in [("3x3", 73), ("3x4", 206), ("3x6", 854), ("4x4", 905)]},
    **{board: (total, "Goddard") for board, total in [("4x5", 2463), ("5x3", 816), ("6x2", 224)]},
    "4x6": (5625, "Koyama, Lai"),
    "4x7": (11228, "Ville"),
    "4x8": (20471, "arfst23"),
    "5x8": (179274, "supermastermind"),
}
# A least worst case that takes longer is left out.
SECONDS_FOR_A_DEPTH = 10


@dataclass
class Found:
    """What one search ended with. It has no total if no strategy met its options."""

    total: int | None
    worst: int | None


def search(program: Path, board: str, strategy: str, seconds: float | None = None) -> Found:
    folder = SEARCHES / re.sub(r"\W", "-", f"{program.name} {board} {strategy}")
    record = folder.with_suffix(".json")
    if not record.exists():
        print(board, strategy, file=sys.stderr)
        resume = ["--resume"] if folder.exists() else []
        # A tree comes last, after the strategies that it would otherwise bring along by default.
        entrant = (
            ["-s", "first-consistent", "--tree", f"saved={strategy}"]
            if strategy.endswith(".braces")
            else ["-s", strategy]
        )
        command = [str(program), "tournament", "-r", board, *entrant, "--out", str(folder), *resume, "--format", "json"]
        run = subprocess.run(command, check=False, cwd=ROOT, capture_output=True, text=True, timeout=seconds)
        row = json.loads(run.stdout)[-1] if run.stdout else {"status": run.stderr}
        if not re.match("ok|no strategy with|width . finds no", row["status"]):
            sys.exit(f"{' '.join(command)} failed: {row['status']}")
        record.write_text(json.dumps({"total": row["total"], "worst": row["max"]}))
    return Found(**json.loads(record.read_text()))


def least_worst_case(program: Path, board: str, worst: int | None) -> int | None:
    """Lowers a worst case until one guess fewer is proven impossible. A narrow search mostly finds the tree."""
    try:
        while worst and worst > 1:
            shorter = f"optimal:depth={worst - 1}"
            narrow = search(program, board, f"{shorter}:width=3", SECONDS_FOR_A_DEPTH)
            if not narrow.total and not search(program, board, shorter, SECONDS_FOR_A_DEPTH).total:
                return worst
            worst -= 1
    except subprocess.TimeoutExpired:
        pass
    return None


def cell(options: argparse.Namespace, pegs: int, colors: int) -> str:
    board = f"{pegs}x{colors}"
    if colors <= MOST_COLORS[pegs]:
        best = search(options.program, board, "optimal")
        text = f"**{best.total}**" + "†" * (board in UNCONFIRMED)
        if (
            options.confirm
            and board not in UNCONFIRMED
            and search(options.confirm, board, "optimal").total != best.total
        ):
            sys.exit(f"{options.confirm} finds another optimum for {board} than {best.total}")
    elif board in OPEN:
        lower, strategy = OPEN[board]
        if total := search(options.program, board, f"optimal:under={lower}").total:
            sys.exit(f"the optimum of {board} is {total}, which is below its supposed bound")
        best = search(options.program, board, strategy)
        text = f"{lower} to {best.total}"
    else:
        return ""
    if worst := least_worst_case(options.program, board, best.worst):
        text += f" ({worst})"
    if board in PUBLISHED:
        text += "<br>{} {}".format(*PUBLISHED[board])
    return text


def table(options: argparse.Namespace) -> str:
    rows = [["colors", *(f"{pegs} pegs" for pegs in MOST_COLORS)], ["--:"] * (len(MOST_COLORS) + 1)]
    for colors in range(2, max(MOST_COLORS.values()) + 1):
        rows.append([str(colors), *(cell(options, pegs, colors) for pegs in MOST_COLORS)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--program", type=Path, metavar="PATH", help="a build to use, in place of building one")
    parser.add_argument(
        "--confirm", type=Path, metavar="PATH", help="a build of the first release, to prove it all again"
    )
    options = parser.parse_args()
    if not options.program:
        subprocess.run(["cargo", "build", "--release", "--bin", "mastermind"], cwd=ROOT, check=True)
        options.program = ROOT / "target/release/mastermind"
    SEARCHES.mkdir(parents=True, exist_ok=True)
    manual, text = ROOT / "docs/optimal.md", table(options)
    manual.write_text(re.sub(r"(?m)^\| colors \|.*\n(\|.*\n)*", text, manual.read_text("utf-8"), count=1), "utf-8")


if __name__ == "__main__":
    main()

"""Which values around a function are part of its definition, and which are state."""

import functools
import heapq
import math
from argparse import Namespace
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

import mastermind_lab as mm
import numpy as np
import pandas as pd
import pytest
from mastermind_lab._definition import definition_of

Pair = namedtuple("Pair", "weight bias")


@dataclass(slots=True)
class Model:
    weight: float
    calls: int = 0
    log: list = field(default_factory=list)

    @property
    def doubled(self):
        return 2 * self.weight

    def cost(self, n):
        self.calls += 1
        self.log.append(n)
        return n * self.doubled

    def __call__(self, n):
        return self.cost(n)

    def tune(self, weight):
        self.weight = weight


class Lazy:
    def __init__(self, weight):
        self.weight = weight

    @functools.cached_property
    def table(self):
        return [self.weight] * 9

    @staticmethod
    def scaled(n, weight):
        return n * weight

    def cost(self, n):
        return self.scaled(n, self.table[n])


def over(value, use):
    """A function whose closure has `value`, and which hands it to `use`."""
    return lambda n: use(n, value)


def remember(key, value, *, into):
    into[key] = value
    return value


def counted(function):
    @functools.wraps(function)
    def wrapper(*arguments):
        wrapper.calls += 1
        return function(*arguments)

    wrapper.calls = 0
    return wrapper


def in_a_module(weight):
    namespace = {"WEIGHT": weight, "calls": 0}
    exec("def helper(n):\n global calls\n calls += 1\n return n * WEIGHT\ndef cost(n): return helper(n)", namespace)  # noqa: S102
    return namespace["cost"]


def with_a_counter(weight):
    calls, last, counts, stats = 0, None, [0], {"calls": 0, "weight": weight}

    def cost(n):
        nonlocal calls, last
        calls, last = calls + 1, last or n
        counts[0] += 1
        stats["calls"] += 1
        stats["last"] = n if n > 1 else -n
        return n * stats["weight"] + 0 * (calls + counts[0] + len(stats))

    return cost


def with_a_cache(weight):
    cache, other, by_size = {}, {}, defaultdict(dict)

    def cost(n, memo={}):  # noqa: B006
        if n not in cache:
            cache[n if n else 0] = n * weight
        try:
            return memo[n] + other[n]
        except KeyError:
            own = by_size[n]
            own[n] = memo[n] = remember(n, cache[n], into=other)
        return len(by_size)

    return cost


def with_a_log(weight):
    log, recent, seen, tally, heap, sizes, rows = [], deque(maxlen=2), set(), Counter(), [], np.zeros(9), []
    record, nested = rows.append, {"sizes": []}

    def cost(n):
        for each in (n, n + 1):
            log.append(2 * each)
        [recent.append(each) for each in log]
        seen.add(n)
        tally[n] += 1
        heapq.heappush(heap, n)
        sizes[n] += 1
        record(n)
        nested.get("sizes").append(n)
        return n * weight, f"{log} {recent} {seen} {tally} {heap} {sizes} {rows} {nested}"

    return cost


def as_a_class(weight):
    log = []

    class Codebreaker:
        games, scale = 0, weight

        def __init__(self, n):
            Codebreaker.games += 1
            self.log = log
            self.note(n)

        def note(self, n):
            self.log.append(n * self.scale + self.games)

    return Codebreaker


def with_a_moving_index(weight):
    weights = [1, weight]

    def cost(n):
        index = total = 0
        while index < 2:
            total, index = total + weights[index], index + 1
        return total

    return cost


FACTORIES = {
    "number": lambda w: lambda n: n * w,
    "text": lambda w: over(f"model-{w}", lambda n, name: name.upper()),
    "fraction": lambda w: over(Fraction(1, w), pow),
    "default": lambda w: lambda n, weights=[w]: weights[0],
    "keyword default": lambda w: lambda n, *, weight=w: weight,
    "list": lambda w: over([1, w], lambda n, weights: weights[-1]),
    "nested": lambda w: over({"a": [[1], [w]]}, lambda n, table: sum(row[0] for row in table["a"])),
    "dict": lambda w: over({1: w, 2: 0, 3: 0}, lambda n, table: table.get(n)),
    "set": lambda w: over({w, "a", ("b", 1)}, lambda n, liked: n in liked),
    "array": lambda w: over(np.full(5000, 1.0) + (np.arange(5000) == 2500) * w, lambda n, array: array.sum()),
    "series": lambda w: over(pd.Series({"a": w}), lambda n, series: series.a),
    "named tuple": lambda w: over(Pair(w, 0), lambda n, pair: pair.weight),
    "namespace": lambda w: over(Namespace(weight=w), lambda n, options: options.weight),
    "whole namespace": lambda w: over(Namespace(weight=w), lambda n, options: vars(options)),
    "branch": lambda w: over([w], lambda n, weights: (weights if n else [0])[0]),
    "other branch": lambda w: over([w], lambda n, weights: ([0] if n else weights)[0]),
    "library function": lambda w: over({2: min, 3: max}[w], lambda n, pick: pick(n, 1)),
    "ufunc": lambda w: over({2: np.log, 3: np.sqrt}[w], lambda n, curve: curve(n)),
    "own function": lambda w: over({2: lambda n: n * n, 3: lambda n: n + n}[w], lambda n, curve: curve(n)),
    "copied by a library": lambda w: over([w], lambda n, weights: np.append(weights, n)),
    "bound lookup": lambda w: over({1: w}.get, lambda n, look_up: look_up(n)),
    "partial": lambda w: functools.partial(lambda weights, n: weights[0], [w]),
    "library partial": lambda w: functools.partial(math.pow, w),
    "lru_cache": lambda w: functools.lru_cache(lambda n: n * w),
    "decorator": lambda w: counted(lambda n: n * w),
    "object": Model,
    "method": lambda w: Model(w).cost,
    "cached property": lambda w: Lazy(w).cost,
    "objects in a list": lambda w: over([Lazy(w)], lambda n, models: [each.cost(n) for each in models]),
    "heuristic": lambda w: over(mm.Heuristic("inner", lambda n: n**w), lambda n, inner: repr(inner)),
    "module": in_a_module,
    "counter": with_a_counter,
    "cache": with_a_cache,
    "log": with_a_log,
    "class": as_a_class,
    "moving index": with_a_moving_index,
}


@pytest.mark.parametrize("kind", FACTORIES)
def test_a_parameter_counts_and_state_does_not(kind):
    make = FACTORIES[kind]
    used = make(2)
    for n in (1, 2, 3, 1):
        used(n)
    assert definition_of(used) == definition_of(make(2)) != definition_of(make(3))


def appends_to(path):
    def cost(n):
        with open(path, "a") as file:
            file.write(str(n))

    return cost


@pytest.mark.parametrize(
    "make",
    [
        lambda other: over(Namespace(weight=2, shard=other), lambda n, options: options.weight),
        lambda other: over(
            {"weight": 2, "shard": other}, lambda n, options: options["weight"] + options.get("bias", 0)
        ),
        lambda api_key: lambda n: print(api_key),
        appends_to,
        lambda other: over(Path(other), lambda n, log: log.open("a")),
    ],
)
def test_what_cannot_change_the_play_does_not_count(make):
    assert definition_of(make("one")) == definition_of(make("other"))


def test_cycles_and_long_chains_end():
    cycle, chain = [], None
    cycle.append(cycle)
    for _ in range(5000):
        chain = [chain]
    assert definition_of(lambda: len(cycle)) != definition_of(lambda: len(chain))

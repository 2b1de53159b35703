import math

import mastermind_lab as mm
import numpy as np
import pytest


def lowest(game):
    candidates = game.rules.secrets()
    while True:
        guess = candidates[0]
        reply = yield guess
        candidates = [code for code in candidates if game.rules.score(guess, code) == reply]


class Lowest:
    def __init__(self, game):
        self.rules, self.candidates = game.rules, game.rules.secrets()

    def guess(self):
        return self.candidates[0]

    def observe(self, guess, reply):
        self.candidates = [code for code in self.candidates if self.rules.score(guess, code) == reply]


@pytest.mark.parametrize(
    ("term", "options", "twin"),
    [
        (lambda n: n * n, {}, "expected-size"),
        (lambda n: n * math.log2(n), {}, "entropy"),
        (lambda n: n * np.log2(n), {"vectorized": True}, "entropy"),
        (lambda N, n: n / N * math.log2(n / N), {}, "entropy"),
        (lambda p: p * math.log2(p), {}, "entropy"),
        (lambda n, p=2: n**p, {}, "expected-size"),
        (lambda: -1, {}, "most-parts"),
        (lambda n: n, {"fold": "max", "pool": "consistent", "opener": "1123"}, "knuth:pool=consistent:opener=1123"),
        (lambda n, exact, turn, win: n**2 * (8 - exact) - turn * win, {}, "sum(n^2*(8-exact)-turn*win)"),
        (lambda n, misplaced, base=4: n * (base + misplaced), {"fold": "max"}, "max(n*(4+misplaced))"),
    ],
)
def test_a_heuristic_plays_as_its_built_in_twin(term, options, twin):
    assert mm.tree(mm.Heuristic("mine", term, **options), "4x5") == mm.tree(twin, "4x5")


def test_a_term_is_asked_once_for_each_size():
    asked = []
    heuristic = mm.Heuristic("squares", lambda n: asked.append(n) or n * n)
    assert mm.tournament(strategies=heuristic, threads=1).summary.total[0] == 5696
    assert len(asked) == len(set(asked)) < 2000


def test_a_heuristic_plays_by_a_prior():
    rules = mm.Rules("3x4", prior={code: int(code[0]) ** 2 for code in mm.Rules("3x4").secrets()})
    assert mm.tree(mm.Heuristic("mine", lambda n, p: n * p), rules) == mm.tree("expected-size", rules)


def test_a_strategy_has_the_partitions_and_the_engine():
    def minimax(position):
        guesses, _, sizes = position.part_sizes()
        return min(zip(sizes.max(axis=1), (guess not in position.candidates for guess in guesses), guesses))[2]

    squares = mm.Heuristic("squares", lambda n: n * n)
    for choose, twin in [
        (minimax, "knuth"),
        (lambda position: position.best_guess(squares), "expected-size"),
        (lambda position: mm.solve(position.history, position.rules, strategy="entropy").suggestion, "entropy"),
    ]:
        assert mm.tree(mm.Strategy("mine", choose), "4x4") == mm.tree(twin, "4x4")


def test_a_position_may_be_kept():
    kept = []
    mm.tree(mm.Strategy("keeps", lambda position: kept.append(position) or position.candidates[0]), "3x3")
    start = kept[0]
    assert (start.turn, start.history, len(start.partition("112")[1, 1])) == (1, [], 4)
    assert start.best_guesses("entropy", 3) == mm.position([], "3x3").best_guesses("entropy", 3)


def test_chance_is_declared_and_seeded():
    def dice(position):
        return position.random.choice(position.candidates)

    runs = [mm.tournament("3x3", mm.Strategy("dice", dice, random=True), trials=5, seed=seed) for seed in (1, 1, 2)]
    assert runs[0].trials.equals(runs[1].trials) and not runs[0].games.equals(runs[2].games)
    for choose in (dice, lambda position: position.best_guess("random-consistent")):
        assert "random=True" in mm.tournament("3x3", mm.Strategy("dice", choose)).summary.status[0]


@pytest.mark.parametrize("rules", ["3x4", "3x3:feedback=wordle"])
def test_a_generator_and_a_class_play_as_their_built_in_twin(rules):
    for play in (lowest, Lowest):
        assert mm.tree(mm.Player("mine", play), rules) == mm.tree("first-consistent", rules)


def test_a_slip_of_a_player_costs_a_turn_or_a_game():
    def frail():
        assert (yield "nonsense") is None
        yield 1
        yield "2"
        raise KeyError("tired")

    with pytest.warns(mm.Note, match="frail crashed in 1 of its games.*tired"):
        results = mm.tournament("1x3", mm.Player("frail", frail))
    assert results.summary.loc[0, ["total", "lost", "illegal"]].tolist() == [5, 1, 3]
    assert "KeyError: 'tired'. Traceback: frail (test_entrants.py, line" in results.transcripts.cause[2]


def fails(*_):
    raise ZeroDivisionError("boom")


@pytest.mark.parametrize(
    "entrant",
    [
        mm.Heuristic("bad", lambda n: fails() if n > 5 else n),
        mm.Strategy("bad", fails),
        mm.Strategy("bad", lambda position: position.candidates[0] if position.turn < 3 else fails()),
    ],
)
def test_an_exception_fails_that_entrant_alone(entrant):
    with pytest.warns(mm.Note, match="(?s)bad failed.*Traceback.*in fails"):
        results = mm.tournament(strategies=[entrant, "knuth"])
    assert results.summary.total[1] == 5801 and "ZeroDivisionError: boom" in results.summary.status[0]
    assert isinstance(results.errors["bad"].__cause__, ZeroDivisionError)
    with pytest.raises(mm.FailedError, match="boom"):
        mm.tree(entrant)


@pytest.mark.parametrize(
    ("entrant", "words"),
    [
        (mm.Heuristic("bad", lambda n: None), "not a number"),
        (mm.Heuristic("bad", lambda n: math.inf), "infinite"),
        (mm.Strategy("bad", lambda position: None), "returned None"),
        (mm.Strategy("bad", lambda position: "111"), "rule"),
        (mm.Player("bad", lambda: 3), "must yield"),
    ],
)
def test_a_wrong_answer_is_named(entrant, words):
    assert words in mm.tournament("3x3", entrant).summary.status[0]


def test_a_heuristic_that_was_interrupted_plays_the_next_time():
    interruptions = [KeyboardInterrupt()]

    def squares(n):
        if interruptions:
            raise interruptions.pop()
        return n * n

    heuristic = mm.Heuristic("squares", squares)
    with pytest.raises((KeyboardInterrupt, mm.Error)):
        mm.tree(heuristic)
    assert mm.tree(heuristic).total == 5696

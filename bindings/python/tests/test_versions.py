"""Chance, changes and outages in entrants that are written in Python."""

import os
import random
import subprocess
import sys
from types import MappingProxyType

import mastermind_lab as mm
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::mastermind_lab.Note")


def picker(settings):
    """A strategy that only its play tells apart, since its definition does not look into a library's object."""
    settings = MappingProxyType(settings)
    return mm.Strategy("mine", lambda position: position.candidates[settings["place"]])


def player(settings):
    settings = MappingProxyType(settings)

    def play(game):
        candidates = game.rules.secrets()
        while True:
            if settings.get("is_down") and len(candidates) == 1:
                raise mm.UnavailableError("no route to the server")
            guess = candidates[settings["place"]]
            reply = yield guess
            candidates = [code for code in candidates if game.rules.score(guess, code) == reply]

    return mm.Player("mine", play)


def test_a_strategy_that_uses_chance_without_saying_so_is_not_exact():
    summary = mm.tournament("2x3", mm.Strategy("dice", lambda position: random.choice(position.candidates))).summary
    assert summary.basis[0] == "estimate" and summary.trials[0] >= 100


@pytest.mark.parametrize(
    "versions",
    [
        [mm.Heuristic("mine", lambda n: n**2, opener="1123"), mm.Heuristic("mine", lambda n: n**1.5, opener="1123")],
        [picker({"place": 0}), picker({"place": -1})],
        [player({"place": 0}), player({"place": -1})],
    ],
)
def test_shards_of_two_versions_are_not_merged(versions, tmp_path):
    for number, entrant in enumerate(versions, 1):
        mm.tournament("4x4", entrant, shard=f"{number}/2", out=tmp_path / str(number))
    with pytest.raises(mm.InputError, match="two versions of `mine`"):
        mm.merge(tmp_path / "1", tmp_path / "2")


def test_a_heuristic_with_another_parameter_is_another_version_on_any_board(tmp_path):
    def power(exponent):
        return mm.Heuristic("mine", lambda n: n**exponent)

    for folder, rules, exponent in [("a", "3x3", 2), ("b", "3x4", 3), ("c", "3x4", 2)]:
        mm.tournament(rules, power(exponent), out=tmp_path / folder)
    assert len(mm.load(tmp_path / "a", tmp_path / "c").summary) == 2
    with pytest.raises(mm.InputError, match="two versions of `mine`"):
        mm.load(tmp_path / "a", tmp_path / "b")


def strategy_at(place):
    return mm.Strategy("mine", lambda position: position.candidates[place])


def heuristic_of(weights):
    return mm.Heuristic("mine", lambda n: n ** weights[0])


def policy_at(place):
    return mm.policy_player("mine", lambda observation, info: info["candidate_mask"].nonzero()[0][place])


def player_at(share):
    def play(game):
        candidates, guess = game.rules.secrets(), "112"
        while True:
            reply = yield guess
            candidates = [code for code in candidates if game.rules.score(guess, code) == reply]
            guess = candidates[int(len(candidates) * share)]

    return mm.Player("mine", play)


@pytest.mark.parametrize(
    ("make", "one", "other"),
    [(strategy_at, 0, -1), (heuristic_of, [2], [1.1]), (policy_at, 0, -1), (player_at, 0, 0.5)],
)
def test_two_values_of_a_factory_are_two_versions(make, one, other, tmp_path):
    for folder, rules, value in [("a", "3x3", one), ("b", "3x4", other), ("c", "3x4", one)]:
        mm.tournament(rules, make(value), out=tmp_path / folder)
    assert len(mm.load(tmp_path / "a", tmp_path / "c").summary) == 2
    with pytest.raises(mm.InputError, match="two versions of `mine`"):
        mm.load(tmp_path / "a", tmp_path / "b")


def test_shards_of_players_with_the_same_opener_are_not_merged(tmp_path):
    for number, share in [(1, 0), (2, 0.5)]:
        mm.tournament("3x4", player_at(share), shard=f"{number}/2", out=tmp_path / str(number))
    with pytest.raises(mm.InputError, match="two versions of `mine`"):
        mm.merge(tmp_path / "1", tmp_path / "2")


def test_a_weight_that_is_changed_in_place_is_played_afresh(tmp_path):
    weights = [2]
    heuristic = heuristic_of(weights)
    before = mm.tournament("4x5", heuristic, out=tmp_path).summary.total[0]
    weights[0] = 1.1
    with pytest.warns(mm.Note, match="mine has changed in its definition"):
        after = mm.tournament("4x5", heuristic, out=tmp_path, resume=True).summary.total[0]
    assert before != after == mm.tree("sum(n^1.1)", "4x5").total


@pytest.mark.filterwarnings("error::mastermind_lab.Note")
def test_a_counter_a_cache_and_a_log_are_no_change(tmp_path):
    games, cache, log = 0, {}, []

    def play(game):
        nonlocal games
        games += 1
        candidates = cache.setdefault(str(game.rules), game.rules.secrets())
        while True:
            reply = yield (guess := candidates[0])
            log.append((games, guess, reply))
            candidates = [code for code in candidates if game.rules.score(guess, code) == reply]

    first = mm.tournament("3x4", mm.Player("mine", play), out=tmp_path)
    again = mm.tournament("3x4", mm.Player("mine", play), out=tmp_path, resume=True)
    assert again.games.equals(first.games) and 64 <= games < 2 * 64


SHARD = """
import argparse, sys, mastermind_lab as mm
options = argparse.Namespace(shard=sys.argv[1], out=sys.argv[2], liked=set("123"))
def choose(position):
    return max(position.candidates, key=lambda code: len(options.liked & set(code)))
mm.tournament("3x4", mm.Strategy("mine", choose), shard=options.shard, out=options.out)
"""


def test_shards_of_one_script_are_merged(tmp_path):
    for number in "12":
        command = [sys.executable, "-c", SHARD, f"{number}/2", tmp_path / number]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": number}, check=True)
    assert mm.merge(tmp_path / "1", tmp_path / "2").summary.secrets[0] == 64


def test_resuming_plays_a_changed_function_afresh(tmp_path):
    mm.tournament("3x4", picker({"place": 0}), out=tmp_path)
    with pytest.warns(mm.Note, match="mine has changed in the guesses that it makes"):
        assert mm.tournament("3x4", picker({"place": -1}), out=tmp_path, resume=True).summary.opener[0] == "444"


def test_a_changed_player_keeps_its_games_until_told(tmp_path):
    mm.tournament("3x4", player({"place": 0}), out=tmp_path)
    with pytest.raises(mm.InputError, match="`afresh=`"):
        mm.tournament("3x4", player({"place": -1}), out=tmp_path, resume=True)
    assert mm.tournament("3x4", player({"place": -1}), out=tmp_path, afresh="mine").summary.opener[0] == "444"


def test_an_outage_loses_no_game(tmp_path):
    results = mm.tournament("3x4", player({"place": 0, "is_down": True}), out=tmp_path)
    assert isinstance(results.errors["mine"], mm.UnavailableError) and results.transcripts.won.all()
    summary = mm.tournament("3x4", player({"place": 0}), out=tmp_path, resume=True).summary
    assert (summary.total[0], summary.lost[0]) == (mm.tree("first-consistent", "3x4").total, 0)


def test_a_player_meets_new_seeds_in_each_run_unless_one_is_given():
    def seeds(**settings):
        return list(mm.tournament("3x3", player({"place": 0}), **settings).transcripts.seed)

    assert seeds() != seeds()
    assert seeds(secret_seed="abc") == seeds(secret_seed="abc")


def test_solve_heeds_a_prior():
    rules = mm.Rules("wordle", words=["mound", "pound", "sound"], prior={"sound": 80, "pound": 7, "mound": 1})
    assert mm.solve(rules=rules).suggestion == "SOUND"

"""Chance, changes and outages in entrants that are written in Python."""

import random

import mastermind_lab as mm
import pytest

pytestmark = pytest.mark.filterwarnings("ignore::mastermind_lab.Note")


def picker(settings):
    """A strategy whose code stays the same, whatever `settings` makes of it."""
    return mm.Strategy("mine", lambda position: position.candidates[settings["place"]])


def player(settings):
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

"""The game as a Gymnasium environment."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._entrant import parameters_of
from ._errors import InputError
from ._player import Game, Guesses, Player
from ._replies import Marks, Reply, reply_of
from ._rules import Rules, RulesLike, as_rules

Observation: TypeAlias = NDArray[np.int8]
Info: TypeAlias = dict[str, Any]

EMPTY = -1


class Codes:
    """The codes of a rule set, which all its games share."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.guesses = rules, rules.guesses()
        self.colors = rules.encode(self.guesses)
        self.actions = {guess: action for action, guess in enumerate(self.guesses)}
        # Each secret is held as the action that guesses it.
        self.secrets = np.array([self.actions[secret] for secret in rules.secrets()])
        self.reply_width = rules.pegs if rules._native.has_marks() else 2


codes_of = lru_cache(maxsize=4)(Codes)


class Board:
    """Lays out what the codebreaker has seen of one game, as an observation and its info."""

    def __init__(self, codes: Codes) -> None:
        self.codes, self.attempts, self.played = codes, list[str](), list[str]()
        self.rows = np.full((codes.rules.guesses_allowed, codes.rules.pegs + codes.reply_width), EMPTY, np.int8)
        self.candidates, self.legal = codes.secrets, np.ones(len(codes.guesses), np.int8)

    def guess_of(self, action: SupportsIndex) -> str:
        if not 0 <= int(action) < len(self.codes.guesses):
            raise InputError(f"{action} is no action; give one from 0 to {len(self.codes.guesses) - 1}")
        return self.codes.guesses[int(action)]

    def add(self, guess: str, reply: Reply | Marks | None) -> None:
        """Fills the next row. An illegal guess has no reply, and so is among the `attempts` but not the `played`."""
        codes, rules, row = self.codes, self.codes.rules, self.rows[len(self.attempts)]
        self.attempts.append(guess)
        row[: rules.pegs] = codes.colors[codes.actions[guess]]
        if reply is None:
            return
        marks = reply if isinstance(reply, Marks) else None
        row[rules.pegs :] = reply if marks is None else ["BYG".index(mark) for mark in marks]
        among = codes.colors[self.candidates].tobytes()
        fits = rules._native.fitting(guess, (reply.exact, reply.misplaced, marks), among)
        self.candidates = self.candidates[np.frombuffer(fits, bool)]
        self.played.append(guess)
        if rules._native.is_hard():
            # Any candidate gives the same replies as the secret, which a player's board does not know.
            legal = rules._native.legal_after(self.played, codes.guesses[self.candidates[0]], codes.colors.tobytes())
            self.legal = np.frombuffer(legal, np.int8)

    def seen(self) -> tuple[Observation, Info]:
        consistent = np.zeros(len(self.codes.guesses), np.int8)
        consistent[self.candidates] = 1
        info = {
            "candidates": [self.codes.guesses[action] for action in self.candidates.tolist()],
            "remaining": len(self.candidates),
            "candidate_mask": consistent,
            "action_mask": self.legal.copy(),
        }
        return self.rows.copy(), info


class MastermindEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game an episode. Make it with `gymnasium.make("mastermind_lab:Mastermind-v0", rules="4x6")`.

    An action is a guess, by its place in `guesses`. An observation has a row for each guess allowed: its colors from 0,
    and then the exact and misplaced pegs, or a mark for each peg (0 absent, 1 elsewhere, 2 exact). What is still empty
    is -1, as is the reply to a guess that hard mode forbids. Each guess earns -1. A win terminates the episode, and
    the last guess allowed truncates it.

    `info` has the `candidates` that are left, their number as `remaining`, and over the actions a `candidate_mask` and
    an `action_mask` of the legal ones. The secret is drawn by any prior, or given as `options={"secret": ...}`.

    Attributes:
        guesses: The guess that each action stands for.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(self, rules: RulesLike = "4x6", render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"there is no render mode {render_mode!r}; give 'ansi', or none")
        self.rules, self.render_mode = as_rules(rules), render_mode
        self._codes, self._chances = codes_of(self.rules), self.rules.chances
        self._board, self._secret, self._is_over = Board(self._codes), "", True
        self.guesses = list(self._codes.guesses)
        self.action_space = spaces.Discrete(len(self.guesses))
        highest = max(len(self.rules.symbols) - 1, self.rules.pegs, 2)
        self.observation_space = spaces.Box(EMPTY, highest, self._board.rows.shape, np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Begins a game against a new secret."""
        if unknown := (options or {}).keys() - {"secret"}:
            raise InputError(f"unknown option {min(unknown)!r}; the only one is 'secret'")
        super().reset(seed=seed)
        drawn = self.guesses[self.np_random.choice(self._codes.secrets, p=self._chances)]
        self._secret = self.rules._native.as_secret((options or {}).get("secret", drawn))
        self._board, self._is_over = Board(self._codes), False
        return self._board.seen()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a guess."""
        board, guess = self._board, self._board.guess_of(action)
        if self._is_over:
            raise InputError("no game is in progress; call `reset()`")
        reply, is_won, self._is_over = self.rules._native.play([*board.attempts, guess], self._secret)
        board.add(guess, reply and reply_of(reply))
        observation, info = board.seen()
        return observation, -1.0, is_won, self._is_over and not is_won, info

    def render(self) -> str | None:
        """The moves so far as text, under `render_mode="ansi"`."""
        lines = (
            f"{guess}  {' '.join(map(str, self.rules.score(guess, self._secret)))}\n" for guess in self._board.played
        )
        return "".join(lines) if self.render_mode == "ansi" else None


def policy_player(name: str, policy: Callable[..., SupportsIndex]) -> Player:
    """Enters a policy that was trained in `MastermindEnv`. It takes an observation, and the info if it has a second
    parameter, and returns an action."""
    takes_info = sum(each.default is each.empty for each in parameters_of(policy).values()) > 1

    def play(game: Game) -> Guesses:
        board = Board(codes_of(game.rules))
        while not game.is_over:
            observation, info = board.seen()
            guess = board.guess_of(policy(observation, info) if takes_info else policy(observation))
            board.add(guess, (yield guess))
        return None

    return Player(name, play)

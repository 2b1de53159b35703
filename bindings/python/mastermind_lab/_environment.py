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
from ._replies import Marks, Reply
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
        self.secrets = np.array([self.actions[secret] for secret in rules.secrets()])
        """As the actions that guess them."""
        self.reply_width = rules.pegs if rules._native.has_marks() else 2


codes_of = lru_cache(maxsize=4)(Codes)


class Board:
    """What the codebreaker has seen of one game."""

    def __init__(self, codes: Codes) -> None:
        self.codes, self.turns, self.played = codes, 0, list[str]()
        self.rows = np.full((codes.rules.guesses_allowed, codes.rules.pegs + codes.reply_width), EMPTY, np.int8)
        self.candidates, self.legal = codes.secrets, np.ones(len(codes.guesses), np.int8)

    def guess_of(self, action: SupportsIndex) -> str:
        if not 0 <= int(action) < len(self.codes.guesses):
            raise InputError(f"{action} is no action; give one from 0 to {len(self.codes.guesses) - 1}")
        return self.codes.guesses[int(action)]

    def add(self, guess: str, reply: Reply | Marks | None) -> None:
        """An illegal guess has no reply."""
        codes, rules, row = self.codes, self.codes.rules, self.rows[self.turns]
        self.turns += 1
        row[: rules.pegs] = codes.colors[codes.actions[guess]]
        if reply is None:
            return
        digits = ["BYG".index(mark) for mark in reply] if isinstance(reply, Marks) else list(reply)
        row[rules.pegs :] = digits
        number = np.polyval(digits, 3 if isinstance(reply, Marks) else rules.pegs + 1)
        self.candidates = self.candidates[rules.score_many(guess, codes.colors[self.candidates]).number == number]
        self.played.append(guess)
        if rules._native.is_hard():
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
        self._board, self._secret = Board(self._codes), ""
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
        self._board, self._secret = (
            Board(self._codes),
            self.rules._native.as_secret((options or {}).get("secret", drawn)),
        )
        return self._board.seen()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays a guess."""
        board, guess = self._board, self._board.guess_of(action)
        if not self._secret or self._secret in board.played or board.turns == len(board.rows):
            raise InputError("no game is in progress; call `reset()`")
        board.add(guess, self.rules.score(guess, self._secret) if board.legal[int(action)] else None)
        (observation, info), is_won = board.seen(), guess == self._secret
        return observation, -1.0, is_won, not is_won and board.turns == len(board.rows), info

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
        while board.turns < len(board.rows):
            observation, info = board.seen()
            guess = board.guess_of(policy(observation, info) if takes_info else policy(observation))
            reply = yield guess
            if reply is not None and reply.exact == game.rules.pegs:
                break
            board.add(guess, reply)
        return None

    return Player(name, play)

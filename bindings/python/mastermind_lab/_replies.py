"""Replies and moves."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Reply(NamedTuple):
    """A reply that counts pegs. Under `total-only`, all that match are misplaced until the game is won."""

    exact: int
    misplaced: int


class Marks(str):
    """A reply with a letter for each peg, such as `"GYBBB"`: G is exact, Y is elsewhere, and B is absent."""

    __slots__ = ()

    @property
    def exact(self) -> int:
        """The number of G."""
        return self.count("G")

    @property
    def misplaced(self) -> int:
        """The number of Y."""
        return self.count("Y")


class Move(NamedTuple):
    """A guess and its reply."""

    guess: str
    reply: Reply | Marks


class Scores(NamedTuple):
    """Many replies, as arrays of one shape.

    Attributes:
        number: Equal exactly where the replies are: `exact * (pegs + 1) + misplaced`, or the marks B, Y and G in base
            3.
    """

    exact: NDArray[np.int8]
    misplaced: NDArray[np.int8]
    number: NDArray[np.uint32]


NativeReply: TypeAlias = tuple[int, int, str | None]


def reply_of(native: NativeReply) -> Reply | Marks:
    exact, misplaced, marks = native
    return Reply(exact, misplaced) if marks is None else Marks(marks)


def moves_of(native: list[tuple[str, NativeReply]]) -> list[Move]:
    return [Move(guess, reply_of(reply)) for guess, reply in native]

"""What all entrants have in common."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from . import _native
from ._errors import InputError


class Entrant:
    """Whatever can play in a tournament, besides the text of a built-in strategy."""

    def __init__(self, native: _native.Entrant, opener: str | None = None) -> None:
        self._entrant = native if opener is None else native.with_opener(str(opener))

    @property
    def name(self) -> str:
        """What results call it."""
        return self._entrant.name()

    def _for_a_run(self) -> _native.Entrant:
        """The native entrant, with whatever a run must record of it."""
        return self._entrant

    def __deepcopy__(self, memo: object) -> "Entrant":
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


EntrantLike: TypeAlias = Entrant | str


def entrants_of(strategy: EntrantLike) -> list[_native.Entrant]:
    if isinstance(strategy, Entrant):
        return [strategy._entrant]
    if isinstance(strategy, str):
        return list(parsed(strategy))
    raise InputError(f"{strategy!r} is no strategy; give a name, or wrap it in `Heuristic`, `Strategy` or `Player`")


@lru_cache(maxsize=32)
def parsed(text: str) -> tuple[_native.Entrant, ...]:
    """The result is cached, since a strategy holds its tables and may be asked for in every position."""
    return tuple(_native.Entrant.parse(text))


def one_entrant(strategy: EntrantLike) -> _native.Entrant:
    if len(found := entrants_of(strategy)) != 1:
        raise InputError(f"{strategy!r} stands for {len(found)} strategies; give one")
    return found[0]


def check_callable(name: object, function: object, kind: str) -> None:
    if not isinstance(name, str) or not callable(function):
        raise InputError(f"give a name and then a function, as in `{kind}('mine', function)`")


def parameters_of(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:
        raise InputError(f"the parameters of {function!r} cannot be read; wrap it in a lambda") from None

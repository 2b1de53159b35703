"""What a function is, so that a run can tell two versions of it apart."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from numbers import Real
from types import CodeType, FunctionType


def definition_of(function: object, *options: object) -> str:
    """A hash of its code, and of any options. Comments, its name and its place in its file make no difference."""
    return "Python " + sha256(repr([*code_of(function), *options]).encode()).hexdigest()


def code_of(thing: object) -> Iterator[object]:
    """The instructions of a function, or of the methods of a class or an object."""
    if isinstance(thing, CodeType):
        yield thing.co_code, thing.co_names
        for constant in thing.co_consts:
            if isinstance(constant, CodeType):
                yield from code_of(constant)
            else:
                # The order of a set differs from one process to the next.
                yield sorted(map(repr, constant)) if isinstance(constant, frozenset) else constant
    elif isinstance(thing, partial):
        yield from code_of(thing.func)
        yield plain_values([*thing.args, *thing.keywords.values()])
    elif hasattr(thing, "__code__"):
        yield from code_of(thing.__code__)
        yield plain_values(getattr(thing, "__defaults__", None) or ())
    else:
        for member in vars(thing if isinstance(thing, type) else type(thing)).values():
            if isinstance(member, FunctionType):
                yield from code_of(member)


def plain_values(values: Iterable[object]) -> list[object]:
    """The texts and numbers among some arguments, such as the name of a model. Other values may change as it plays."""
    return [value for value in values if isinstance(value, str | Real)]


def numbers_read_by(function: object) -> list[float]:
    """The numbers that a function takes from around it, such as a weight that is being tuned."""
    if isinstance(function, partial):
        return numbers_read_by(function.func)
    values: list[object] = []
    if isinstance(function, FunctionType):
        values += map(function.__globals__.get, function.__code__.co_names)
        for cell in function.__closure__ or ():
            # A cell is empty until its variable is assigned.
            with suppress(ValueError):
                values.append(cell.cell_contents)
    return [float(value) for value in values if isinstance(value, Real)]

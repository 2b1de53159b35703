"""Exceptions and warnings. The native part finds them here by name."""

import inspect
import traceback
import warnings
from pathlib import Path

from ._native import for_terminal

PACKAGE = str(Path(__file__).parent)


class Error(Exception):
    """What went wrong, in words that name the cause and the remedy."""

    def __str__(self) -> str:
        return for_terminal(super().__str__())


class InputError(Error, ValueError):
    """The input could not be understood, or asks for something impossible."""


class FileError(Error, OSError):
    """A file or folder could not be read or written."""


class FailedError(Error, RuntimeError):
    """A strategy failed, or a tree is faulty. If your own code raised an exception, that is the `__cause__`."""


class ImpossibleError(Error):
    """A complete search proved that no strategy meets its options."""


class UnavailableError(Error):
    """Raise it in a `Player` that cannot reach its server. The game is then not lost, and is played again later."""


class TooLargeError(Error, MemoryError):
    """The work would not fit in memory, and was not begun."""


class Note(UserWarning):
    """Something that you may want to check, such as how a file was read or that an entrant failed."""


def tell(note: str) -> None:
    """Warns at the line of the user's own code."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    own_frames = next((n for n, frame in enumerate(frames) if not frame.f_code.co_filename.startswith(PACKAGE)), 0)
    warnings.warn(for_terminal(note.removeprefix("warning: ")), Note, stacklevel=own_frames + 1)


def describe(error: BaseException) -> str:
    """A callback's exception on one line. It names files without their folders, since reports that quote it are shared."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(PACKAGE)]
    places = " > ".join(f"{frame.name} ({Path(frame.filename).name}, line {frame.lineno})" for frame in frames[-5:])
    return f"{type(error).__name__}: {error}" + (f". Traceback: {places}" if places else "")


def whole(name: str, number: int, least: int = 0) -> int:
    """Checks that a count or a seed fits in the native part's 64 bits."""
    if not least <= number < 2**64:
        raise InputError(f"`{name}=` is {number}; give a whole number from {least} up")
    return number

"""Keyword arguments on their way to the native part, which reads them as it reads an experiment file."""

import json
import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypedDict

import numpy as np

from ._errors import FileError, InputError

FilePath: TypeAlias = str | os.PathLike[str]


class ChartOptions(TypedDict, total=False):
    """How tables and charts are shown. Each means what the command line's flag of that name means."""

    charts: str | Sequence[str]
    chart_formats: str | Sequence[str]
    size: str | int
    title: str
    log_axis: bool
    only: str | Sequence[str]
    rename: Mapping[str, str]
    highlight: str
    baseline: str


def as_json(settings: Mapping[str, object]) -> str:
    """The settings as a JSON object, without those that are None. A mapping becomes a list of `KEY=VALUE`."""

    def as_text(item: object) -> str:
        if isinstance(item, list | tuple):
            return shlex.join(map(str, item))
        if not isinstance(item, str | os.PathLike):
            raise InputError(f"{item!r} is neither text nor a path; an entrant of your own goes in `strategies=`")
        return str(os.fspath(item))

    def plain(value: object) -> object:
        if isinstance(value, Mapping):
            return [f"{key}={as_text(item)}" for key, item in value.items()]
        return value.item() if isinstance(value, np.generic) else value

    given = {key: str(value) if key == "size" else plain(value) for key, value in settings.items() if value is not None}
    try:
        return json.dumps(given, default=os.fspath, allow_nan=False)
    except (TypeError, ValueError) as cause:
        raise InputError(f"a setting is neither text, a path nor a finite number: {cause}") from None


def write_file(path: FilePath, content: bytes) -> None:
    try:
        Path(path).write_bytes(content)
    except OSError as cause:
        raise FileError(f"cannot write {path}: {cause.strerror}") from cause

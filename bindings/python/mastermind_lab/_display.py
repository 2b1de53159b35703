"""Tables and charts, which show themselves in Jupyter."""

from collections.abc import Iterable
from pathlib import Path

from . import _native
from ._errors import InputError
from ._settings import FilePath, write_file


class Table:
    """Figures laid out for people, with their titles and notes."""

    def __init__(self, parts: Iterable[_native.Table]) -> None:
        self._parts = list(parts)

    def to_markdown(self) -> str:
        """The table as Markdown."""
        return "\n".join(part.to_markdown() for part in self._parts)

    def to_latex(self) -> str:
        """The table as LaTeX, for the package `booktabs`."""
        return "\n".join(part.to_latex() for part in self._parts)

    def _repr_html_(self) -> str:
        return "".join(part.to_html() for part in self._parts)

    def __repr__(self) -> str:
        return "\n".join(part.to_text() for part in self._parts).rstrip()


class ShownAsTable:
    """A base class for results that show themselves as their `table`."""

    table: Table

    def _repr_html_(self) -> str:
        return self.table._repr_html_()

    def __repr__(self) -> str:
        return repr(self.table)


class Chart:
    """A finished chart."""

    def __init__(self, native: _native.Chart) -> None:
        self._native = native

    @property
    def svg(self) -> str:
        """The chart as SVG, with its text as text."""
        return self._native.to_svg()

    def save(self, path: FilePath) -> None:
        """Writes it as SVG, PNG or PDF, by the file's extension."""
        formats = {".svg": self.svg.encode, ".png": self._native.to_png, ".pdf": self._native.to_pdf}
        if (convert := formats.get(Path(path).suffix.lower())) is None:
            raise InputError(f"cannot tell the format of {path}; end its name with .svg, .png or .pdf")
        write_file(path, convert())

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Chart {self._native.name()}>"

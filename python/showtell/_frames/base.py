"""What Showtell needs of a frame, and how a column is found by its name."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

from .._native import Cells, Error


def header(label: Hashable) -> str:
    """A column's label as programs name it."""
    if isinstance(label, tuple):
        return " ".join(filter(None, map(header, label)))
    return str(label)


class Frame(ABC):
    """It never changes. Rows and columns go by position."""

    def __init__(self, table: Any) -> None:
        self.table = table

    def __len__(self) -> int:
        return len(self.table)

    @abstractmethod
    def labels(self) -> Sequence[Hashable]: ...

    @abstractmethod
    def cells(self, column: int) -> Cells: ...

    @abstractmethod
    def values(self, column: int, rows: list[int]) -> list[object]: ...

    @abstractmethod
    def take(self, rows: list[int]) -> "Frame": ...

    @abstractmethod
    def with_text(self, label: Hashable, cells: Cells) -> "Frame":
        """Replaces or adds a column. One that holds text keeps its type where it can."""

    @abstractmethod
    def with_values(self, label: Hashable, values: list[object], keeps_type: bool) -> "Frame":
        """With `keeps_type`, the column's own type is tried first."""

    def unwrap(self) -> Any:
        """A table that the user may change."""
        return self.table

    def shows_times(self, column: int) -> bool:
        """Whether midnight is part of a cell's text."""
        return True

    def row_label(self, row: int) -> str:
        return str(row)

    @cached_property
    def headers(self) -> list[str]:
        return [header(label) for label in self.labels()]

    def find(self, label: Hashable) -> int | None:
        """By the exact header, or failing that as the command does, ignoring case."""
        name = header(label)
        headers = list(enumerate(self.headers))
        found = [at for at, own in headers if own == name] or [
            at for at, own in headers if own.strip().lower() == name.strip().lower()
        ]
        if len(found) > 1:
            raise Error(f"more than one column is called {name!r}")
        return found[0] if found else None

    def column(self, label: Hashable) -> int:
        found = self.find(label)
        if found is None:
            raise Error(f"there is no column {header(label)!r} among {self.headers}")
        return found

    def cells_or_empty(self, label: Hashable) -> Cells:
        found = self.find(label)
        return Cells.empty(len(self)) if found is None else self.cells(found)

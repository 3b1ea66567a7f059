from collections.abc import Callable, Sequence
from typing import Final, final

__all__ = [
    "VERSION",
    "Cells",
    "Column",
    "Error",
    "Exported",
    "Pack",
    "Rows",
    "export",
    "from_json",
    "learn",
    "to_json",
    "with_disputes",
]

VERSION: Final[str]

class Error(ValueError): ...

@final
class Exported:
    def __arrow_c_array__(
        self, requested_schema: object | None = None
    ) -> tuple[object, object]: ...

@final
class Cells:
    @staticmethod
    def empty(rows: int) -> Cells: ...
    @staticmethod
    def from_arrow(column: object) -> Cells: ...
    @staticmethod
    def from_values(values: list[object], show: Callable[[object], str]) -> Cells: ...
    def __contains__(self, text: str, /) -> bool: ...
    def filled(self) -> list[int]: ...
    def to_list(self) -> list[str | None]: ...
    def to_arrow(self) -> list[Exported]: ...

@final
class Rows:
    def __new__(
        cls,
        names: Sequence[str],
        inputs: Sequence[Cells],
        typed: Cells,
        blank: str | None = None,
    ) -> Rows: ...
    def first_too_long(self) -> tuple[int, int] | None: ...

@final
class Column:
    @staticmethod
    def parse(text: str, name: str, headers: Sequence[str]) -> Column: ...
    @property
    def name(self) -> str: ...
    @property
    def inputs(self) -> list[str]: ...
    @property
    def text(self) -> str: ...
    def values(self, rows: Rows) -> Cells: ...
    def is_order_contradicted(self, rows: Rows) -> bool: ...
    def reasons(self, rows: Rows, is_order_contradicted: bool) -> Cells: ...

@final
class Pack:
    def __new__(cls, bytes: bytes) -> Pack: ...
    @property
    def apis(self) -> list[str]: ...
    def find(self, request: str) -> str: ...

def learn(
    name: str, rows: Rows, examples: Sequence[tuple[Sequence[str], str]]
) -> tuple[str, Column | None, Cells | None]: ...
def with_disputes(
    rows: Rows, values: Cells, reasons: Cells, alternatives: Sequence[tuple[str, float]]
) -> Cells: ...
def to_json(columns: Sequence[Column]) -> str: ...
def from_json(json: str) -> list[Column]: ...
def export(
    columns: Sequence[Column],
    target: str,
    headers: Sequence[str],
    table: Sequence[Cells],
    exact: bool,
    separator: str | None,
) -> tuple[str, str]: ...

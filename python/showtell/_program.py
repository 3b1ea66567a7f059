"""Programs that can be kept, and what comes of applying one."""

import json
import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Generic, Literal, TypeVar
from uuid import uuid4

from . import _native, _view
from ._frames import Frame, header, wrap
from ._native import Cells, Column, Error, Rows
from ._step import Step, run
from ._typed_inputs import caution
from ._values import TEXT

Table = TypeVar("Table")
Target = Literal["python", "pandas", "polars", "sql", "postgres", "formula", "calc", "sheets"]
# Beside a column's own keys in a saved program. The command passes over it.
_TYPE_KEY = "frame_type"


class Code(str):
    """Exported code. A notebook shows it as it is, without quotes."""

    note: str
    """What was checked, in sentences."""

    def _repr_html_(self) -> str:
        return _view.code(self, self.note)


class Program:
    """Writes one column or several, from columns that it finds by their names."""

    def __init__(self, steps: Sequence[Step], frame: Frame | None = None) -> None:
        """Private: a program comes from `fill`, `load`, `from_json` or `parse`."""
        self._steps = tuple(steps)
        self._frame = frame

    @staticmethod
    def parse(text: str, column: Hashable, inputs: Iterable[Hashable]) -> "Program":
        """From its readable form, which may name any of the columns `inputs`."""
        headers = [inputs] if isinstance(inputs, str) else list(map(header, inputs))
        return Program([Step(Column.parse(text, header(column), headers))])

    @staticmethod
    def from_json(text: str) -> "Program":
        columns = _native.from_json(text)
        stored = json.loads(text.lstrip("\ufeff"))["columns"]
        types = [str(own.get(_TYPE_KEY, TEXT)) for own in stored]
        return Program(list(map(Step, columns, types)))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Program":
        """Opens what `save`, `showtell fill --save` or the playground wrote."""
        try:
            return Program.from_json(Path(path).read_bytes().decode())
        except UnicodeDecodeError:
            raise Error(f"{path}: this is not a saved program in UTF-8") from None
        except Error as cause:
            raise Error(f"{path}: {cause}") from None

    def to_json(self) -> str:
        file = json.loads(_native.to_json([step.column for step in self._steps]))
        for stored, step in zip(file["columns"], self._steps, strict=True):
            if step.type_name != TEXT:
                stored[_TYPE_KEY] = step.type_name
        return json.dumps(file, indent=2, ensure_ascii=False) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the file whole or not at all."""
        target = Path(path).resolve()
        draft = target.with_name(f".{uuid4().hex}.draft")
        try:
            draft.write_bytes(self.to_json().encode())
            draft.replace(target)
        except OSError as cause:
            raise OSError(cause.errno, cause.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    @property
    def columns(self) -> list[str]:
        """The columns that it writes."""
        return [step.column.name for step in self._steps]

    @property
    def inputs(self) -> list[str]:
        """The columns that a table must have."""
        needed = (
            name
            for at, step in enumerate(self._steps)
            for name in step.column.inputs
            if name not in self.columns[:at]
        )
        return list(dict.fromkeys(needed))

    def then(self, other: "Program") -> "Program":
        """One job of both. The second may read what the first writes."""
        if both := set(self.columns) & set(other.columns):
            raise Error(f"both programs write {min(both)!r}")
        return Program(self._steps + other._steps, other._frame)

    def apply(self, table: Table) -> "Applied[Table]":
        """Fills the empty cells of its columns in a copy, adding any column it lacks."""
        frame = wrap(table)
        reasons: list[Callable[[], Cells]] = []
        for step, rows, values in run(self._steps, frame):
            frame = step.write(frame, step.column.name, values)
            reasons.append(partial(reasons_of, step.column, rows))
        return Applied(self._steps, frame, reasons)

    def export(
        self,
        to: Target,
        table: object = None,
        *,
        exact: bool = False,
        separator: Literal[",", ";"] | None = None,
    ) -> Code:
        """Code that runs without Showtell: short code where that is right on all rows.

        `table` is by default the one that this program has just filled. A program with
        no table gives the general form, as `exact` does.
        """
        frame = self._frame if table is None else wrap(table)
        headers = [] if frame is None else frame.headers
        cells = [] if frame is None else self._read_cells(frame)
        columns = [step.column for step in self._steps]
        text, note = _native.export(columns, to, headers, cells, exact, separator)
        if frame is not None and (warning := caution(frame, self.inputs, to)):
            warnings.warn(warning, stacklevel=2)
            note = f"{note} {warning}"
        code = Code(text)
        code.note = note
        return code

    def _read_cells(self, frame: Frame) -> list[Cells]:
        read = {frame.column(name) for name in self.inputs}
        return [
            frame.cells(at) if at in read else Cells.empty(len(frame))
            for at in range(len(frame.headers))
        ]

    def __str__(self) -> str:
        """The readable form. With several columns, each has its name before it."""
        if len(self._steps) == 1:
            return self._steps[0].column.text
        return repr(self)

    def __repr__(self) -> str:
        columns = (step.column for step in self._steps)
        return "\n".join(f"{column.name} = {column.text}" for column in columns)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Program) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Callable[[str], "Program"], tuple[str]]:
        """A pickle holds the program and not its table."""
        return Program.from_json, (self.to_json(),)


def reasons_of(column: Column, rows: Rows) -> Cells:
    return column.reasons(rows, column.is_order_contradicted(rows))


class Applied(Generic[Table]):
    """A filled table. Its doubts are worked out when they are first asked for."""

    def __init__(
        self,
        steps: Sequence[Step],
        frame: Frame,
        reasons: Sequence[Callable[[], Cells]],
    ) -> None:
        self.table: Table = frame.unwrap()
        """A copy of the table, in which the columns are filled."""
        self.program = Program(steps, frame)
        self._steps, self._frame, self._find_reasons = steps, frame, reasons

    @cached_property
    def _reasons(self) -> list[Cells]:
        return [find() for find in self._find_reasons]

    @cached_property
    def _flagged(self) -> Frame:
        frame = self._frame
        for step, reasons in zip(self._steps, self._reasons, strict=True):
            frame = frame.with_text(step.doubt_header, reasons)
        return frame

    @cached_property
    def _doubtful(self) -> list[int]:
        return sorted({row for reasons in self._reasons for row in reasons.filled()})

    @cached_property
    def table_with_doubts(self) -> Table:
        """With a column such as `Short doubt` for each filled one: why to check a row."""
        table: Table = self._flagged.unwrap()
        return table

    @cached_property
    def doubts(self) -> Table:
        """The rows of `table_with_doubts` that have a doubt."""
        table: Table = self._flagged.take(self._doubtful).unwrap()
        return table

    def _remarks(self) -> list[str]:
        return []

    def _report(self) -> _view.Report:
        columns = zip(self._steps, self._reasons, strict=True)
        notes = [
            note
            for step, reasons in columns
            for note in _view.counts(self._frame, step.column.name, reasons)
        ]
        shown = self.program.inputs
        for step in self._steps:
            shown += [step.column.name, step.doubt_header]
        grid = _view.grid(self._flagged, shown, self._doubtful)
        return _view.Report(repr(self.program), self._remarks() + notes, grid)

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()

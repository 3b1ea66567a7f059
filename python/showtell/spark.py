"""Runs a program over a PySpark `DataFrame`, one Arrow batch at a time.

Showtell and pyarrow must be installed on the workers too.
"""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ._frames import Frame, wrap
from ._program import Program
from ._step import run

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

__all__ = ["apply"]


def apply(program: Program, table: "DataFrame", *, doubts: bool = True) -> "DataFrame":
    """`table` with the program's columns filled, as text.

    With `doubts`, a column such as `Short doubt` says why to check a row. A date in one partition
    can put those of another in doubt, so this call then reads the inputs through.
    """
    from pyspark.sql.types import StringType, StructField, StructType

    task, numbered = _Task(program, table.columns), table.toDF(*_numbers(table.columns))
    # A missing column is reported here, rather than by a worker.
    empty = task.frame([pa.array([], pa.string())] * len(task.headers))
    read = sorted({*map(empty.column, program.inputs), *_found(empty, program.columns)})
    if doubts:
        survey = _Task(program, [task.headers[at] for at in read])
        part = numbered.select(*(numbered.columns[at] for at in read))
        found = part.mapInArrow(survey.contradictions, "name string").collect()
        task = replace(task, contradicted={row.name for row in found})

    filled, written = task.fill(empty)
    fields = [
        StructField(number, StringType()) if at in written else numbered.schema.fields[at]
        for at, number in enumerate(_numbers(filled.headers))
    ]
    return numbered.mapInArrow(task.batches, StructType(fields)).toDF(*filled.headers)


def _numbers(columns: Sized) -> list[str]:
    """Names for `mapInArrow`, which takes none that has a dot or is repeated."""
    return [f"c{at}" for at in range(len(columns))]


def _found(frame: Frame, names: Iterable[str]) -> set[int]:
    return {at for at in map(frame.find, names) if at is not None}


@dataclass(frozen=True)
class _Task:
    """What the workers are sent."""

    program: Program
    headers: list[str]
    # The columns for which some row has day and month the other way round. `None` for no doubts.
    contradicted: set[str] | None = None

    def frame(self, columns: list[Any]) -> Frame:
        return wrap(pa.table(columns, self.headers))

    def contradictions(self, batches: Iterable[Any]) -> Iterator[Any]:
        found = set()
        for batch in batches:
            for step, rows, _ in run(self.program._steps, self.frame(batch.columns)):
                if step.column.is_order_contradicted(rows):
                    found.add(step.column.name)
        yield pa.record_batch([pa.array(sorted(found), pa.string())], ["name"])

    def fill(self, frame: Frame) -> tuple[Frame, set[int]]:
        """The filled batch, and the positions of the columns that were written."""
        values, reasons = {}, {}
        for step, rows, cells in run(self.program._steps, frame):
            values[step.column.name] = cells
            if self.contradicted is not None:
                is_contradicted = step.column.name in self.contradicted
                reasons[step.doubt_header] = step.column.reasons(rows, is_contradicted)
        for name, cells in (values | reasons).items():
            frame = frame.with_text(name, cells)
        return frame, _found(frame, values | reasons)

    def batches(self, batches: Iterable[Any]) -> Iterator[Any]:
        for batch in batches:
            filled, written = self.fill(self.frame(batch.columns))
            columns = [
                column.cast(pa.string()) if at in written else column
                for at, column in enumerate(filled.table.columns)
            ]
            yield from pa.table(columns, _numbers(columns)).to_batches()

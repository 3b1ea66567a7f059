"""pyarrow's tables."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa

from .._native import Cells
from .._values import show
from .base import Frame, header

_TEXT = ("string", "large_string", "string_view")


class ArrowFrame(Frame):
    def labels(self) -> Sequence[Hashable]:
        return list(self.table.column_names)

    def cells(self, column: int) -> Cells:
        arrays = self.table.column(column)
        if pa.types.is_dictionary(arrays.type):
            arrays = arrays.cast(arrays.type.value_type)
        if pa.types.is_integer(arrays.type) or pa.types.is_date(arrays.type):
            arrays = arrays.cast(pa.large_string())
        if str(arrays.type) in _TEXT:
            return Cells.from_arrow(arrays)
        if pa.types.is_float32(arrays.type):
            # Widening would turn 0.1 into 0.100000001490116.
            arrays = arrays.cast(pa.string()).cast(pa.float64())
        return Cells.from_values(arrays.to_pylist(), show)

    def values(self, column: int, rows: list[int]) -> list[object]:
        return list(ArrowFrame(self.table.select([column])).take(rows).table[0].to_pylist())

    def take(self, rows: list[int]) -> Frame:
        # pyarrow cannot take rows from views.
        fields = [
            field.with_type(pa.large_string()) if field.type == "string_view" else field
            for field in self.table.schema
        ]
        table = self.table.cast(pa.schema(fields, self.table.schema.metadata))
        return ArrowFrame(table.take(pa.array(rows, pa.int64())))

    def with_text(self, label: Hashable, cells: Cells) -> Frame:
        found = self.find(label)
        arrays = pa.chunked_array(map(pa.array, cells.to_arrow()))
        holds_text = found is not None and str(self.table.field(found).type) in _TEXT
        return self._with(label, arrays, holds_text)

    def with_values(self, label: Hashable, values: list[object], keeps_type: bool) -> Frame:
        return self._with(label, pa.array(values), keeps_type)

    def _with(self, label: Hashable, arrays: Any, keeps_type: bool) -> Frame:
        found = self.find(label)
        if found is None:
            return ArrowFrame(self.table.append_column(header(label), arrays))
        if keeps_type:
            with suppress(pa.ArrowException):
                arrays = arrays.cast(self.table.field(found).type)
        return ArrowFrame(self.table.set_column(found, self.headers[found], arrays))

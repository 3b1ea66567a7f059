"""Polars' frames."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

import polars as pl

from .._native import Cells
from .._values import show
from .base import Frame, header

_MISFIT = (pl.exceptions.PolarsError, TypeError, OverflowError, RuntimeError)


class PolarsFrame(Frame):
    table: pl.DataFrame

    def __init__(self, table: Any) -> None:
        super().__init__(table.clone())

    def labels(self) -> Sequence[Hashable]:
        return self.table.columns

    def cells(self, column: int) -> Cells:
        series = self.table.to_series(column)
        cast_as_shown = (pl.String, pl.Categorical, pl.Enum, pl.Date, pl.Null)
        if series.dtype.is_integer() or series.dtype in cast_as_shown:
            return Cells.from_arrow(series.cast(pl.String))
        if series.dtype == pl.Float32:
            # Widening would turn 0.1 into 0.100000001490116.
            series = series.cast(pl.String).cast(pl.Float64)
        return Cells.from_values(series.to_list(), show)

    def values(self, column: int, rows: list[int]) -> list[object]:
        return self.take(rows).table.to_series(column).to_list()

    def take(self, rows: list[int]) -> "PolarsFrame":
        return PolarsFrame(self.table[pl.Series(rows, dtype=pl.UInt32)])

    def _old(self, label: Hashable) -> pl.Series:
        found = self.find(label)
        if found is None:
            return pl.Series(header(label))
        return self.table.to_series(found)

    def with_text(self, label: Hashable, cells: Cells) -> Frame:
        old = self._old(label)
        series = pl.concat(map(pl.Series, cells.to_arrow()), rechunk=False)
        if old.dtype in (pl.Categorical, pl.Enum):
            with suppress(*_MISFIT):
                series = series.cast(old.dtype)
        return PolarsFrame(self.table.with_columns(series.alias(old.name)))

    def with_values(self, label: Hashable, values: list[object], keeps_type: bool) -> Frame:
        old = self._old(label)
        series = pl.Series(old.name, values, strict=False)
        if keeps_type:
            with suppress(*_MISFIT):
                cast = series.cast(old.dtype)
                # A cast to fewer decimals rounds without a word.
                if old.dtype.is_float() or (cast.cast(series.dtype) == series).all():
                    series = cast
        return PolarsFrame(self.table.with_columns(series))

    def unwrap(self) -> Any:
        return self.table.clone()

"""pandas' frames. Text crosses over Arrow where pandas keeps it so, and as lists otherwise."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from .._native import Cells
from .._values import show
from .base import Frame

_COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3
_NULLABLE = {"integer": "Int64", "boolean": "boolean"}


def detached(table: Any) -> Any:
    """A copy that no later change to the table reaches."""
    return table.copy(deep=not _COPIES_ON_WRITE)


def _is_arrow_text(dtype: Any) -> bool:
    is_arrow = str(getattr(dtype, "storage", "")).startswith("pyarrow")
    return is_arrow and dtype.type is str


def _listed(column: Any) -> list[object]:
    if column.dtype.kind != "f":
        return list(column.tolist())
    # NumPy's scalars know their own precision, which `tolist` forgets.
    precision = getattr(column.dtype, "numpy_dtype", None)
    return list(column.to_numpy(precision, na_value=np.nan))


def _categories(values: Any, old: pd.CategoricalDtype) -> Any:
    """The old categories keep their order, and the new ones follow."""
    new = values.dropna().drop_duplicates()
    categories = [*old.categories, *new[~new.isin(old.categories)]]
    return values.astype(pd.CategoricalDtype(categories, old.ordered))


class PandasFrame(Frame):
    def __init__(self, table: Any) -> None:
        super().__init__(table.copy(deep=False))

    def _series(self, column: int) -> Any:
        return self.table.iloc[:, column]

    def _dtype(self, label: Hashable) -> Any:
        found = self.find(label)
        return None if found is None else self.table.dtypes.iloc[found]

    def labels(self) -> Sequence[Hashable]:
        return list(self.table.columns)

    def cells(self, column: int) -> Cells:
        series = self._series(column)
        if _is_arrow_text(series.dtype):
            arrays = series.array.__arrow_array__()
            if hasattr(arrays, "__arrow_c_stream__"):
                return Cells.from_arrow(arrays)
        if series.dtype == object or isinstance(series.dtype, pd.StringDtype):
            return Cells.from_values(np.asarray(series, object).tolist(), show)
        try:
            codes, distinct = pd.factorize(series)
        except (TypeError, NotImplementedError):  # lists and the like
            return Cells.from_values(series.tolist(), show)
        if series.dtype.kind in "iu":
            texts = list(map(str, distinct.tolist()))
        else:
            with_times = self.shows_times(column)
            texts = [show(value, with_times) for value in _listed(distinct)]
        # The code of a missing value is -1.
        return Cells.from_values(np.array([*texts, ""], object)[codes].tolist(), show)

    def shows_times(self, column: int) -> bool:
        """pandas has no type for dates, and shows no times where all are midnight."""
        series = self._series(column)
        if isinstance(series.dtype, pd.CategoricalDtype):
            series = series.cat.categories.to_series()
        if isinstance(series.dtype, pd.ArrowDtype) or series.dtype.kind != "M":
            return True
        clock = series.dropna().dt.tz_localize(None)
        return bool((clock != clock.dt.normalize()).any())

    def values(self, column: int, rows: list[int]) -> list[object]:
        return _listed(self._series(column).iloc[rows])

    def take(self, rows: list[int]) -> Frame:
        return PandasFrame(self.table.iloc[rows])

    def with_text(self, label: Hashable, cells: Cells) -> Frame:
        old = self._dtype(label)
        holds_text = old is not None and (old == object or old.type is str)
        dtype: Any = old if holds_text else pd.Series([""]).dtype
        if _is_arrow_text(dtype):
            import pyarrow as pa

            if hasattr(pa.Array, "__arrow_c_array__"):
                arrays = pa.chunked_array(map(pa.array, cells.to_arrow()))
                return self._with(label, pd.Series(dtype.__from_arrow__(arrays)))
        return self._with(label, pd.Series(cells.to_list(), dtype=dtype))

    def with_values(self, label: Hashable, values: list[object], keeps_type: bool) -> Frame:
        old, series = self._dtype(label), pd.Series(values, dtype=object)
        if keeps_type and not isinstance(old, pd.CategoricalDtype):
            with suppress(TypeError, ValueError, OverflowError):
                return self._with(label, pd.Series(values, dtype=old))
        nullable = _NULLABLE.get(pd.api.types.infer_dtype(series))
        return self._with(label, pd.Series(values, dtype=nullable))

    def _with(self, label: Hashable, series: Any) -> Frame:
        old, found = self._dtype(label), self.find(label)
        if isinstance(old, pd.CategoricalDtype):
            series = _categories(series, old)
        series.index = self.table.index
        frame = PandasFrame(self.table)
        if found is None:
            frame.table.insert(len(self.headers), self._full(label), series)
        else:
            frame.table.isetitem(found, series)
        return frame

    def _full(self, label: Hashable) -> Hashable:
        """With a part for each level of the columns."""
        levels = self.table.columns.nlevels
        parts = label if isinstance(label, tuple) else (label,)
        return label if levels == 1 else parts + ("",) * (levels - len(parts))

    def unwrap(self) -> Any:
        return detached(self.table)

    def row_label(self, row: int) -> str:
        return str(self.table.index[row : row + 1].tolist()[0])

"""The frames of each library behind one interface. None is imported before it is met."""

import sys

from .base import Frame, header

__all__ = ["Frame", "header", "is_frame", "wrap"]


def _is(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_frame(value: object) -> bool:
    kinds = [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "Table")]
    return any(_is(value, *kind) for kind in kinds)


def wrap(table: object) -> Frame:
    if _is(table, "pandas", "DataFrame"):
        from .pandas import PandasFrame, detached

        return PandasFrame(detached(table))
    if _is(table, "polars", "DataFrame"):
        from .polars import PolarsFrame

        return PolarsFrame(table)
    if _is(table, "pyarrow", "Table"):
        from .arrow import ArrowFrame

        return ArrowFrame(table)
    name = type(table).__name__
    advice = {"LazyFrame": ": call .collect()", "Series": ": call .to_frame()"}
    raise TypeError(
        "Showtell takes a pandas or Polars DataFrame or a pyarrow Table, "
        f"and this is a {name}{advice.get(name, '')}"
    )

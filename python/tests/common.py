"""What the tests share."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import polars as pl

Make = Callable[[dict[str, list[Any]]], Any]

NAMES = ["Ada Byron", "Alan Turing", "Grace Hopper", "Émilie Châtelet"]
SHORT = ["Byron, A.", "Turing, A.", "Hopper, G.", "Châtelet, É."]
SHORTEN = '[Name].after(last " ") + ", " + [Name].take(first character) + "."'


def listed(table: Any, name: Any) -> list[Any]:
    """A column's values, with `None` for any that is missing."""
    if isinstance(table, pd.DataFrame):
        return [None if pd.isna(own) else own for own in table[name].tolist()]
    if isinstance(table, pl.DataFrame):
        return table.get_column(name).to_list()
    return list(table[name].to_pylist())

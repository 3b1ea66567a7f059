"""Typed columns, missing values, and the odd frames that pandas allows."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from common import NAMES, SHORT, Make, listed

import showtell

COPY = showtell.Program.parse("[In]", "Out", ["In"])
NOON = datetime.fromisoformat("2024-03-01 12:30")
MIDNIGHT = datetime.fromisoformat("2024-03-02")


def read(frame: Any) -> list[Any]:
    return listed(COPY.apply(frame).table, "Out")


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([12, -3], ["12", "-3"]),
        ([0.1 + 0.2, 2.0, 1e-7], ["0.3", "2", "0.0000001"]),
        ([4915112345678901.0, float("nan")], ["4915112345678901", None]),
        ([True, False], ["TRUE", "FALSE"]),
        ([date(2024, 3, 1)], ["2024-03-01"]),
        ([NOON, MIDNIGHT], ["2024-03-01 12:30:00", "2024-03-02 00:00:00"]),
        ([time(9, 5, 0, 250_000)], ["09:05:00.250"]),
        ([timedelta(hours=36), -timedelta(minutes=5)], ["36:00:00", "-0:05:00"]),
        ([Decimal("1.50")], ["1.50"]),
        ([None], [None]),
    ],
)
def test_values_are_read_alike_in_every_library(
    make: Make, values: list[Any], texts: list[Any]
) -> None:
    assert read(make({"In": [*values, None]})) == [*texts, None]


@pytest.mark.parametrize(
    ("series", "texts"),
    [
        (pd.Series([7, pd.NA], dtype="Int64"), ["7", None]),
        (pd.Series([2**63 + 1], dtype="uint64"), ["9223372036854775809"]),
        (pd.Series([0.1, None], dtype="float32"), ["0.1", None]),
        (pd.Series([0.1, None], dtype="Float32"), ["0.1", None]),
        (pd.Series([0.1, None], dtype="float32[pyarrow]"), ["0.1", None]),
        (pd.Series(["a", pd.NA], dtype="string[python]"), ["a", None]),
        (pd.Series(["a", None], dtype=pd.ArrowDtype(pa.string())), ["a", None]),
        (pd.Series(["a", None, "a"], dtype="category"), ["a", None, "a"]),
        (pd.Series([MIDNIGHT, None]), ["2024-03-02", None]),
        (pd.Series([MIDNIGHT], dtype="category"), ["2024-03-02"]),
        (pd.Series([NOON]).dt.tz_localize("Asia/Tokyo"), ["2024-03-01 12:30:00"]),
        (pd.Series([pd.Period("2024-03")]), ["2024-03"]),
        (pd.Series([np.int8(1), pd.NA, pd.NaT, np.nan, "x"]), ["1", None, None, None, "x"]),
    ],
)
def test_pandas_own_types_are_read(series: Any, texts: list[Any]) -> None:
    assert read(series.to_frame("In")) == texts


@pytest.mark.parametrize(
    ("series", "texts"),
    [
        (pl.Series([0.1, None], dtype=pl.Float32), ["0.1", None]),
        (pl.Series(["b", None], dtype=pl.Categorical), ["b", None]),
        (pl.Series(["b", None], dtype=pl.Enum(["a", "b"])), ["b", None]),
        (pl.Series([[1, 2], None]), ["[1, 2]", None]),
    ],
)
def test_polars_own_types_are_read(series: pl.Series, texts: list[Any]) -> None:
    assert read(series.to_frame("In")) == texts
    assert read(series.to_frame("In").to_arrow()) == texts


@pytest.mark.parametrize("layout", [pa.string(), pa.large_string(), pa.string_view()])
def test_slices_and_chunks_of_each_layout_keep_their_rows(layout: Any) -> None:
    texts = [None if at % 7 == 0 else "é" * (at % 11) + str(at) for at in range(40_000)]
    whole = pa.array(texts, layout)
    parts = [whole[3:20], whole[20:20], whole[20:5001], whole[5001:]]
    table = pa.table({"In": pa.chunked_array(parts)})
    assert read(table) == texts[3:]
    assert read(pl.DataFrame(table)[2:]) == texts[5:]


def test_text_that_is_not_utf8_is_refused() -> None:
    broken = pa.array([b"\xff"]).view(pa.string())
    with pytest.raises(showtell.Error, match="not valid UTF-8"):
        COPY.apply(pa.table({"In": broken}))


def test_a_frame_without_rows_gets_its_columns(make: Make) -> None:
    result = COPY.apply(make({"In": []}))
    assert listed(result.table, "Out") == listed(result.doubts, "Out doubt") == []
    assert "0 with a value" in repr(result)


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["box of 12", "bag of 300", "tin of 45"], [12, 300, 45]),
        (["2.5 kg", "13.25 kg", "7 kg"], [2.5, 13.25, 7.0]),
        (["$2.50", "$13.25", "$7.10"], [Decimal(own) for own in ("2.50", "13.25", "7.10")]),
        (
            ["13 March 2024", "21 May 1999", "2 June 2001"],
            [date(2024, 3, 13), date(1999, 5, 21), date(2001, 6, 2)],
        ),
    ],
)
def test_values_have_the_type_of_the_examples(
    make: Make, texts: list[str], values: list[Any]
) -> None:
    frame = make({"In": [*texts, None], "Out": [*values[:2], None, None]})
    typed = showtell.fill(frame, "Out")
    assert listed(typed.table, "Out") == [*values, None]
    assert type(listed(typed.table, "Out")[2]) is type(listed(frame, "Out")[0])

    bare = make({"In": [*texts, None]})
    apart = showtell.fill(bare, "Out", examples=zip(texts[:2], values, strict=False))
    reopened = showtell.Program.from_json(apart.program.to_json())
    for table in (apart.table, reopened.apply(bare).table):
        assert listed(table, "Out") == [*values, None]
        assert type(listed(table, "Out")[2]) is type(values[2])


def test_a_fraction_is_not_cut_to_fit_a_column_of_integers() -> None:
    program = showtell.Program.parse("[In]", "Out", ["In"])
    columns: dict[str, Any] = {"In": ["1", "2.5"], "Out": [1, None]}
    nullable = pd.DataFrame(columns).astype({"Out": "Int64"})
    for frame in (nullable, pl.DataFrame(columns), pa.table(columns)):
        assert listed(program.apply(frame).table, "Out") == [1, 2.5]


def test_a_value_of_another_type_leaves_the_column_as_text(make: Make) -> None:
    frame = make({"In": ["1", "many"], "Out": [1, None]})
    with pytest.warns(UserWarning, match="'Out' is left as text: 'many'"):
        assert listed(COPY.apply(frame).table, "Out") == ["1", "many"]


def test_times_are_written_on_the_clock_of_their_column() -> None:
    typed = pd.Series([NOON, None]).dt.tz_localize("Europe/Paris")
    frame = pd.DataFrame({"In": ["", "2024-07-01 08:00:00"], "Out": typed})
    for own in (frame, pl.from_pandas(frame), pa.table(frame)):
        filled = listed(COPY.apply(own).table, "Out")
        assert filled[1].isoformat() == "2024-07-01T08:00:00+02:00"


@pytest.mark.parametrize("dtype", ["object", "string", "category", "string[python]"])
def test_a_pandas_column_of_text_keeps_its_type(dtype: Any) -> None:
    short = pd.Series([SHORT[0], None, None, None], dtype=dtype)
    table = showtell.fill(pd.DataFrame({"Name": NAMES, "Short": short}), "Short").table
    assert listed(table, "Short") == SHORT
    assert table["Short"].dtype.name == short.dtype.name


def test_a_column_of_nan_takes_text() -> None:
    frame = pd.DataFrame({"Name": NAMES, "Short": np.nan})
    result = showtell.fill(frame, "Short", examples={NAMES[0]: SHORT[0]})
    assert listed(result.table, "Short") == SHORT


@pytest.mark.parametrize(
    "index",
    [
        pd.Index([5, 5, 2, 2]),
        pd.MultiIndex.from_tuples([("b", 1), ("a", 1), ("a", 1), ("a", 0)]),
        pd.date_range("2024-01-01", periods=4),
    ],
)
def test_any_index_is_kept(index: Any) -> None:
    frame = pd.DataFrame({"Name": [*NAMES[:3], None]}, index=index)
    result = showtell.fill(frame, "Short", examples={NAMES[0]: SHORT[0]})
    assert listed(result.table, "Short") == [*SHORT[:3], None]
    assert result.table.index.equals(index)
    assert result.doubts.index.equals(index[3:])
    assert "Hopper, G." in repr(result)


@pytest.mark.parametrize("labels", [[0, 1], [("who", "full"), ("who", "short")]])
def test_labels_need_not_be_text(labels: list[Any]) -> None:
    frame = pd.DataFrame({labels[0]: NAMES, labels[1]: [SHORT[0], None, None, None]})
    result = showtell.fill(frame, labels[1], inputs=labels[0])
    assert listed(result.table, labels[1]) == SHORT
    assert list(result.table.columns) == labels
    assert listed(result.program.apply(frame).table, labels[1]) == SHORT
    assert "Hopper, G." in repr(result)


def test_a_name_that_two_columns_have_is_refused_if_it_is_read() -> None:
    frame = pd.DataFrame([["a", "b", "c"]], columns=["In", "Twin", "Twin"])
    assert read(frame) == ["a"]
    with pytest.raises(showtell.Error, match="more than one column is called 'In'"):
        COPY.apply(frame.set_axis(["In", "In", "Other"], axis=1))


def test_doubts_are_of_the_table_as_it_was_filled() -> None:
    frame = pd.DataFrame({"In": ["a", None]})
    result = COPY.apply(frame)
    frame.loc[1, "In"] = "b"
    result.table.loc[1, "In"] = "c"
    assert list(result.doubts.index) == [1]
    assert listed(result.doubts, "In") == [None]


@pytest.mark.parametrize(
    ("values", "to", "warns"),
    [
        ([12.8 - 5.0], "pandas", True),
        ([pd.Timestamp(NOON, tz="Asia/Tokyo")], "pandas", True),
        ([12], "python", True),
        ([12], "pandas", False),
        ([12.0, 7.8], "pandas", False),
        ([NOON], "pandas", False),
        (["12.5", None], "sql", False),
        ([12.5], "formula", False),
    ],
)
def test_export_warns_of_inputs_that_its_code_may_read_otherwise(
    values: list[Any], to: Any, warns: bool
) -> None:
    frame = pd.DataFrame({"In": values})
    if warns:
        with pytest.warns(UserWarning, match="'In' are not text"):
            note = COPY.export(to, frame).note
    else:
        note = COPY.export(to, frame).note
    assert ("are not text" in note) == warns

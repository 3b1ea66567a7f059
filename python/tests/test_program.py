import pickle
from datetime import date
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pytest
from common import NAMES, SHORT, SHORTEN, Make, listed

import showtell
from showtell import Program

PROGRAM = Program.parse(SHORTEN, "Short", ["Name"])
LOUD = Program.parse("[Short].upper()", "Loud", ["Short"])


def test_applying_finds_columns_by_name_and_keeps_typed_cells(make: Make) -> None:
    frame = make({"short": [None, "mine"], " NAME": NAMES[:2]})
    assert listed(PROGRAM.apply(frame).table, "short") == [SHORT[0], "mine"]
    with pytest.raises(showtell.Error, match="there is no column 'Name'"):
        PROGRAM.apply(make({"Other": NAMES}))


def test_a_column_of_a_job_may_read_the_one_before(make: Make) -> None:
    job = PROGRAM.then(LOUD)
    assert (job.inputs, job.columns) == (["Name"], ["Short", "Loud"])
    result = job.apply(make({"Name": [NAMES[0], None]}))
    assert listed(result.table, "Loud") == ["BYRON, A.", None]
    assert listed(result.doubts, "Loud doubt") == ["the input is empty"]


def test_a_program_is_saved_and_pickled_without_its_table(tmp_path: Path) -> None:
    frame = pl.DataFrame({"Name": NAMES})
    program = showtell.fill(frame, "Short", examples={NAMES[0]: SHORT[0]}).program
    program.save(tmp_path / "job.json")
    assert [path.name for path in tmp_path.iterdir()] == ["job.json"]
    assert Program.load(tmp_path / "job.json") == program != PROGRAM
    assert pickle.loads(pickle.dumps(program)) == program
    assert b"Turing" not in pickle.dumps(program)


def test_a_file_as_windows_saves_it_opens(tmp_path: Path) -> None:
    path = tmp_path / "job.json"
    path.write_text(PROGRAM.to_json(), encoding="utf-8-sig", newline="\r\n")
    assert Program.load(path) == PROGRAM


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Name,Short\n", "not a saved Showtell program"),
        (PROGRAM.to_json().encode()[:200], "damaged"),
        (PROGRAM.to_json().encode("utf-16"), "UTF-8"),
    ],
    ids=["foreign", "cut", "utf-16"],
)
def test_a_bad_file_is_named(tmp_path: Path, content: bytes, message: str) -> None:
    (tmp_path / "job.json").write_bytes(content)
    with pytest.raises(showtell.Error, match=f"job.json: .*{message}"):
        Program.load(tmp_path / "job.json")


def run(code: str, function: str, argument: object) -> Any:
    module: dict[str, Any] = {}
    exec(code, module)  # noqa: S102
    return module[function](argument)


def test_exported_code_gives_the_same_values() -> None:
    frame = pd.DataFrame({"Id": range(5), "Name": [*NAMES, None]})
    program, short = PROGRAM.apply(frame).program, [*SHORT, None]
    assert run(program.export("python"), "transform", {"Name": NAMES[1]}) == SHORT[1]
    query = duckdb.from_df(frame).select(f"{program.export('sql')}\nAS Short")
    assert [row[0] for row in query.fetchall()] == short
    assert "B2" in program.export("formula")
    with pytest.raises(showtell.Error, match="unknown variant `cobol`"):
        program.export("cobol")  # type: ignore[arg-type]


def test_a_program_exports_for_the_table_that_it_has_filled() -> None:
    frame = pl.DataFrame({"Name": NAMES})
    program = PROGRAM.apply(frame).program
    short = program.export("python")
    assert short.note
    assert short == PROGRAM.export("python", frame)
    assert len(short) < len(program.export("python", exact=True))
    assert len(short) < len(PROGRAM.export("python"))
    assert ";" in program.export("formula", separator=";")


@pytest.mark.parametrize(
    ("cells", "examples"),
    [
        (NAMES, dict(zip(NAMES[:2], SHORT, strict=False))),
        ([501, 2134, 90210], {501: "00501", 2134: "02134"}),
        ([date(2024, 3, 13), date(1999, 5, 2)], {date(2001, 6, 21): "21/06/2001"}),
    ],
)
def test_code_for_a_frame_runs_on_its_typed_columns(
    cells: list[Any], examples: dict[Any, str]
) -> None:
    columns = {"In": [*cells, None]}
    frames: dict[Any, Any] = {"pandas": pd.DataFrame(columns), "polars": pl.DataFrame(columns)}
    for target, frame in frames.items():
        result = showtell.fill(frame, "Out", examples=examples)
        expected = listed(result.table, "Out")
        assert all(expected[:-1])
        assert listed(run(result.program.export(target), "fill", frame), "Out") == expected

"""Runs exported Python: by itself, on frames, and in Spark."""

import ast
import importlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cases import Case, Outputs, failed, require, typed
from helpers import check_module


def run_modules(
    cases: list[Case], run: Callable[[Case, Any], Outputs]
) -> list[Outputs]:
    results = []
    for case in cases:
        try:
            module: dict[str, Any] = {"__name__": "program"}
            tree = ast.parse(case["code"].encode())
            check_module(tree)
            exec(compile(tree, "program.py", "exec"), module)  # noqa: S102
            results.append(run(case, module))
        except Exception as error:  # noqa: BLE001
            results.append(failed(case, error))
    return results


def run_python(cases: list[Case], _folder: Path) -> list[Outputs]:
    def run(case: Case, module: Any) -> Outputs:
        missing = float("nan") if case["typed"] else None
        outputs = []
        for row in case["rows"]:
            cells = [missing if cell is None else cell for cell in row]
            output = module["transform"](dict(zip(case["headers"], cells, strict=True)))
            outputs.append(
                output[case["names"][-1]] if len(case["names"]) > 1 else output
            )
        return outputs

    return run_modules(cases, run)


def columns(case: Case) -> dict[str, list[Any]]:
    """A column of a typed case has a type if all its cells are numbers, or all are dates."""
    found: dict[str, list[Any]] = {}
    for at, header in enumerate(case["headers"]):
        texts = [row[at] for row in case["rows"]]
        values: list[Any] = [typed(text) for text in texts]
        kinds = {type(value).__name__ for value in values if value is not None}
        if kinds == {"int", "float"}:
            values = [None if value is None else float(value) for value in values]
        has_type = kinds <= {"int", "float"} or kinds in ({"date"}, {"datetime"})
        found[header] = values if case["typed"] and has_type else texts
    return found


def run_pandas(cases: list[Case], _folder: Path) -> list[Outputs]:
    pandas = require("pandas")

    def run(case: Case, module: Any) -> Outputs:
        frame = pandas.DataFrame(columns(case))
        filled = module["fill"](frame)[case["names"][-1]]
        assert list(frame.columns) == case["headers"], "the caller's frame was changed"
        return [None if pandas.isna(value) else value for value in filled]

    return run_modules(cases, run)


def run_polars(cases: list[Case], _folder: Path) -> list[Outputs]:
    polars = require("polars")

    def run(case: Case, module: Any) -> Outputs:
        frame = polars.DataFrame(columns(case)).cast({polars.Null: polars.String})
        return list(module["fill"](frame).get_column(case["names"][-1]))

    return run_modules(cases, run)


def run_spark(cases: list[Case], folder: Path) -> list[Outputs]:
    """Follows the recipe in docs/export.md."""
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    builder = require("pyspark.sql").SparkSession.builder.master("local[1]")
    spark = builder.config("spark.ui.enabled", "false").getOrCreate()
    functions = require("pyspark.sql.functions")
    results = []
    for number, case in enumerate(cases):
        path = folder / f"program{number}.py"
        path.write_text(case["code"], encoding="utf-8")
        spark.sparkContext.addPyFile(str(path))
        transform = importlib.import_module(path.stem).transform
        types = require("pyspark.sql.types")
        fields = [
            types.StructField(header, types.StringType()) for header in case["headers"]
        ]
        table = spark.createDataFrame(case["rows"], types.StructType(fields))
        fill = functions.udf(transform, "string", useArrow=False)
        results.append(
            [row[0] for row in table.select(fill(functions.struct("*"))).collect()]
        )
    spark.stop()
    return results

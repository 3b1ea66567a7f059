"""Runs exported programs in a real engine: run.py python|sql|calc|spark.

Standard input is a JSON list of cases, each with `code`, `headers` and `rows`.
Standard output is a JSON list that holds each case's outputs.
"""

import csv
import importlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict
from xml.sax.saxutils import escape, quoteattr


class Case(TypedDict):
    code: str
    headers: list[str]
    rows: list[list[str | None]]


Outputs = list[str | None]

# A formula stands in the column after these.
INPUT_COLUMNS = 8


def require(package: str) -> Any:
    try:
        return importlib.import_module(package)
    except ImportError:
        sys.exit(
            f"{sys.executable} cannot import {package}: install it, or set SHOWTELL_PYTHON"
        )


def run_python(cases: list[Case], folder: Path) -> list[Outputs]:
    sys.path.append(str(folder))
    results = []
    for number, case in enumerate(cases):
        (folder / f"program{number}.py").write_text(case["code"], encoding="utf-8")
        importlib.invalidate_caches()
        transform = importlib.import_module(f"program{number}").transform
        rows = (dict(zip(case["headers"], row, strict=True)) for row in case["rows"])
        results.append([transform(row) for row in rows])
    return results


def run_sql(cases: list[Case], _folder: Path) -> list[Outputs]:
    database = require("duckdb").connect(config={"threads": 1})
    results = []
    for case in cases:
        names = ['"' + header.replace('"', '""') + '"' for header in case["headers"]]
        columns = ", ".join(f"{name} VARCHAR" for name in names)
        database.execute(f"CREATE OR REPLACE TABLE cells ({columns})")
        marks = ", ".join(["(" + ", ".join("?" * len(names)) + ")"] * len(case["rows"]))
        cells = [cell for row in case["rows"] for cell in row]
        database.execute(f"INSERT INTO cells VALUES {marks}", cells)
        found = database.execute(
            f"SELECT {case['code']} FROM cells ORDER BY rowid"
        ).fetchall()
        results.append([value for (value,) in found])
    return results


def text_cell(text: str | None) -> str:
    if not text:
        return "<table:table-cell/>"
    # As an attribute, the text keeps its spaces and line breaks.
    value = f"office:value-type='string' office:string-value={quoteattr(text)}"
    return (
        f"<table:table-cell {value}><text:p>{escape(text)}</text:p></table:table-cell>"
    )


def run_calc(cases: list[Case], folder: Path) -> list[Outputs]:
    """Each case's formula is for row 2, and is moved down as a user's fill handle would."""
    lines: list[str] = []
    for case in cases:
        for row in case["rows"]:
            formula = quoteattr("of:" + at_row(case["code"], len(lines) + 1))
            cells = [*row, *[None] * (INPUT_COLUMNS - len(row))]
            line = (
                "".join(map(text_cell, cells))
                + f"<table:table-cell table:formula={formula}/>"
            )
            lines.append(f"<table:table-row>{line}{text_cell('end')}</table:table-row>")
    namespaces = {
        "office": "office:1.0",
        "table": "table:1.0",
        "text": "text:1.0",
        "of": "of:1.2",
    }
    declared = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
        for prefix, name in namespaces.items()
    )
    (folder / "sheet.fods").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {declared} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body>'
        f'<office:spreadsheet><table:table table:name="cases">{"".join(lines)}</table:table>'
        "</office:spreadsheet></office:body></office:document>",
        encoding="utf-8",
    )
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    utf8_csv = "csv:Text - txt - csv (StarCalc):44,34,76"
    command = ["soffice", profile, "--headless", "--convert-to", utf8_csv, "sheet.fods"]
    try:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    except FileNotFoundError:
        sys.exit("soffice is not on PATH: install LibreOffice Calc")
    with (folder / "sheet.csv").open(encoding="utf-8", newline="") as file:
        values = iter([line[INPUT_COLUMNS] for line in csv.reader(file)])
    return [[next(values) for _ in case["rows"]] for case in cases]


def at_row(formula: str, row: int) -> str:
    """In the file's own notation, which brackets references and prefixes Excel's functions."""
    pieces = formula.split('"')
    for at in range(0, len(pieces), 2):
        code = re.sub(r"\b([A-Z]+)2\b", rf"[.\g<1>{row}]", pieces[at])
        code = code.replace("REGEX(", "ORG.LIBREOFFICE.REGEX(")
        pieces[at] = code.replace("IFS(", "COM.MICROSOFT.IFS(")
    return '"'.join(pieces)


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


ENGINES: dict[str, Callable[[list[Case], Path], list[Outputs]]] = {
    "python": run_python,
    "sql": run_sql,
    "calc": run_calc,
    "spark": run_spark,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        outputs = ENGINES[sys.argv[1]](json.load(sys.stdin.buffer), Path(scratch))
    json.dump(outputs, sys.stdout)

"""Runs exported programs in a real engine: run.py ENGINE.

Standard input is a JSON list of cases, as `cases.Case` describes them.
Standard output is a JSON list that holds each case's outputs.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from cases import Case, Outputs
from databases import run_duckdb, run_postgres
from modules import run_pandas, run_polars, run_python, run_spark
from sheets import run_calc, run_ironcalc

ENGINES: dict[str, Callable[[list[Case], Path], list[Outputs]]] = {
    "python": run_python,
    "pandas": run_pandas,
    "polars": run_polars,
    "spark": run_spark,
    "duckdb": run_duckdb,
    "postgres": run_postgres,
    "calc": run_calc,
    "ironcalc": run_ironcalc,
}


def run(engine: str, cases: list[Case]) -> list[Outputs]:
    with tempfile.TemporaryDirectory() as scratch:
        return ENGINES[engine](cases, Path(scratch))


if __name__ == "__main__":
    json.dump(run(sys.argv[1], json.load(sys.stdin.buffer)), sys.stdout)

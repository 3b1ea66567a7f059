"""Measures how long exports are, and checks each in its engine.

Each task of a folder in the layout of the PROSE benchmarks is solved by adding the first
wrong row to the examples, up to five. Its program is then exported with all the task's rows
as the table. An export that is refused, or not the program's value on some row, counts as endlessly long.

Formulas for Excel and Sheets need LibreOffice 25.8 or later, which SHOWTELL_SOFFICE may name.
"""

import argparse
import contextlib
import csv
import io
import json
import math
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from cases import Case
from run import run

MAX_EXAMPLES = 5
ENGINES = {
    "python": "python",
    "pandas": "pandas",
    "polars": "polars",
    "sql": "duckdb",
    "postgres": "postgres",
    "formula": "calc",
    "sheets": "calc",
    "calc": "calc",
}
COUNTED_IN_LINES = ("python", "pandas", "polars")


class Solved(NamedTuple):
    name: str
    inputs: list[list[str | None]]
    saved: Any

    @property
    def headers(self) -> list[str]:
        return [f"input{at + 1}" for at in range(len(self.inputs[0]))]


def solve(showtell: str, tasks: Path) -> Iterator[Solved]:
    command, pipe = [showtell, "fill", "--jsonl"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as engine:
        assert engine.stdin and engine.stdout
        for spec in sorted(tasks.glob("*/spec.json")):
            rows: list[Any] = [
                {
                    "in": [cell or "" for cell in row["Input"]],
                    "out": row["Output"] or "",
                }
                for row in json.loads(spec.read_text("utf-8"))["Examples"]
            ]
            examples, rest = rows[:1], rows[1:]
            while rest and len(examples) <= MAX_EXAMPLES:
                request = {"examples": examples, "rows": [row["in"] for row in rest]}
                print(json.dumps(request), file=engine.stdin, flush=True)
                reply = json.loads(engine.stdout.readline())
                found = reply.get("outputs") or [None] * len(rest)
                wrong = [
                    at for at, row in enumerate(rest) if row["out"] != (found[at] or "")
                ]
                if not wrong:
                    inputs = [row["in"] for row in rows]
                    yield Solved(spec.parent.name, inputs, reply["saved"])
                    break
                examples.append(rest.pop(wrong[0]))


@contextlib.contextmanager
def files(task: Solved) -> Iterator[tuple[str, str]]:
    """The paths of its program and its table."""
    with tempfile.TemporaryDirectory() as scratch:
        program, table = Path(scratch, "job.json"), Path(scratch, "table.csv")
        column = {**task.saved, "name": "output"}
        job = {"format": "showtell-program", "version": 2, "columns": [column]}
        program.write_text(json.dumps(job), encoding="utf-8")
        with table.open("w", encoding="utf-8", newline="") as file:
            table_rows: list[Any] = [task.headers, *task.inputs]
            # `apply` would leave a row alone that is wholly empty.
            rows = [[*row, "last"] for row in table_rows]
            csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
        yield str(program), str(table)


def applied(showtell: str, task: Solved) -> list[str]:
    """What the program gives, which is not the task's output where an example was a typo."""
    with files(task) as (program, table):
        command = [showtell, "apply", program, table, "--no-guard"]
        printed = subprocess.run(
            command, capture_output=True, check=True
        ).stdout.decode()
    return [row["output"] for row in csv.DictReader(io.StringIO(printed, newline=""))]


def export(showtell: str, task: Solved, target: str, flags: list[str]) -> str | None:
    with files(task) as (program, table):
        command = [showtell, "export", program, "--to", target, "--table", table]
        done = subprocess.run(command + flags, capture_output=True, check=False)
    return done.stdout.decode().rstrip() if done.returncode == 0 else None


def measure(arguments: argparse.Namespace, tasks: list[Solved], target: str) -> str:
    flags = ["--exact"] if arguments.exact else []
    codes = [(task, export(arguments.showtell, task, target, flags)) for task in tasks]
    exported = [(task, code) for task, code in codes if code is not None]
    cases = [
        Case(
            code=code,
            headers=task.headers,
            rows=task.inputs,
            names=["output"],
            typed=arguments.typed,
        )
        for task, code in exported
    ]
    lengths: list[float] = [math.inf] * (len(tasks) - len(exported))
    unit = "lines" if target in COUNTED_IN_LINES else "characters"
    wrong = 0
    for (task, code), outputs in zip(
        exported, run(ENGINES[target], cases), strict=True
    ):
        misses = [
            pair
            for pair in zip(outputs, applied(arguments.showtell, task), strict=True)
            if (pair[0] or "") != pair[1]
        ]
        wrong += bool(misses)
        lengths.append(
            math.inf
            if misses
            else code.count("\n") + 1
            if unit == "lines"
            else len(code)
        )
        if arguments.show or misses and arguments.failures:
            print(task.name, misses[:2] or "", code[:600], sep="\n")
    return (
        f"{target}: median {statistics.median(lengths):g} {unit}, comments included; "
        f"{len(tasks) - len(exported)} refused, {wrong} wrong in {ENGINES[target]}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("showtell", help="the command")
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--to", nargs="+", choices=list(ENGINES), default=list(ENGINES))
    parser.add_argument("--exact", action="store_true", help="measure the general form")
    parser.add_argument(
        "--typed", action="store_true", help="give engines real numbers and dates"
    )
    parser.add_argument(
        "--solved", type=Path, help="a file that keeps the solved tasks between runs"
    )
    parser.add_argument(
        "--failures", action="store_true", help="print the wrong exports"
    )
    parser.add_argument("--show", action="store_true", help="print every export")
    arguments = parser.parse_args()
    if arguments.solved and arguments.solved.exists():
        tasks = [
            Solved(*task) for task in json.loads(arguments.solved.read_text("utf-8"))
        ]
    else:
        tasks = list(solve(arguments.showtell, arguments.tasks))
    if arguments.solved:
        arguments.solved.write_text(json.dumps(tasks), encoding="utf-8")
    print(f"{len(tasks)} tasks solved")
    for target in arguments.to:
        print(measure(arguments, tasks, target), flush=True)


if __name__ == "__main__":
    main()

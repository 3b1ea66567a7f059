"""Runs exported SQL in DuckDB, and in a PostgreSQL server of its own."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from cases import Case, Outputs, failed, require


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(cell: str | None) -> str:
    return "NULL" if cell is None else "'" + cell.replace("'", "''") + "'"


def create_table(case: Case) -> str:
    columns = "".join(f", {identifier(header)} text" for header in case["headers"])
    rows = (
        "(" + ", ".join([str(place), *map(literal, row)]) + ")"
        for place, row in enumerate(case["rows"])
    )
    return (
        f"DROP TABLE IF EXISTS my_table; CREATE TABLE my_table (place_ integer{columns});"
        f"INSERT INTO my_table VALUES {', '.join(rows)};"
    )


def query(case: Case) -> str:
    """Its columns are a row's place and its output."""
    if len(case["names"]) == 1:
        return f"SELECT place_, {case['code']} AS output FROM my_table"
    output = identifier(case["names"][-1])
    return f"SELECT row_number() OVER () AS place_, {output} AS output FROM ({case['code']}) AS job"


def run_duckdb(cases: list[Case], _folder: Path) -> list[Outputs]:
    duckdb = require("duckdb")
    database = duckdb.connect(config={"threads": 1})
    results = []
    for case in cases:
        database.execute(create_table(case))
        try:
            found = database.execute(f"{query(case)} ORDER BY place_").fetchall()
            results.append([output for _, output in found])
        except duckdb.Error as error:
            results.append(failed(case, error))
    return results


def postgres_programs() -> Path:
    """Debian keeps the server's programs off the path."""
    on_path = shutil.which("initdb")
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not on_path and not debians:
        sys.exit("initdb is not on PATH: install PostgreSQL 15 or later")
    return Path(on_path or debians[-1]).resolve().parent


@contextlib.contextmanager
def postgres_server(folder: Path) -> Iterator[list[str]]:
    """Gives the command of a client. The server listens only on a socket in `folder`."""
    programs = postgres_programs()
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program: str, *arguments: str) -> None:
        command = [str(programs / program), "-D", "data", *arguments]
        subprocess.run(
            command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL
        )

    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    run("initdb", "--no-sync", "--auth=trust", "--username=test", f"--locale={locale}")
    settings = f"-c listen_addresses= -c fsync=off -c jit=off -p 5432 -k '{folder}'"
    run("pg_ctl", "start", "--wait", "--log=log", f"--options={settings}")
    try:
        place = ["-h", str(folder), "-p", "5432", "-U", "test", "-d", "postgres"]
        yield [
            str(programs / "psql"),
            "--no-psqlrc",
            "-qAt",
            "-v",
            "ON_ERROR_STOP=1",
            *place,
        ]
    finally:
        run("pg_ctl", "stop", "--wait", "--mode=immediate")


OUTPUTS_OF = """
SET client_min_messages = error;
CREATE FUNCTION outputs_of(query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE found jsonb;
BEGIN
    EXECUTE 'SELECT jsonb_agg(output ORDER BY place_) FROM (' || query || ') AS own' INTO found;
    RETURN found;
EXCEPTION WHEN OTHERS THEN
    RETURN to_jsonb(SQLERRM);
END $$;
"""


def run_postgres(cases: list[Case], folder: Path) -> list[Outputs]:
    script = OUTPUTS_OF + "".join(
        f"{create_table(case)} SELECT outputs_of({literal(query(case))});\n"
        for case in cases
    )
    # No setting of the user's may point the client at another server.
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PG")
    }
    environment["PGCLIENTENCODING"] = "UTF8"
    with postgres_server(folder) as client:
        printed = subprocess.check_output(
            client, input=script.encode(), env=environment
        )
    results = zip(cases, map(json.loads, printed.splitlines()), strict=True)
    return [
        own if isinstance(own, list) else failed(case, own) for case, own in results
    ]

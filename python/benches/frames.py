"""Times programs on a frame against the same rules with pandas' `.str` methods.

    python python/benches/frames.py [ROWS]

Each program is learned from three examples, and must give what its rule gives in every
row. Nearly all cells differ. A time is the least of a few runs, which take turns.
"""

import random
import string
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import polars as pl

import showtell

RUNS = 3
RANDOM = random.Random(0)


def word() -> str:
    return "".join(RANDOM.choices(string.ascii_lowercase, k=RANDOM.randint(3, 9)))


def digits(count: int) -> str:
    return str(RANDOM.randrange(10 ** (count - 1), 10**count))


def name() -> str:
    return f"{word()} {word()}".title()


def phone() -> str:
    return f"({digits(3)}) {digits(3)}-{digits(4)}"


@dataclass
class Rule:
    title: str
    cell: Callable[[], str]
    in_pandas: Callable[[Any], Any]


RULES = [
    Rule("Byron, A.", name, lambda s: s.str.split(" ").str[-1] + ", " + s.str[0] + "."),
    Rule(
        "an address's domain",
        lambda: f"{word()}.{word()}@{word()}.org",
        lambda s: s.str.split("@").str[1],
    ),
    Rule(
        "a number in a note",
        lambda: f"{word()} order {digits(RANDOM.randint(3, 7))} for {word()}",
        lambda s: s.str.extract(r"(\d+)", expand=False),
    ),
    Rule("a phone's digits", phone, lambda s: s.str.replace(r"\D", "", regex=True)),
    Rule("a user's name", name, lambda s: s.str.lower().str.replace(" ", "_")),
    Rule("a phone's last four", phone, lambda s: s.str[-4:]),
    Rule("capitals", name, lambda s: s.str.upper()),
]


def least_seconds(*runs: Callable[[], object]) -> list[float]:
    def seconds(run: Callable[[], object]) -> float:
        start = time.perf_counter()
        run()
        return time.perf_counter() - start

    rounds = [[seconds(run) for run in runs] for _ in range(RUNS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def measure(rule: Rule, rows: int) -> str:
    frame = pd.DataFrame({"In": [rule.cell() for _ in range(rows)]})
    objects, polars = frame.astype(object), pl.from_pandas(frame)
    expected = rule.in_pandas(frame["In"]).tolist()
    examples = dict(zip(frame["In"][:3], expected, strict=False))
    program = showtell.fill(frame[:100], "Out", examples=examples).program
    if program.apply(frame).table["Out"].tolist() != expected:
        sys.exit(f"{program} is not the rule for {rule.title}")

    theirs, ours, theirs_on_objects, ours_on_objects, on_polars, doubted = least_seconds(
        lambda: frame.assign(Out=rule.in_pandas(frame["In"])),
        lambda: program.apply(frame).table,
        lambda: objects.assign(Out=rule.in_pandas(objects["In"])),
        lambda: program.apply(objects).table,
        lambda: program.apply(polars).table,
        lambda: program.apply(frame).doubts,
    )
    cells = [
        rule.title,
        f"{theirs:.3f}",
        f"{ours:.3f}",
        f"{ours / theirs:.2f}",
        f"{ours_on_objects / theirs_on_objects:.2f}",
        f"{on_polars:.3f}",
        f"{doubted:.3f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print(f"{rows:,} rows, pandas {pd.__version__}. Seconds, and Showtell's over pandas'.\n")
    print("| rule | `.str` | Showtell | ratio | ratio on `object` | on Polars | with doubts |")
    print("|---|---|---|---|---|---|---|")
    for rule in RULES:
        print(measure(rule, rows), flush=True)


if __name__ == "__main__":
    main()

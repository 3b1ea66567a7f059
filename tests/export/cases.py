"""What the runners of all engines take and give."""

import datetime
import importlib
import re
import sys
from typing import Any, TypedDict


class Case(TypedDict):
    code: str
    headers: list[str]
    rows: list[list[str | None]]
    # The new columns, of which the last is the output.
    names: list[str]
    # Whether cells that are numbers, dates or times get that type in the engine.
    typed: bool


Outputs = list[str | None]
Typed = str | int | float | datetime.date | datetime.time | None


def require(package: str) -> Any:
    try:
        return importlib.import_module(package)
    except ImportError:
        sys.exit(
            f"{sys.executable} cannot import {package}: install it, or set SHOWTELL_PYTHON"
        )


def failed(case: Case, error: object) -> Outputs:
    """An error is an output that no row expects."""
    return [f"error: {error!r}"] * len(case["rows"])


def typed(text: str | None) -> Typed:
    """The value of a workbook or a frame that Showtell reads as this text."""
    if not text:
        return None
    try:
        if re.fullmatch(r"0|-?[1-9][0-9]{0,10}", text):
            return int(text)
        if re.fullmatch(r"-?(0|[1-9][0-9]{0,7})\.[0-9]{0,3}[1-9]", text):
            return float(text)
        if re.fullmatch(r"(19[1-9]|2[01].).-..-..", text):
            return datetime.date.fromisoformat(text)
        if re.fullmatch(r"(19[1-9]|2[01].).-..-.. ..:..:..", text):
            return datetime.datetime.fromisoformat(text)
        if re.fullmatch(r"..:..:..", text):
            return datetime.time.fromisoformat(text)
    except ValueError:
        pass
    return text

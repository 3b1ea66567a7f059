"""One column's program, and what it does to a frame."""

import warnings
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from ._frames import Frame
from ._native import Cells, Column, Rows
from ._values import TEXT, common_type, parser


@dataclass(frozen=True)
class Step:
    column: Column
    # What its examples were, and so what its values become.
    type_name: str = TEXT

    @property
    def doubt_header(self) -> str:
        return doubt_header(self.column.name)

    def write(self, frame: Frame, label: Hashable, cells: Cells, blank: str | None = None) -> Frame:
        """`cells` has the typed cells too, as text. Their own values are kept."""
        kept = typed_values(frame, label, blank)
        own_type = common_type(kept.values())
        type_name = own_type or self.type_name
        if type_name == TEXT and all(isinstance(own, str) for own in kept.values()):
            return frame.with_text(label, cells)
        texts = cells.to_list()
        try:
            values = _parsed(texts, kept, type_name)
        except ValueError as misfit:
            warnings.warn(f"{self.column.name!r} is left as text: {misfit}", stacklevel=3)
            return frame.with_text(label, cells)
        return frame.with_values(label, values, keeps_type=own_type is not None)


def run(steps: Iterable[Step], frame: Frame) -> Iterator[tuple[Step, Rows, Cells]]:
    """What each step reads and writes. It gets the very text that those before it wrote."""
    written: dict[str, Cells] = {}
    for step in steps:
        name, inputs = step.column.name, step.column.inputs
        cells = [written.get(own) or frame.cells(frame.column(own)) for own in inputs]
        rows = Rows(inputs, cells, frame.cells_or_empty(name))
        written[name] = step.column.values(rows)
        yield step, rows, written[name]


def doubt_header(name: str) -> str:
    return f"{name} doubt"


def typed_values(frame: Frame, label: Hashable, blank: str | None) -> dict[int, object]:
    """What is in the column to fill already, by row, but for the marks of a blank."""
    found = frame.find(label)
    if found is None:
        return {}
    cells = frame.cells(found)
    rows = cells.filled()
    if blank is not None:
        texts = cells.to_list()
        rows = [row for row in rows if texts[row] != blank]
    return dict(zip(rows, frame.values(found, rows), strict=True))


def _parsed(texts: list[str | None], kept: dict[int, object], type_name: str) -> list[object]:
    parse = parser(type_name)
    # Programs read and write the time on the column's own clock.
    zone = getattr(next(iter(kept.values()), None), "tzinfo", None)

    @cache
    def value(text: str) -> object:
        try:
            own = parse(text)
        except (ValueError, OverflowError):
            raise ValueError(f"{text!r} is not of the type {type_name}") from None
        return _in_zone(own, zone) if isinstance(own, datetime) and zone else own

    return [
        None if text is None else kept[row] if row in kept else value(text)
        for row, text in enumerate(texts)
    ]


def _in_zone(moment: datetime, zone: Any) -> datetime:
    # pandas 2 has pytz's zones, which `replace` would give another day's offset.
    localize = getattr(zone, "localize", None)
    placed: datetime = localize(moment) if localize else moment.replace(tzinfo=zone)
    return placed

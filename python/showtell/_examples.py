"""Which columns a program may read, and the examples that are given apart from the table."""

import warnings
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._frames import Frame, header, is_frame, wrap
from ._native import Cells, Error, Rows
from ._step import doubt_header
from ._values import has_time, show


@dataclass
class Given:
    # The table's columns to read, by position.
    inputs: dict[int, Cells]
    examples: list[tuple[list[str], str]] = field(default_factory=list)
    # The examples' outputs, as they were before they became text.
    outputs: list[object] = field(default_factory=list)


def given(frame: Frame, column: Hashable, inputs: object, examples: object) -> Given:
    target = frame.find(column)
    named = [frame.column(label) for label in _labels(frame, inputs)]
    if target in named:
        raise Error("a column cannot be filled from itself")
    others = [
        at
        for at, name in enumerate(frame.headers)
        if at != target and name != doubt_header(header(column))
    ]
    if not others:
        raise Error("the table has no other column to read")
    if is_frame(examples):
        found = _from_table(frame, wrap(examples), column, named, others)
    elif examples is not None:
        found = _from_pairs(frame, _pairs(examples), named, others)
    else:
        found = Given(_read(frame, named or others))
    _check_lengths(frame, column, found, may_drop=not named and examples is None)
    return found


def _labels(frame: Frame, inputs: Any) -> list[Hashable]:
    if inputs is None:
        return []
    is_label = isinstance(inputs, tuple) and header(inputs) in frame.headers
    if is_label or isinstance(inputs, str) or not isinstance(inputs, Iterable):
        return [inputs]
    return list(inputs)


def _read(frame: Frame, columns: list[int]) -> dict[int, Cells]:
    if len(set(columns)) < len(columns):
        raise Error("`inputs` names a column twice")
    return {at: frame.cells(at) for at in columns}


def _check_lengths(frame: Frame, column: Hashable, found: Given, may_drop: bool) -> None:
    typed = frame.cells_or_empty(column)
    for at, cells in list(found.inputs.items()):
        name = frame.headers[at]
        if too_long := Rows([name], [cells], typed).first_too_long():
            row, limit = frame.row_label(too_long[0]), too_long[1]
            cause = f"{name!r} has more than {limit:,} characters in row {row}"
            if not may_drop or len(found.inputs) == 1:
                raise Error(cause)
            warnings.warn(f"{cause}, so it is not read", stacklevel=4)
            del found.inputs[at]


def _from_table(
    frame: Frame, own: Frame, column: Hashable, named: list[int], others: list[int]
) -> Given:
    shared = [at for at in others if own.find(frame.headers[at]) is not None]
    inputs = named or shared
    if not inputs:
        raise Error("the examples have no column to read in common with the table")
    try:
        places = [own.column(frame.headers[at]) for at in inputs] + [own.column(column)]
    except Error as cause:
        raise Error(f"in the examples, {cause}") from None
    rows = list(range(len(own)))
    columns = [own.values(place, rows) for place in places]
    filled = [row for row in zip(*columns, strict=True) if any(map(show, row))]
    return _shown(frame, [(row[:-1], row[-1]) for row in filled], inputs)


Pair = tuple[tuple[object, ...], object]


def _pairs(examples: Any) -> list[Pair]:
    if isinstance(examples, str) or not isinstance(examples, Iterable):
        raise TypeError("`examples` is a mapping, a list of pairs or a frame")
    pairs = []
    for pair in examples.items() if isinstance(examples, Mapping) else examples:
        if not isinstance(pair, (tuple, list)) or len(pair) != 2:
            raise TypeError(f"an example is a pair of input and output, unlike {pair!r}")
        cells, output = pair
        is_several = isinstance(cells, (tuple, list))
        pairs.append((tuple(cells) if is_several else (cells,), output))
    return pairs


def _from_pairs(frame: Frame, pairs: list[Pair], named: list[int], others: list[int]) -> Given:
    if named or not pairs:
        return _shown(frame, pairs, named or others)
    first = pairs[0][0]
    if len(first) == len(others):
        return _shown(frame, pairs, others)
    columns = _read(frame, others)
    return _shown(frame, pairs, [_column_with(frame, columns, cell) for cell in first])


def _column_with(frame: Frame, columns: dict[int, Cells], value: object) -> int:
    found = [at for at, cells in columns.items() if show(value, frame.shows_times(at)) in cells]
    if len(found) != 1:
        raise Error("say with `inputs=` which columns the examples read")
    return found[0]


def _shown(frame: Frame, pairs: list[Pair], inputs: list[int]) -> Given:
    """An example's input is shown as its column would show it."""
    found = Given(_read(frame, inputs), outputs=[output for _, output in pairs])
    with_times = [frame.shows_times(at) for at in inputs]
    outputs_have_times = any(map(has_time, found.outputs))
    for cells, output in pairs:
        if len(cells) != len(inputs):
            names = [frame.headers[at] for at in inputs]
            raise Error(f"the example {cells!r} needs a cell for each of {names}")
        texts = list(map(show, cells, with_times))
        found.examples.append((texts, show(output, outputs_have_times)))
    return found

"""Learns a column from examples, and fills it."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ._examples import given
from ._frames import Frame, header, wrap
from ._native import Cells, Error, Rows, learn, with_disputes
from ._program import Applied, Table, reasons_of
from ._step import Step, typed_values
from ._values import TEXT, common_type, show

_SHOWN_SUSPECTS = 10


class Unexplained(Error):
    """No program explains the examples."""


@dataclass(frozen=True)
class _Answer:
    """The library's reply, in the table's own rows."""

    reply: dict[str, Any]
    frame: Frame
    # The rows of the first examples. The others were given apart.
    typed: list[int]

    def example_name(self, example: int) -> str:
        if example < len(self.typed):
            return f"row {self.frame.row_label(self.typed[example])}"
        return f"example {example - len(self.typed) + 1}"

    def cause(self) -> str | None:
        cause = self.reply["cause"]
        if cause is None:
            return None
        odd = cause["example"]
        place = "" if odd is None else f": see {self.example_name(odd)}"
        return f"{cause['text']}{place}"

    def refusal(self, name: str) -> Error:
        if both := self.reply.get("contradiction"):
            (first, one), (second, other) = both
            return Error(
                f"{self.example_name(first)} and {self.example_name(second)} contradict "
                f"each other: the same input gives both {one!r} and {other!r}"
            )
        advice, row = "name the right columns with `inputs=`", self.reply["next"]
        if row is not None:
            advice = f"type row {self.frame.row_label(row)} too, or {advice}"
        is_limit = self.reply["cause"]["kind"] in ("budget", "too-many-keys")
        ending = "" if is_limit else f". If there is a rule, {advice}"
        return Unexplained(f"nothing explains the examples of {name!r}: {self.cause()}{ending}")


class Filled(Applied[Table]):
    """A table that was filled from examples, and how far to trust it."""

    def __init__(
        self, step: Step, frame: Frame, reasons: Callable[[], Cells], answer: _Answer
    ) -> None:
        super().__init__([step], frame, [reasons])
        self.verdict: Literal["believed", "guess"] = answer.reply["verdict"]
        """If it is believed, the rows without a doubt can be trusted."""
        self.confidence: float = answer.reply["confidence"]
        """The probability that every row is right."""
        self.cause: str | None = answer.cause()
        """Why it is only a guess."""
        self.next_example: int | None = answer.reply["next"]
        """The position of the row whose answer would settle most."""
        self.suspects: list[str] = [
            answer.example_name(example) for example in answer.reply["suspects"]
        ]
        """The examples that the program takes for typos, as `row 7` or `example 2`."""

    def _remarks(self) -> list[str]:
        percent = min(max(100 * self.confidence, 1), 99)
        odds = f"({percent:.0f}% likely to be right in every row)"
        if self.cause:
            remarks = [f"ONLY A GUESS, so check every row: {self.cause} {odds}"]
        elif self._doubtful:
            remarks = [f"The program is believed, apart from the rows to check {odds}"]
        else:
            remarks = [f"The program is believed {odds}"]
        if self.suspects:
            more = ", …" if len(self.suspects) > _SHOWN_SUSPECTS else ""
            names = ", ".join(self.suspects[:_SHOWN_SUSPECTS])
            remarks.append(f"There may be a typo in {names}{more}")
        if self.next_example is not None:
            label = self._frame.row_label(self.next_example)
            remarks.append(f"The most useful next example is row {label}")
        return remarks


def fill(
    table: Table,
    column: Hashable,
    *,
    inputs: Hashable | Iterable[Hashable] | None = None,
    examples: Mapping[Any, object] | Iterable[tuple[object, object]] | Table | None = None,
    blank: object = None,
) -> Filled[Table]:
    """Learns `column` from the cells typed in it and from `examples`, and fills the rest.

    Args:
        table: A pandas or Polars `DataFrame`, or a pyarrow `Table`. It is not changed.
        column: The column to fill, which is added if the table lacks it.
        inputs: The columns to read. By default all others, or those that `examples` show.
        examples: Inputs and their outputs, as a mapping, as pairs or as a frame. The
            input is a tuple if several columns are read.
        blank: A cell that is typed as just this is an example of an empty one.

    Raises:
        Unexplained: No program explains the examples.
        Error: There are no examples, two contradict each other, or a column is missing.
    """
    frame = wrap(table)
    found, place = given(frame, column, inputs, examples), frame.find(column)
    name = header(column) if place is None else frame.headers[place]
    typed, marker = frame.cells_or_empty(column), show(blank) or None
    names = [frame.headers[at] for at in found.inputs]
    seen = Rows(names, list(found.inputs.values()), typed, marker)
    reply, program, reasons = learn(name, seen, found.examples)
    answer = _Answer(json.loads(reply), frame, typed.filled())
    if program is None:
        raise answer.refusal(name)

    outputs = [*typed_values(frame, column, marker).values(), *found.outputs]
    step = Step(program, common_type(outputs) or TEXT)
    read = [found.inputs[frame.column(own)] for own in program.inputs]
    rows = Rows(program.inputs, read, typed, marker)
    values = program.values(rows)

    def find_reasons() -> Cells:
        if reasons is not None:
            return reasons
        alternatives = [(text, share) for text, share in answer.reply["alternatives"]]
        return with_disputes(seen, values, reasons_of(program, rows), alternatives)

    return Filled(step, step.write(frame, column, values, marker), find_reasons, answer)

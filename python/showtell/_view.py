"""Results as a terminal and a notebook show them. All text in HTML passes through `_tag`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from ._frames import Frame
from ._native import Cells

# So many of the first rows are shown, and so many more of the doubtful ones.
_ROWS = 5
_LONGEST_CELL = 60
_GAP = "…"
_CELL_STYLE = "text-align:left;white-space:pre-wrap"


def _tag(name: str, text: str, style: str = _CELL_STYLE) -> str:
    return f'<{name} style="{style}">{escape(text)}</{name}>'


def _block(parts: Iterable[str]) -> str:
    # Jupyter would typeset what stands between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(_tag("th", cell) for cell in headers)
    lines = ("".join(_tag("td", cell) for cell in row) for row in rows)
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def code(text: str, note: str) -> str:
    return _block([_tag("pre", text), _tag("p", note) if note else ""])


def listing(note: str, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return _block([_tag("p", note) if note else "", _table(headers, rows) if rows else ""])


def counts(frame: Frame, name: str, reasons: Cells) -> list[str]:
    filled = len(frame.cells(frame.column(name)).filled())
    groups = Counter(filter(None, reasons.to_list()))
    total = f"{name}: {filled:,} with a value, {len(frame) - filled:,} empty"
    return [
        f"{total}, {groups.total():,} doubtful",
        *(f"  {count:,} to check: {reason}" for reason, count in groups.most_common()),
    ]


def _clipped(cell: str | None) -> str:
    text = cell or ""
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + _GAP


def grid(frame: Frame, names: list[str], doubtful: list[int]) -> list[list[str]]:
    """The headers and a few rows of these columns, with a mark where rows are left out."""
    later = [row for row in doubtful[: 2 * _ROWS] if row >= _ROWS]
    rows = [*range(min(len(frame), _ROWS)), *later[:_ROWS]]
    part = frame.take(rows)
    columns = [part.cells(part.column(name)).to_list() for name in names]
    lines, gap = [["", *names]], [_GAP] + [""] * len(names)
    for at, row in enumerate(rows):
        if at > 0 and row > rows[at - 1] + 1:
            lines.append(gap)
        cells = [frame.row_label(row), *(column[at] for column in columns)]
        lines.append([_clipped(cell) for cell in cells])
    return [*lines, gap] if rows and rows[-1] + 1 < len(frame) else lines


def _printable(text: str) -> str:
    return "".join(own if own.isprintable() else repr(own)[1:-1] for own in text)


@dataclass(frozen=True)
class Report:
    program: str
    notes: list[str]
    grid: list[list[str]]

    def text(self) -> str:
        rows = [[_printable(cell) for cell in row] for row in self.grid]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([self.program, *map(_printable, self.notes), "", *lines])

    def html(self) -> str:
        notes = [_tag("div", note) for note in self.notes]
        table = _table(self.grid[0], self.grid[1:])
        return _block([_tag("pre", self.program), *notes, table])

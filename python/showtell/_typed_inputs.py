"""Exported code is checked on the text of cells. It may see a typed cell otherwise."""

from ._frames import Frame
from ._values import TEXT, common_type, show

_SAMPLE = 10_000
_READS_ONLY_TEXT = ("python", "sql", "postgres")
_FRAMES = ("pandas", "polars")
# Frames spell these as Showtell does, if they have no time zone.
_SPELLED_ALIKE = ("integer", "date", "datetime")


def caution(frame: Frame, inputs: list[str], to: str) -> str | None:
    """Names the inputs on which code for `to` may give other values than the program."""
    names = [repr(name) for name in inputs if _may_differ(frame, frame.column(name), to)]
    if not names:
        return None
    return (
        f"The cells of {', '.join(names)} are not text. The code was checked on the text that "
        "Showtell reads for them, so compare its values with the filled table's."
    )


def _may_differ(frame: Frame, column: int, to: str) -> bool:
    if to not in _READS_ONLY_TEXT + _FRAMES:
        return False
    values = frame.values(column, frame.cells(column).filled()[:_SAMPLE])
    type_name = common_type(values)
    if type_name in (None, TEXT):
        return False
    if to in _READS_ONLY_TEXT:
        return True
    if type_name == "float":
        # Such as 7.800000000000001, which Showtell reads as 7.8.
        return any(str(value).removesuffix(".0") != show(value) for value in values)
    has_zone = any(getattr(value, "tzinfo", None) for value in values)
    return has_zone or type_name not in _SPELLED_ALIKE

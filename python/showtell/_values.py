"""Typed values as the text that programs read, and programs' text as typed values."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

# More would show binary noise, as in 0.30000000000000004.
_DIGITS = 15
_EXACT_IN_FLOAT = 2**53
_INT64 = range(-(2**63), 2**63)
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)")
_DURATION = re.compile(r"(-?)([0-9]+):([0-5][0-9]):([0-5][0-9](?:\.[0-9]+)?)")


def plain(value: Any) -> Any:
    """Python's own form of a NumPy scalar, and `None` for each kind of missing value."""
    own = type(value)
    if own.__module__ == "numpy" and not value.shape:
        if own.__name__ in ("datetime64", "timedelta64"):
            value = value.astype(f"{own.__name__}[us]")
        # Widening would turn 0.1 into 0.100000001490116.
        value = float(str(value)) if value.dtype.kind == "f" else value.item()
    if own.__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, float) and math.isnan(value):
        return None
    return None if isinstance(value, Decimal) and value.is_nan() else value


def _float_text(value: float) -> str:
    if value.is_integer() and abs(value) <= _EXACT_IN_FLOAT:
        return str(int(value))
    if math.isinf(value):
        return str(value)
    return format(Decimal(f"{value:.{_DIGITS}g}"), "f")


def _clock(value: time) -> str:
    has_millis = value.microsecond > 0 and value.microsecond % 1000 == 0
    precision = "milliseconds" if has_millis else "auto"
    return value.replace(tzinfo=None).isoformat(precision)


def _duration_text(value: timedelta) -> str:
    hours, rest = divmod(abs(value), timedelta(hours=1))
    minutes, seconds = divmod(rest.seconds, 60)
    clock = _clock(time(0, minutes, seconds, rest.microseconds))
    return f"{'-' if value < timedelta() else ''}{hours}{clock.removeprefix('00')}"


def show(value: object, with_times: bool = True) -> str:
    """The text of a cell. Without `with_times`, midnight is left out."""
    match value := plain(value):
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            return _float_text(value)
        case Decimal():
            return format(value, "f")
        case datetime() if with_times or has_time(value):
            return f"{value.date()} {_clock(value.time())}"
        case datetime():
            return str(value.date())
        case time():
            return _clock(value)
        case timedelta():
            return _duration_text(value)
        case bytes():
            return value.decode(errors="backslashreplace")
        case _:
            return str(value)


def has_time(value: object) -> bool:
    value = plain(value)
    return isinstance(value, datetime) and value.time() != time()


def _decimal(text: str) -> Decimal:
    if not _NUMBER.fullmatch(text):
        raise ValueError(text)
    return Decimal(text)


def _integer(text: str) -> int | float:
    number = _decimal(text)
    is_whole = number == number.to_integral_value() and int(number) in _INT64
    return int(number) if is_whole else _float(text)


def _float(text: str) -> float:
    number = _decimal(text)
    if abs(number) > _EXACT_IN_FLOAT and float(number) != number:
        raise ValueError(text)
    return float(number)


def _boolean(text: str) -> bool:
    return bool(["FALSE", "TRUE"].index(text.upper()))


def _duration(text: str) -> timedelta:
    parts = _DURATION.fullmatch(text)
    if not parts:
        raise ValueError(text)
    hours, minutes, seconds = map(float, parts.groups()[1:])
    length = timedelta(hours=hours, minutes=minutes, seconds=seconds)
    return -length if parts[1] else length


# A subclass stands before its base. The names are stored in saved programs.
_TYPES: dict[str, tuple[type, Callable[[str], object]]] = {
    "boolean": (bool, _boolean),
    "integer": (int, _integer),
    "float": (float, _float),
    "decimal": (Decimal, _decimal),
    "datetime": (datetime, datetime.fromisoformat),
    "date": (date, date.fromisoformat),
    "time": (time, time.fromisoformat),
    "duration": (timedelta, _duration),
}
TEXT = "text"


def _type_of(value: object) -> str:
    names = (name for name, (own, _) in _TYPES.items() if isinstance(value, own))
    return next(names, TEXT)


def common_type(values: Iterable[object]) -> str | None:
    """The name of the type that these share, or else `TEXT`. `None` if all are missing."""
    present = (value for value in map(plain, values) if value is not None)
    names = {_type_of(value) for value in present if not _is_blank(value)}
    if names == {"integer", "float"}:
        return "float"
    return TEXT if len(names) > 1 else next(iter(names), None)


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def parser(type_name: str) -> Callable[[str], object]:
    """It raises `ValueError` on text that is no value of the type."""
    return _TYPES[type_name][1] if type_name in _TYPES else str

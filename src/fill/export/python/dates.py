"""Helpers that read, round and write dates, times and durations."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal

from cells import DoesNotApply, pick
from numerals import round_number


# names_of needs:
def names_of(unit: str) -> list[str]:
    names = {
        "month": "January February March April May June July August September "
        "October November December",
        "weekday": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
        "meridiem": "AM PM",
    }
    return names.get(unit, "").split()


# padded_width needs:
def padded_width(unit: str) -> int:
    return {"year": 4, "week_year": 4, "day_of_year": 3}.get(unit, 2)


# Layout needs: collections.abc:Sequence
# Plain text, and fields as pairs of a unit and a style.
Layout = Sequence[str | tuple[str, str]]


# Moment needs:
# Whichever of year, month, day, weekday and seconds the text gave.
Moment = dict[str, int]


# spellings_of needs: names_of
def spellings_of(unit: str) -> dict[str, int]:
    if unit == "meridiem":
        return {"am": 1, "a.m": 1, "pm": 2, "p.m": 2}
    return {
        spelling: number
        for number, name in enumerate(map(str.lower, names_of(unit)), 1)
        for spelling in (name, name[:3], "sept", "tues", "thurs")
        if name.startswith(spelling)
    }


# item_regex needs: padded_width re spellings_of
def item_regex(item: str | tuple[str, str]) -> str:
    if isinstance(item, str):
        return re.escape(item)
    unit, style = item
    if style == "padded":
        return "([0-9]{" + str(padded_width(unit)) + "})"
    if style in ("plain", "ordinal"):
        is_long = unit.startswith(("total", "fraction"))
        number = "([0-9]{1,9})" if is_long else "([0-9]{1,2})"
        return number + "(?i:st|nd|rd|th)" if style == "ordinal" else number
    names = "|".join(map(re.escape, spellings_of(unit)))
    return "((?i:" + (names or "(?!)") + "))(?![A-Za-z])"


# on_date needs: Moment datetime
def on_date(moment: Moment, date: datetime.date) -> Moment:
    return {**moment, "year": date.year, "month": date.month, "day": date.day}


# date_of needs: Moment datetime
def date_of(moment: Moment) -> datetime.date | None:
    if {"year", "month", "day"} <= moment.keys():
        return datetime.date(moment["year"], moment["month"], moment["day"])
    return None


# resolve needs: Moment datetime on_date
def resolve(parts: dict[str, int], first_year: int) -> Moment:
    """Raises ValueError for a day or a time that does not exist."""
    moment: Moment = {
        unit: parts[unit] for unit in ("month", "day", "weekday") if unit in parts
    }
    if "short_year" in parts:
        moment["year"] = first_year + (parts["short_year"] - first_year) % 100
    moment.update(
        ("year", parts[unit]) for unit in ("week_year", "year") if unit in parts
    )
    for unit, below, seconds in (
        ("hour", 24, 3600),
        ("hour12", 13, 3600),
        ("meridiem", 3, 43200),
        ("minute", 60, 60),
        ("second", 60, 1),
        ("total_hours", 10**9, 3600),
        ("total_minutes", 10**9, 60),
        ("total_seconds", 10**9, 1),
    ):
        if unit in parts:
            count = parts[unit]
            if count >= below:
                raise ValueError(unit)
            count = {"hour12": count % 12, "meridiem": count - 1}.get(unit, count)
            moment["seconds"] = moment.get("seconds", 0) + count * seconds
    year, weekday = moment.get("year", 2000), parts.get("weekday", 0)
    date = datetime.date(year, parts.get("month", 1), parts.get("day", 1))
    if not 1000 <= year < 3000:
        raise ValueError("year")
    if "week" in parts:
        return on_date(
            moment, datetime.date.fromisocalendar(year, parts["week"], weekday)
        )
    if "nth_weekday" in parts:
        if not 1 <= weekday <= 7:
            raise ValueError("weekday")
        first = 1 + (weekday - date.replace(day=1).isoweekday()) % 7
        return on_date(moment, date.replace(day=first + 7 * (parts["nth_weekday"] - 1)))
    return moment


# read_date needs: DoesNotApply Layout Moment item_regex pick re resolve spellings_of
def read_date(
    text: str, index: int, *layouts: Layout, first_year: int = 1950
) -> Moment:
    """By the first layout whose match at this index is a real date."""
    edge = "(?!(?<=[0-9])[0-9]|(?<=[A-Za-z])[A-Za-z])"
    for layout in layouts:
        regex = "(?=[0-9A-Za-z])" + edge + "".join(map(item_regex, layout)) + edge
        units = [item[0] for item in layout if not isinstance(item, str)]
        try:
            words = pick(list(re.finditer(regex, text, re.ASCII)), index).groups()
            parts = {
                unit: int(word) if word.isdigit() else spellings_of(unit)[word.lower()]
                for unit, word in zip(units, words, strict=True)
            }
            return resolve(parts, first_year)
        except (DoesNotApply, ValueError):
            continue
    raise DoesNotApply


# seconds_of needs: DoesNotApply Moment
def seconds_of(moment: Moment) -> int:
    if "seconds" not in moment:
        raise DoesNotApply
    return moment["seconds"]


# at_time needs: DoesNotApply Moment date_of datetime on_date
def at_time(moment: Moment, seconds: int) -> Moment:
    """Past midnight, a whole date moves on with the time."""
    date = date_of(moment)
    if date:
        days, seconds = divmod(seconds, 86400)
        try:
            moment = on_date(moment, date + datetime.timedelta(days))
        except OverflowError:
            raise DoesNotApply from None
    return {**moment, "seconds": seconds}


# round_time needs: Moment at_time decimal:Decimal round_number seconds_of
def round_time(moment: Moment, mode: str, step: str, offset: str = "0") -> Moment:
    """The step and the offset are in seconds."""
    seconds = round_number(Decimal(seconds_of(moment)), mode, step, offset)
    return at_time(moment, int(seconds))


# units_of needs: Moment date_of
def units_of(moment: Moment) -> dict[str, int]:
    units = dict(moment)
    if "year" in moment:
        units["short_year"] = moment["year"] % 100
    if "month" in moment:
        units["quarter"] = (moment["month"] + 2) // 3
    if "day" in moment:
        units["nth_weekday"] = (moment["day"] + 6) // 7
    if date := date_of(moment):
        units["week_year"], units["week"], units["weekday"] = date.isocalendar()
        units["day_of_year"] = date.timetuple().tm_yday
    if "seconds" in moment:
        seconds = moment["seconds"]
        hour = seconds // 3600 % 24
        units.update(hour=hour, hour12=(hour + 11) % 12 + 1, meridiem=hour // 12 + 1)
        units.update(
            minute=seconds // 60 % 60, second=seconds % 60, total_seconds=seconds
        )
        units.update(total_hours=int(seconds / 3600), total_minutes=int(seconds / 60))
    return units


# write_field needs: DoesNotApply names_of padded_width pick
def write_field(units: dict[str, int], unit: str, style: str) -> str:
    if unit not in units:
        raise DoesNotApply
    value = units[unit]
    if style == "plain":
        return str(value)
    if style == "padded":
        return str(value).zfill(padded_width(unit))
    if style == "ordinal":
        last = value % 10 if value > 0 and value // 10 % 10 != 1 else 0
        return str(value) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    name = pick(names_of(unit), value)
    name = name[:3] if style.startswith("short") else name
    if style.endswith("upper"):
        return name.upper()
    return name.lower() if style.endswith("lower") else name


# write_date needs: Layout Moment units_of write_field
def write_date(moment: Moment, layout: Layout) -> str:
    units = units_of(moment)
    return "".join(
        item if isinstance(item, str) else write_field(units, *item) for item in layout
    )


# write_time_range needs: Layout Moment at_time seconds_of write_date
def write_time_range(
    moment: Moment, layout: Layout, separator: str, length: int
) -> str:
    end = at_time(moment, seconds_of(moment) + length)
    return write_date(moment, layout) + separator + write_date(end, layout)

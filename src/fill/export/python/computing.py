"""Helpers for regular expressions, arithmetic, timestamps and lists."""

import datetime
import decimal
import functools
import html.entities
import itertools
import re
import unicodedata
import urllib.parse
from collections.abc import Callable
from decimal import Decimal
from typing import NoReturn

from cells import DoesNotApply, T, characters
from dates import Moment
from numerals import EXACT, checked
from patterns import Pattern, Span


# fail needs: DoesNotApply typing:NoReturn
def fail() -> NoReturn:
    raise DoesNotApply


# or_else needs: DoesNotApply T collections.abc:Callable
def or_else(compute: Callable[[], T], otherwise: T) -> T:
    try:
        return compute()
    except DoesNotApply:
        return otherwise


# category_ranges needs: functools itertools re unicodedata
@functools.cache
def category_ranges(name: str) -> str:
    """The characters of a general category such as L or Lu, to stand inside brackets."""
    runs = itertools.groupby(
        map(chr, range(0x32400)),
        lambda char: unicodedata.category(char).startswith(name),
    )
    members = (list(run) for is_member, run in runs if is_member)
    return "".join(re.escape(run[0]) + "-" + re.escape(run[-1]) for run in members)


# compiled needs: category_ranges functools re
@functools.cache
def compiled(regex: str) -> re.Pattern[str]:
    """Spells out the Unicode categories, which the re module lacks."""
    return re.compile(
        re.sub(r"\\p\{(\w+)\}", lambda found: category_ranges(found[1]), regex)
    )


# regular needs: Pattern Span compiled
def regular(regex: str) -> Pattern:
    return lambda text: [Span(*m.span()) for m in compiled(regex).finditer(text) if m[0]]


# rewrite needs: compiled
def rewrite(text: str, regex: str, replacement: str) -> str:
    return compiled(regex).sub(replacement, text)


# capture needs: compiled fail
def capture(text: str, regex: str) -> str:
    found = compiled(regex).search(text)
    return str(found[1]) if found else fail()


# unescape_html needs: html.entities re
def unescape_html(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        name = found[1]
        if not name.startswith("#"):
            return html.entities.html5.get(name + ";", found[0])
        code = int(name.lstrip("#xX"), 16 if name[1] in "xX" else 10)
        is_control = code < 32 and chr(code) not in "\t\n\f\r"
        is_character = code < 0x110000 and not 0xD800 <= code < 0xE000
        return chr(code) if is_character and not is_control else found[0]

    return re.sub("&(#[0-9]+|#[xX][0-9A-Fa-f]+|[A-Za-z0-9]+);", character, text)


# percent_decode needs: DoesNotApply urllib.parse
def percent_decode(text: str) -> str:
    try:
        return urllib.parse.unquote(text, errors="strict")
    except UnicodeDecodeError:
        raise DoesNotApply from None


# quotient needs: decimal:Decimal fail
def quotient(dividend: Decimal | int, divisor: Decimal | int) -> Decimal:
    return Decimal(dividend) / divisor if divisor else fail()


# to_whole needs: EXACT decimal:Decimal
def to_whole(value: Decimal | int, mode: str) -> Decimal:
    """Rounds to seven decimals first, or a third times three would round down to 0."""
    return EXACT.quantize(value, Decimal("1e-7")).to_integral_value(mode)


# magnitude needs: decimal:Decimal
def magnitude(value: Decimal | int) -> int:
    return Decimal(value).adjusted() if value else 0


# power_of_ten needs: decimal:Decimal fail
def power_of_ten(power: Decimal | int) -> Decimal:
    return Decimal(10) ** int(power) if -28 <= power <= 28 else fail()


# tidy needs: EXACT checked decimal decimal:Decimal magnitude power_of_ten
def tidy(value: Decimal | int) -> Decimal:
    """Without the digits that only a division which does not come out even has made."""
    place = power_of_ten(-min(max(14 - magnitude(value), 0), 15))
    rounded = Decimal(value).quantize(place, decimal.ROUND_HALF_UP, EXACT)
    return checked(rounded)


# days_until needs: DoesNotApply datetime decimal:Decimal
def days_until(year: Decimal | int, month: Decimal | int, day: Decimal | int) -> int:
    """From the start of 1970."""
    if not 1 <= year <= 9999:
        raise DoesNotApply
    date = datetime.date(int(year), int(month), int(day))
    return (date - datetime.date(1970, 1, 1)).days


# date_after needs: datetime decimal:Decimal
def date_after(days: Decimal | int) -> datetime.date:
    return datetime.date(1970, 1, 1) + datetime.timedelta(int(days))


# START_OF_1970 needs:
START_OF_1970 = {"year": 1970, "month": 1, "day": 1}


# timestamp_of needs: Moment START_OF_1970 days_until
def timestamp_of(moment: Moment) -> int:
    """A time alone is on the first day of 1970, and a day with no year is in 2000."""
    has_day = moment.keys() & START_OF_1970.keys()
    date = {"year": 2000 if has_day else 1970, "month": 1, "day": 1, **moment}
    days = days_until(date["year"], date["month"], date["day"])
    return 86400 * days + moment.get("seconds", 0)


# chunks needs: characters
def chunks(text: str, size: int) -> list[str]:
    chars = characters(text)
    return ["".join(chars[at : at + size]) for at in range(0, len(chars), size)]

"""Helpers that read, round and write numbers, as exact decimals."""

import decimal
import re
from decimal import Decimal
from typing import NamedTuple

from cells import DoesNotApply, kinds, pick


# checked needs: DoesNotApply decimal:Decimal
def checked(value: Decimal) -> Decimal:
    """A number has at most 96 bits of digits, and 28 decimals."""
    whole, _, fraction = f"{value.copy_abs():f}".partition(".")
    if len(fraction) > 28 or Decimal(whole + fraction) >= 2**96:
        raise DoesNotApply
    return value


# EXACT needs: decimal
# Wide enough that sums and products are exact, whatever context the caller has set.
EXACT = decimal.Context(prec=99)


# is_negative needs: kinds re
def is_negative(before: str, after: str) -> bool:
    """A minus that follows no letter or digit, or brackets around an amount of money."""
    bare = before[:-1] if before.endswith(tuple("$€£¥₹₩₽₺")) else before
    if bare.endswith(("-", "\u2212", "\u2013")):
        return not re.match("[Aax9m]", kinds(bare[-2:-1]))
    return bare != before and bare.endswith("(") and after.startswith(")")


# read_number needs: DoesNotApply EXACT checked decimal:Decimal is_negative kinds pick re
def read_number(text: str, index: int, point: str = ".", power: int = 0) -> Decimal:
    """One of the numbers in a text, times ten to a power."""
    marks = "'\xa0\u202f " if point == "," else "'\xa0\u202f"
    numeral = f"[0-9]+(?:[.,][0-9]+|[{marks}][0-9]{{3}}(?![0-9]))*"
    start, end = pick(list(re.finditer(numeral, text)), index).span()
    if point == "." and re.search(r"(?<![Aax9m.])\.\Z", kinds(text[:start][-2:])):
        start -= 1
    whole, _, fraction = text[start:end].partition(point)
    grouped = r"[0-9]*|[1-9][0-9]{0,2}(?:[^0-9][0-9]{2,3})*[^0-9][0-9]{3}"
    if not re.fullmatch(grouped, whole) or re.search("[^0-9]", fraction):
        raise DoesNotApply
    sign = "-" if is_negative(text[:start], text[end:]) else ""
    value = checked(Decimal(sign + "0" + re.sub("[^0-9]", "", whole) + "." + fraction))
    return checked(EXACT.scaleb(value, power))


# is_at_least needs: DoesNotApply read_number
def is_at_least(text: str, least: int) -> bool:
    try:
        return read_number(text, 1) >= least
    except DoesNotApply:
        return False


# round_number needs: DoesNotApply EXACT checked decimal:Decimal
def round_number(value: Decimal, mode: str, step: str, offset: str = "0") -> Decimal:
    """To the offset plus a multiple of the step."""
    if not Decimal(step):
        raise DoesNotApply
    steps = EXACT.divide(EXACT.subtract(value, Decimal(offset)), Decimal(step))
    rounded = EXACT.fma(steps.to_integral_value(mode), Decimal(step), Decimal(offset))
    return checked(EXACT.normalize(rounded))


# NumberFormat needs: EXACT checked decimal:Decimal re typing:NamedTuple
class NumberFormat(NamedTuple):
    currency: str = ""
    width: int = 1
    group: str = ""
    point: str = "."
    # The least number of decimals; None keeps the trailing zeros that were read.
    decimals: int | None = None
    fill: str = "0"

    def write(self, value: Decimal) -> str:
        whole, _, fraction = f"{value.copy_abs():f}".partition(".")
        if self.decimals is not None:
            fraction = fraction.rstrip("0").ljust(self.decimals, self.fill)
        if self.fill == "0":
            whole = whole.zfill(self.width)
        whole = self.group.join(re.split("(?<=.)(?=(?:...)+$)", whole))
        text = (("-" if value < 0 else "") + self.currency + whole).rjust(self.width)
        return text + self.point + fraction if fraction else text

    def write_range(self, value: Decimal, separator: str, length: str) -> str:
        end = checked(EXACT.normalize(EXACT.add(value, Decimal(length))))
        return self.write(value) + separator + self.write(end)

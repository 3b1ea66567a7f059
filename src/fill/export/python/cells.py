"""Helpers for cells and plain text. See helpers.rs for the form of these files."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar


# DoesNotApply needs:
class DoesNotApply(Exception):
    """The row lacks something that the program needs."""


# T needs: typing:TypeVar
T = TypeVar("T")


# SPACES needs:
SPACES = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007"
    "\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
)


# cell_or_blank needs: collections.abc:Mapping
def cell_or_blank(row: Mapping[str, object], header: str) -> str:
    value = row[header]
    if isinstance(value, str):
        return value
    if value is None or str(value) in ("nan", "<NA>", "NaT"):
        return ""
    raise TypeError(f"the cells of {header!r} must be text, and one is {value!r}")


# cell needs: DoesNotApply cell_or_blank collections.abc:Mapping
def cell(row: Mapping[str, object], header: str) -> str:
    text = cell_or_blank(row, header)
    if not text:
        raise DoesNotApply
    return text


# or_default needs: DoesNotApply collections.abc:Callable
def or_default(compute: Callable[[], str], default: str) -> str:
    try:
        return compute() or default
    except DoesNotApply:
        return default


# pick needs: DoesNotApply T collections.abc:Sequence
def pick(items: Sequence[T], index: int) -> T:
    """Counts from 1, or back from -1."""
    if not 1 <= abs(index) <= len(items):
        raise DoesNotApply
    return items[index - 1 if index > 0 else index]


# kind needs: SPACES unicodedata
def kind(char: str) -> str:
    """9 digit, A capital, a small letter, x caseless letter, m mark; else itself."""
    category = unicodedata.category(char)
    if "0" <= char <= "9":
        return "9"
    if category.startswith("M"):
        return "m"
    if char.isupper():
        return "A"
    if char.islower():
        return "a"
    if char.isalpha() or category == "Nl":
        return "x"
    return " " if char in SPACES else char


# kinds needs: kind
def kinds(text: str) -> str:
    return "".join(map(kind, text))


# characters needs: kind re
def characters(text: str) -> list[str]:
    """As a reader sees them: a letter with its accents is one, and so is an emoji."""
    if text.isascii() and "\r" not in text:
        return list(text)
    pattern = (
        r"\r\n|[\x00-\x1f\x7f-\x9f\xad\u200b\u2028\u2029\ufeff]"
        r"|(?:[\U0001f1e6-\U0001f1ff]{2}|.)"
        r"(?:\u200d[\u2600-\u27bf\U0001f300-\U0001faff]?"
        # In six Indic scripts, a virama joins the next consonant.
        r"|[\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d][\u0915-\u0939\u0995-\u09b9"
        r"\u0a95-\u0ab9\u0b15-\u0b39\u0c15-\u0c39\u0d15-\u0d3a]?"
        r"|[\u0300\u0e33\u200c\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f])*"
    )
    viramas = "\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d"
    marked = "".join(
        "\u0300" if kind(char) == "m" and char not in viramas else char for char in text
    )
    return [text[m.start() : m.end()] for m in re.finditer(pattern, marked)]


# substring needs: DoesNotApply characters pick
def substring(text: str, first: int, last: int) -> str:
    chars = characters(text)
    start, end = pick(range(len(chars)), first), pick(range(len(chars)), last)
    if start > end:
        raise DoesNotApply
    return "".join(chars[start : end + 1])


# pad_left needs: characters
def pad_left(text: str, width: int, fill: str) -> str:
    return fill * (width - len(characters(text))) + text


# pad_right needs: characters
def pad_right(text: str, width: int, fill: str) -> str:
    return text + fill * (width - len(characters(text)))


# lookup needs: DoesNotApply collections.abc:Mapping
def lookup(text: str, table: Mapping[str, str]) -> str:
    if text.lower() not in table:
        raise DoesNotApply
    return table[text.lower()]


# replace needs: DoesNotApply
def replace(text: str, old: str, new: str) -> str:
    if not old:
        raise DoesNotApply
    return text.replace(old, new)


# trim needs: SPACES
def trim(text: str) -> str:
    return text.strip(SPACES)


# tidy_spaces needs: SPACES re
def tidy_spaces(text: str) -> str:
    return re.sub("[" + SPACES + "\u200b\ufeff]+", " ", text).strip(" ")


# sentence_case needs:
def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:].lower()


# title_case needs: kinds re sentence_case
def title_case(text: str) -> str:
    words = re.finditer("[Aaxm]+|.", kinds(text))
    return "".join(sentence_case(text[word.start() : word.end()]) for word in words)


# drop_accents needs: re unicodedata
def drop_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    spellings = {
        "ß": "ss",
        "æ": "ae",
        "Æ": "AE",
        "œ": "oe",
        "Œ": "OE",
        "þ": "th",
        "Þ": "Th",
    }
    spellings.update(zip("øØłŁđĐðÐı", "oOlLdDdDi", strict=True))
    return "".join(
        spellings.get(char, char) for char in unicodedata.normalize("NFC", bare)
    )

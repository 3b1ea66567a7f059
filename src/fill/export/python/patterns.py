"""Helpers that find patterns in a text, and cut it where they match."""

import re
from collections.abc import Callable
from typing import NamedTuple

from cells import DoesNotApply, kinds, pick


# Span needs: typing:NamedTuple
class Span(NamedTuple):
    start: int
    end: int


# Pattern needs: Span collections.abc:Callable
Pattern = Callable[[str], list[Span]]


# Token needs: Span kinds re
class Token:
    """A regular expression over the kinds of a text's characters."""

    def __init__(self, regex: str) -> None:
        self.regex = re.compile(regex)

    def __call__(self, text: str) -> list[Span]:
        return [Span(*m.span()) for m in self.regex.finditer(kinds(text))]


# DIGIT_RUN needs: Token
DIGIT_RUN = Token("9+")


# LETTER_RUN needs: Token
LETTER_RUN = Token("[Aax][Aaxm]*")


# LETTER_OR_DIGIT_RUN needs: Token
LETTER_OR_DIGIT_RUN = Token("[Aax9][Aax9m]*")


# CAPITAL_RUN needs: Token
CAPITAL_RUN = Token("A[Am]*")


# CAPITALISED_WORD needs: Token
CAPITALISED_WORD = Token("Am*a[am]*")


# LOWER_CASE_RUN needs: Token
LOWER_CASE_RUN = Token("a[am]*")


# DIGIT needs: Token
DIGIT = Token("9")


# LETTER_OR_DIGIT needs: Token
LETTER_OR_DIGIT = Token("[Aax9]m*")


# NUMBER needs: Token
NUMBER = Token("9+(?:[.,]9+)*")


# SPACE_SEPARATED_PART needs: Token
SPACE_SEPARATED_PART = Token("[^ m][^ ]*")


# WORD needs: Token
WORD = Token("[Aax][Aaxm]*(?:[-'\u2019][Aax][Aaxm]*)*")


# CAMEL_CASE_PART needs: Token
CAMEL_CASE_PART = Token("9+|Am*a[am]*|(?:A(?!m*a)m*)+|[ax][axm]*")


# CAPITAL needs: Token
CAPITAL = Token("Am*")


# literal needs: Pattern Span re
def literal(part: str) -> Pattern:
    regex = re.compile(re.escape(part))
    return lambda text: [Span(*m.span()) for m in regex.finditer(text) if part]


# field needs: Pattern Span
def field(delimiter: str) -> Pattern:
    def find(text: str) -> list[Span]:
        spans, start = [], 0
        for part in text.split(delimiter) if delimiter else []:
            spans.append(Span(start, start + len(part)))
            start += len(part) + len(delimiter)
        return spans

    return find


# digits needs: re
def digits(count: int) -> re.Pattern[str]:
    return re.compile(f"[0-9]{{{count}}}")


# capitals needs: re
def capitals(count: int) -> re.Pattern[str]:
    return re.compile(f"[A-Z]{{{count}}}")


# shape needs: Pattern Span Token kinds re
def shape(*parts: str | Token | re.Pattern[str]) -> Pattern:
    """Parts in a row. A counted part at either end may not touch an ASCII word."""

    def touches(part: object, neighbour: str) -> bool:
        return isinstance(part, re.Pattern) and bool(
            re.match("[0-9A-Za-z_]", neighbour)
        )

    def find(text: str) -> list[Span]:
        spans, start, text_kinds = [], 0, kinds(text)
        while parts and start < len(text):
            ends = [start]
            for part in parts:
                if isinstance(part, Token):
                    found = part.regex.match(text_kinds, ends[-1])
                else:
                    regex = (
                        re.compile(re.escape(part)) if isinstance(part, str) else part
                    )
                    found = regex.match(text, ends[-1])
                if not found:
                    break
                ends.append(found.end())
            end = ends[-1]
            if (
                len(ends) > len(parts)
                and end > start
                and not touches(parts[0], text[start - 1 : start])
                and not touches(parts[-1], text[end : end + 1])
            ):
                spans.append(Span(start, end))
                start = end
            elif isinstance(parts[0], Token) and len(ends) > 1:
                start = ends[1]
            else:
                start += 1
        return spans

    return find


# matches needs: Pattern
def matches(text: str, pattern: Pattern) -> list[str]:
    return [text[start:end] for start, end in pattern(text)]


# take needs: Pattern matches pick
def take(text: str, pattern: Pattern, index: int) -> str:
    return pick(matches(text, pattern), index)


# start_of needs: Pattern collections.abc:Callable pick
def start_of(pattern: Pattern, index: int) -> Callable[[str], int]:
    return lambda text: pick(pattern(text), index).start


# end_of needs: Pattern collections.abc:Callable pick
def end_of(pattern: Pattern, index: int) -> Callable[[str], int]:
    return lambda text: pick(pattern(text), index).end


# cut needs: DoesNotApply collections.abc:Callable
def cut(
    text: str,
    start: Callable[[str], int] = lambda _: 0,
    end: Callable[[str], int] = len,
) -> str:
    first, last = start(text), end(text)
    if first > last:
        raise DoesNotApply
    return text[first:last]


# join_first needs: DoesNotApply Pattern matches
def join_first(text: str, pattern: Pattern, count: int) -> str:
    parts = matches(text, pattern)
    if len(parts) < count:
        raise DoesNotApply
    return "".join(parts[:count])


# join_each needs: DoesNotApply Pattern collections.abc:Callable matches
def join_each(
    text: str, pattern: Pattern, separator: str, change: Callable[[str], str] = str
) -> str:
    parts = matches(text, pattern)
    if not parts:
        raise DoesNotApply
    return separator.join(map(change, parts))


# has needs: Pattern
def has(text: str, pattern: Pattern, count: int) -> bool:
    return 0 < count <= len(pattern(text))


# starts_with needs: Pattern
def starts_with(text: str, pattern: Pattern) -> bool:
    return any(span.start == 0 for span in pattern(text))


# ends_with needs: Pattern
def ends_with(text: str, pattern: Pattern) -> bool:
    return any(span.end == len(text) for span in pattern(text))


# is_one needs: Pattern
def is_one(text: str, pattern: Pattern) -> bool:
    return (0, len(text)) in pattern(text)

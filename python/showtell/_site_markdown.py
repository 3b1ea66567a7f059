"""Keeps a table inside its `<showtell-fill>` in Python-Markdown.

Python-Markdown puts a tag that it does not know in a paragraph. A table ends a paragraph, and so the
browser closes the element before its table. Declaring the tag a block would leave a Markdown table
unread. So each tag is made a paragraph of its own, and is taken out of that paragraph at the end.
"""

import re
from textwrap import dedent

from markdown import Markdown
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

_OPEN, _CLOSE = r"<showtell-fill(?:\s[^>]*)?>", r"</showtell-fill>"
#: With more indentation it may be an example of code.
_ELEMENT = re.compile(rf"^ {{0,3}}({_OPEN})(.*?){_CLOSE}", re.MULTILINE | re.DOTALL)
_WRAPPED_OPEN = re.compile(rf"<p>({_OPEN})(?:\s*</p>)?")
_WRAPPED_CLOSE = re.compile(rf"(?:<p>\s*)?{_CLOSE}</p>")

#: After fenced code is set aside (25), and before blocks of HTML are (20).
_BEFORE_HTML = 22
#: After the HTML is put back (30).
_AFTER_HTML = 25


def _spaced(element: re.Match[str]) -> str:
    return f"\n{element[1]}\n\n{dedent(element[2]).strip()}\n\n{_CLOSE}\n"


class _SetApart(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return _ELEMENT.sub(_spaced, "\n".join(lines)).split("\n")


class _Unwrap(Postprocessor):
    def run(self, text: str) -> str:
        return _WRAPPED_CLOSE.sub(_CLOSE, _WRAPPED_OPEN.sub(r"\1", text))


class _FillExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_SetApart(md), "showtell", _BEFORE_HTML)
        md.postprocessors.register(_Unwrap(md), "showtell", _AFTER_HTML)


def makeExtension() -> Extension:
    return _FillExtension()

"""Fills a column from a few examples, and finds API calls from plain words.

>>> import pandas, showtell
>>> frame = pandas.DataFrame({"Name": ["Ada Byron", "Alan Turing"]})
>>> showtell.fill(frame, "Short", examples={"Ada Byron": "Byron, A."}).table
          Name       Short
0    Ada Byron   Byron, A.
1  Alan Turing  Turing, A.
"""

from ._fill import Filled, Unexplained, fill
from ._find import Found, Hit, Pack
from ._native import VERSION, Error
from ._program import Applied, Code, Program

__version__: str = VERSION
__all__ = [
    "Applied",
    "Code",
    "Error",
    "Filled",
    "Found",
    "Hit",
    "Pack",
    "Program",
    "Unexplained",
    "fill",
]

"""Searches a pack that `trainer index` made."""

import json
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal

from . import _native, _view
from ._native import Error


@dataclass(frozen=True)
class Hit:
    """A call, or a section of a guide."""

    id: str
    api: str
    kind: Literal["call", "guide"]
    signature: str
    """A section's is its heading."""
    summary: str
    url: str | None
    context: str | None
    """The module to import a call from, or the title of a section's page."""
    parameter: str | None
    """A parameter that the query names."""
    example: str | None
    deprecated: bool
    cost: float
    """Lower is better. It compares only within one search."""


@dataclass(frozen=True)
class Found:
    """It can be indexed and iterated as its `results` can."""

    results: list[Hit]
    """The best comes first."""
    unsure: bool
    """Whether nothing answers well, so that the results are merely the nearest."""

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, at: int) -> Hit:
        return self.results[at]

    def _repr_html_(self) -> str:
        note = "Nothing in this pack answers that well." if self.unsure else ""
        rows = [[hit.signature, hit.context or "", hit.summary] for hit in self]
        return _view.listing(note, ["result", "in", "summary"], rows)


class Pack:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Opens the folder that `trainer index` wrote."""
        file = Path(path) if Path(path).is_file() else Path(path, "pack.bin")
        try:
            self._pack = _native.Pack(file.read_bytes())
        except Error as cause:
            raise Error(f"{file}: {cause}") from None
        if file.with_name("encoder.bin").exists():
            note = "the Python package has no networks, and ignores this pack's encoder"
            warnings.warn(note, stacklevel=2)

    @property
    def apis(self) -> list[str]:
        return self._pack.apis

    def find(
        self,
        query: str,
        *,
        k: int = 10,
        api: str | None = None,
        engine: Literal["auto", "lexical", "exact", "keyword"] = "auto",
    ) -> Found:
        """At most `k` answers to what you want to do, from one `api` or from all."""
        request = {"query": query, "k": k, "api": api, "engine": engine}
        reply = json.loads(self._pack.find(json.dumps(request)))
        names = [field.name for field in fields(Hit)]
        hits = [Hit(*(hit[name] for name in names)) for hit in reply["results"]]
        return Found(hits, reply["unsure"])

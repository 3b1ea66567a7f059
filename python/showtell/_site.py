"""What the Sphinx extension and the MkDocs plugin share: a built site gets its pack and its box."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol
from urllib.parse import quote

from . import _bundled

LABEL = "Find how to…"
_FOLDER = "showtell"
_BOX = f"{_FOLDER}/box.js"
#: What every page loads, in this order, as paths from the site's root.
SCRIPTS = (f"{_FOLDER}/showtell.js", _BOX)

_NETWORK_FLAGS = {"--encoder", "--encoder-from", "--neural"}
#: The punctuation that `trainer` leaves as it is in a page's address.
_PLAIN_IN_ADDRESS = "/!$&'()*+,;=@[]^`{|}"
_IDLE_PATTERN = re.compile(r"warning: pattern (\d+) of --exclude names no entry")


class Log(Protocol):
    def info(self, message: str, /) -> None: ...
    def warning(self, message: str, /) -> None: ...


@dataclass(frozen=True)
class Settings:
    """What the site's owner may choose."""

    label: str
    hotkey: str
    arguments: Sequence[str]

    def count(self, flags: set[str]) -> int:
        return sum(argument.partition("=")[0] in flags for argument in self.arguments)


def add_search(site: Path, home: Path, settings: Settings, hidden: Sequence[str], log: Log) -> None:
    """Indexes `site` but for its `hidden` pages. Paths among the arguments start from `home`.

    A failure is a warning: the pages are whole without the box, and a strict build still stops.
    """
    try:
        with _home_page(site):
            run = _index(site.resolve(), home, settings, hidden)
    except OSError as error:
        log.warning(f"the site was not indexed: {error}")
        return
    if run.returncode != 0:
        cause = run.stderr.strip() or f"trainer ended with the status {run.returncode}"
        log.warning(f"the site was not indexed: {cause}")
        return
    _report(run.stderr, settings, log)
    (site / _BOX).write_text(_box_script(settings), encoding="utf-8")


def _index(
    site: Path, home: Path, settings: Settings, hidden: Sequence[str]
) -> subprocess.CompletedProcess[str]:
    command = [
        str(_bundled.program("trainer")),
        "index",
        str(site),
        f"--output={site / _FOLDER}",
        "--widget",
        f"--widget-from={_bundled.widget()}",
        *settings.arguments,
        *(f"--exclude={quote(page, safe=_PLAIN_IN_ADDRESS)}" for page in hidden),
    ]
    return subprocess.run(
        command, cwd=home, capture_output=True, encoding="utf-8", errors="replace", check=False
    )


@contextmanager
def _home_page(site: Path) -> Iterator[None]:
    """Lends a site an empty home page. Without one, a theme's scripts can pass for a library."""
    page = site / "index.html"
    is_lent = not page.exists()
    if is_lent:
        page.touch()
    try:
        yield
    finally:
        if is_lent:
            page.unlink()


def _report(messages: str, settings: Settings, log: Log) -> None:
    """Passes on the trainer's warnings and its count, but not its advice on pasting a tag."""
    for line in messages.splitlines():
        idle = _IDLE_PATTERN.fullmatch(line)
        if idle and int(idle[1]) > settings.count({"--exclude"}):
            # A hidden page that has no text is no mistake of the owner's.
            continue
        if line.startswith("warning: "):
            log.warning(line.removeprefix("warning: "))
        elif line.startswith("Indexed "):
            log.info(line)


def _box_script(settings: Settings) -> str:
    attributes = {"dialog": "", "label": settings.label}
    if settings.hotkey:
        attributes["hotkey"] = settings.hotkey
    if settings.count(_NETWORK_FLAGS):
        attributes["networks"] = ""
    source = Path(__file__).with_name("_site_box.js").read_text(encoding="utf-8")
    # The braces keep its names apart from those of the theme's scripts.
    return f'"use strict";\n{{\n{source}\naddBox({json.dumps(attributes)});\n}}\n'

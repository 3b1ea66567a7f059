"""A Sphinx extension that indexes the built site, and adds the search box to its pages.

Add `"showtell.sphinx"` to `extensions` in `conf.py`.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.builders.singlehtml import SingleFileHTMLBuilder
from sphinx.errors import ConfigError
from sphinx.util import logging

from . import _site

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata

__all__ = ["setup"]

_LOGGER = logging.getLogger(__name__)
#: The fields with which a page stays out of Sphinx's own search.
_NO_SEARCH = {"no-search", "nosearch"}
#: Sphinx's default is 500. Other extensions may still change the pages when the build finishes.
_LATE = 900


class _Log:
    def info(self, message: str) -> None:
        _LOGGER.info("showtell: %s", message)

    def warning(self, message: str) -> None:
        _LOGGER.warning("showtell: %s", message, type="showtell")


def _site_builder(app: Sphinx) -> StandaloneHTMLBuilder | None:
    """EPUB, help files and JSON come from HTML builders too, but are no sites."""
    builder = app.builder
    if not isinstance(builder, StandaloneHTMLBuilder) or builder.embedded:
        return None
    # One long page is for printing and saving, and Sphinx gives it no search either.
    if isinstance(builder, SingleFileHTMLBuilder):
        return None
    return builder if builder.out_suffix in {".html", ".htm"} else None


def _settings(app: Sphinx) -> _site.Settings:
    config = app.config
    if not isinstance(config.showtell_arguments, list | tuple):
        raise ConfigError('showtell_arguments must be a list, such as ["--exclude", "news.html"]')
    arguments = [str(argument) for argument in config.showtell_arguments]
    return _site.Settings(str(config.showtell_label), config.showtell_hotkey, arguments)


def _add_scripts(app: Sphinx) -> None:
    if _site_builder(app):
        # A mistake is told before the build, which may be long.
        _settings(app)
        for script in _site.SCRIPTS:
            # Sphinx starts these paths from `_static`.
            app.add_js_file(f"../{script}", loading_method="defer")


def _index(app: Sphinx, error: Exception | None) -> None:
    builder = _site_builder(app)
    if error or not builder:
        return
    site = Path(app.outdir)
    names = [name for name, fields in app.env.metadata.items() if _NO_SEARCH & fields.keys()]
    pages = [Path(builder.get_outfilename(name)) for name in sorted(names)]
    hidden = [page.relative_to(site).as_posix() for page in pages]
    _site.add_search(site, Path(app.confdir), _settings(app), hidden, _Log())


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("showtell_label", _site.LABEL, "html")
    app.add_config_value("showtell_hotkey", "", "html")
    app.add_config_value("showtell_arguments", [], "html", types=[list, tuple])
    app.connect("builder-inited", _add_scripts)
    app.connect("build-finished", _index, priority=_LATE)
    return {"parallel_read_safe": True, "parallel_write_safe": True}

"""A MkDocs plugin that indexes the built site, and adds the search box to its pages.

Add `showtell` to `plugins` in `mkdocs.yml`.
"""

from pathlib import Path

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

from . import _site, _site_markdown

__all__ = ["Plugin"]

#: The lowest that MkDocs recommends. Other plugins may still write pages after the build.
_LAST = -100


# MkDocs has not typed the `__init_subclass__` of these two bases.
class _Options(Config):  # type: ignore[no-untyped-call]
    label = config_options.Type(str, default=_site.LABEL)
    hotkey = config_options.Type(str, default="")
    arguments = config_options.ListOfItems(config_options.Type(str), default=[])


class Plugin(BasePlugin[_Options]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        # A plugin that builds each language in turn passes the same configuration again.
        if _site_markdown.__name__ in config.markdown_extensions:
            return
        config.markdown_extensions.append(_site_markdown.__name__)
        for path in _site.SCRIPTS:
            script = config_options.ExtraScriptValue(path)
            script.defer = True
            config.extra_javascript.append(script)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._files = files

    @event_priority(_LAST)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        settings = _site.Settings(self.config.label, self.config.hotkey, self.config.arguments)
        home = Path(config.config_file_path or "").parent
        log = get_plugin_logger("showtell")
        _site.add_search(Path(config.site_dir), home, settings, self._hidden_pages(), log)

    def _hidden_pages(self) -> list[str]:
        """Those whose front matter keeps them out of Material's own search."""
        hidden = []
        for file in self._files.documentation_pages():
            search = file.page.meta.get("search") if file.page else None
            if isinstance(search, dict) and search.get("exclude"):
                hidden.append(file.dest_uri)
        return hidden

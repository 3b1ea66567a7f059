"""The Sphinx extension and the MkDocs plugin, as far as no browser is needed.

`www/tests/hosts.spec.ts` tries the box in each theme.
"""

import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from textwrap import indent

import pytest

import showtell

HTML_TABLE = "<table>\n  <tr><th>A</th><th>B</th></tr>\n  <tr><td>a</td><td></td></tr>\n</table>"
MARKDOWN_TABLE = "| A | B |\n|---|---|\n| a |   |"


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def run(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def sphinx(folder: Path, *flags: str, settings: str = "") -> subprocess.CompletedProcess[str]:
    home = "Home\n====\n\nPeel an orange.\n\n.. toctree::\n   :glob:\n\n   *\n"
    files = {
        "docs/conf.py": f'extensions = ["showtell.sphinx"]\n{settings}',
        "docs/index.rst": home,
        "docs/bread.rst": "Bread\n=====\n\nKnead the dough.\n",
    }
    write(folder, files)
    return run(folder, "sphinx", *flags, "docs", "site")


def mkdocs(folder: Path, options: str = "{}") -> subprocess.CompletedProcess[str]:
    extensions = "markdown_extensions: [admonition, md_in_html]"
    files = {
        "mkdocs.yml": f"site_name: Food\n{extensions}\nplugins: [search, showtell: {options}]\n",
        "docs/bread.md": "# Bread\n\nKnead the dough.\n",
    }
    write(folder, files)
    return run(folder, "mkdocs", "build", "--strict")


def pages_found(folder: Path, query: str) -> list[str]:
    hits = showtell.Pack(folder / "site/showtell").find(query)
    return [(hit.url or "").partition("#")[0] for hit in hits]


@pytest.mark.parametrize("builder", ["text", "latex", "epub", "json", "htmlhelp", "singlehtml"])
def test_a_builder_that_makes_no_site_is_left_alone(tmp_path: Path, builder: str) -> None:
    assert sphinx(tmp_path, "-b", builder).returncode == 0
    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    assert files
    assert not (tmp_path / "site/showtell").exists()
    assert not [path for path in files if b"showtell/box.js" in path.read_bytes()]


@pytest.mark.parametrize(
    ("builder", "page"),
    [("html", "bread.html"), ("dirhtml", "bread/index.html")],
)
def test_each_builder_of_a_site_gets_a_pack(tmp_path: Path, builder: str, page: str) -> None:
    assert sphinx(tmp_path, "-W", "-b", builder).returncode == 0
    assert pages_found(tmp_path, "knead dough")[0] == page


def test_sphinx_indexes_again_and_leaves_out_hidden_pages(tmp_path: Path) -> None:
    page = "Thé\n===\n\nBoil the water.\n"
    write(tmp_path, {"docs/thé (vert).rst": page, "docs/bare.rst": ":no-search:\n\nBare\n====\n"})
    assert sphinx(tmp_path, "-W").returncode == 0
    address = "th%C3%A9%20(vert).html"
    assert pages_found(tmp_path, "boil water")[0] == address

    write(tmp_path, {"docs/thé (vert).rst": f":no-search:\n\n{page}"})
    assert sphinx(tmp_path, "-W").returncode == 0
    assert address not in pages_found(tmp_path, "boil water")


def test_arguments_reach_the_trainer_with_paths_from_the_configuration(tmp_path: Path) -> None:
    write(tmp_path, {"oven.py": 'def bake():\n    """Heat a loaf."""\n'})
    settings = 'showtell_arguments = ["../oven.py", "--url=o.html#{id}", "--exclude", "bread.html"]'
    assert sphinx(tmp_path, "-W", settings=settings).returncode == 0
    assert pages_found(tmp_path, "heat a loaf")[0] == "o.html"
    assert "bread.html" not in pages_found(tmp_path, "knead dough")


def test_a_failure_is_a_warning_that_stops_a_strict_build(tmp_path: Path) -> None:
    lenient = sphinx(tmp_path, settings='showtell_arguments = ["--colour"]')
    assert lenient.returncode == 0
    assert "not indexed" in lenient.stderr and "--colour" in lenient.stderr
    assert (tmp_path / "site/bread.html").exists()
    assert not (tmp_path / "site/showtell/box.js").exists()

    strict = mkdocs(tmp_path, "{arguments: [--exclude, cake.html]}")
    assert strict.returncode != 0
    assert "names no entry" in strict.stderr


def test_arguments_in_one_string_are_refused(tmp_path: Path) -> None:
    build = sphinx(tmp_path, settings='showtell_arguments = "--encoder"')
    assert build.returncode != 0
    assert "showtell_arguments must be a list" in build.stderr


def test_mkdocs_needs_no_home_page_and_leaves_out_hidden_pages(tmp_path: Path) -> None:
    scripts = {f"docs/{name}.js": "export function knead() {}" for name in "abcdef"}
    hidden = "---\nsearch:\n  exclude: true\n---\n# Buns\n\nKnead more dough.\n"
    write(tmp_path, {"docs/buns.md": hidden, **scripts})
    assert mkdocs(tmp_path).returncode == 0
    assert pages_found(tmp_path, "knead dough") == ["bread/index.html"]
    assert not (tmp_path / "site/index.html").exists()


class Outline(HTMLParser):
    """The order of the tags that decide whether a browser keeps a table in its element."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.tags = ""
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag.lstrip("/") in {"p", "showtell-fill", "table"}:
            self.tags += f"<{tag}>"

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(f"/{tag}", [])


def test_a_table_stays_inside_its_element_however_it_is_written(tmp_path: Path) -> None:
    spaced = f'<showtell-fill engine="prior" markdown>\n\n{MARKDOWN_TABLE}\n\n</showtell-fill>'
    tight = f"<showtell-fill>\n{MARKDOWN_TABLE}\n</showtell-fill>"
    html = f"<showtell-fill>\n{indent(HTML_TABLE, '    ')}\n</showtell-fill>"
    forms = [
        spaced,
        tight,
        html,
        f"<showtell-fill>{HTML_TABLE}</showtell-fill>",
        f"Text just above.\n{tight}\nText just below.",
        f"<div markdown>\n{tight}\n</div>",
        f"!!! note\n\n{indent(spaced, '    ')}",
        f"!!! note\n\n{indent(html, '    ')}",
    ]
    pages = {f"docs/{number}.md": form for number, form in enumerate(forms)}
    write(tmp_path, {**pages, "docs/code.md": f"```\n{tight}\n```\n\n{indent(tight, '    ')}"})
    assert mkdocs(tmp_path).returncode == 0

    for number, form in enumerate(forms):
        tags = Outline((tmp_path / f"site/{number}/index.html").read_text("utf-8")).tags
        assert "<showtell-fill><table></table></showtell-fill>" in tags, form
        assert tags.count("<p>") == tags.count("</p>") and "<p><showtell-fill>" not in tags, form
    code = (tmp_path / "site/code/index.html").read_text("utf-8")
    assert code.count(tight.replace("<", "&lt;").replace(">", "&gt;")) == 2

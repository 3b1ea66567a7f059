//! An entry stands under the name that users write, once.

mod desk;

use self::desk::{Desk, entry, shown};

const ROOT: &str = r#"
from frames.core.frame import Frame, Series
from frames import errors, plot
Table = Frame
__all__ = ["Frame", "Series", "Table", "errors", "plot"]
"#;
const FRAME: &str = r#"
from frames._docs import copy_doc, shared
from frames._fast import Engine

class Generic:
    def head(self, n):
        """The first rows.

        Examples
        --------
        >>> df = Frame()
        >>> df.head(2).group()
        """
class Texts:
    def contains(self, pattern):
        """Look for a pattern."""
class DateNameSpace:
    def year(self):
        """The year."""
class Groups:
    def count(self):
        """Count each group."""
class Frame(Generic):
    engine = Engine()
    def group(self) -> Groups:
        """Group rows."""
    def cluster(self):
        """Cluster rows.

        .. deprecated:: 2.0
           Use :meth:`Frame.group` instead.
        """
class Series(Generic):
    str = Accessor("str", Texts)
    @property
    def dt(self) -> DateNameSpace:
        """Dates."""
"#;
const PLOT: &str = r#"
from frames.core.frame import Frame
from frames._fast import Engine
from frames import _docs
_docs.register(arrows_doc="Draw arrows.")

@_docs.copy(Frame.group)
def grouped(): return Engine()
@_docs.interpolate
def arrows():
    """%(arrows_doc)s"""
"#;

fn frames() -> Desk {
    Desk::with(&[
        ("frames/__init__.py", ROOT),
        ("frames/core/__init__.py", ""),
        ("frames/core/frame.py", FRAME),
        ("frames/_fast.py", "class Engine: ..."),
        ("frames/errors.py", ""),
        ("frames/plot.py", PLOT),
        ("frames/lab.py", "from frames.plot import *"),
        ("frames/test.py", "def client(): ..."),
    ])
}

#[test]
fn python_members_accessors_and_copied_docstrings() {
    let (entries, _) = frames().entries("frames");
    assert_eq!(
        shown(&entries),
        [
            "frames.Frame()",
            "frames.Frame.cluster() Cluster rows.",
            "frames.Frame.group() Group rows.",
            "frames.Frame.head(n) The first rows.",
            "frames.Series()",
            "frames.Series.dt Dates.",
            "frames.Series.dt.year() The year.",
            "frames.Series.head(n) The first rows.",
            "frames.Series.str",
            "frames.Series.str.contains(pattern) Look for a pattern.",
            "frames.core.frame.Groups()",
            "frames.core.frame.Groups.count() Count each group.",
            "frames.plot.arrows() Draw arrows.",
            "frames.plot.grouped() Group rows.",
            "frames.test.client()",
        ]
    );
    assert_eq!(entry(&entries, "frames.Frame").aliases, ["frames.Table"]);
    assert_eq!(
        entry(&entries, "frames.Frame.head").example,
        ">>> df = Frame()\n>>> df.head(2).group()"
    );
    assert_eq!(entry(&entries, "frames.Frame.cluster").successor, "frames.Frame.group");
    assert!(
        entry(&entries, "frames.Frame.group").uses > entry(&entries, "frames.Frame.cluster").uses
    );
}

#[test]
fn an_inventory_may_have_an_internal_or_an_inherited_name() {
    let source = "class A:\n def go(self): 'Go.'\nclass B(A): ...";
    let desk = frames();
    desk.write("frames/errors.py", source);
    let names = ["frames.core.frame.Generic.head", "frames.errors.B.go"];
    desk.write_inventory(
        "objects.inv",
        &names.map(|name| format!("{name} py:method 1 api.html#$ -\n")).concat(),
    );
    let (entries, _) = desk.entries("frames --inventory objects.inv --require-links");
    assert_eq!(entries.iter().map(|entry| &entry.id).collect::<Vec<_>>(), names);
}

#[test]
fn a_namespace_package_keeps_its_prefix() {
    let desk = Desk::with(&[
        ("cloud/core/__init__.py", "from cloud.core._a import open"),
        ("cloud/core/_a.py", "def open(): ..."),
    ]);
    for source in ["cloud", "cloud/core"] {
        assert_eq!(shown(&desk.entries(source).0), ["cloud.core.open()"]);
    }
}

#[test]
fn npm_subpaths_and_conditions_are_followed() {
    let manifest = r#"{"name": "web", "exports": {
        ".": {"import": {"types": "./index.d.ts"}}, "./cookie": "./cookie.js", "./jwt": {"types": "./jwt.d.ts"}, "./utils/*": "./*.js"}}"#;
    let desk = Desk::with(&[
        ("web/package.json", manifest),
        ("web/index.d.ts", "export function serve(app): void"),
        (
            "web/cookie.d.ts",
            "export function verify(cookie): void; export { serve } from './index'",
        ),
        ("web/jwt.d.ts", "export function verify(token): void"),
        ("bare/package.json", r#"{"name": "fast-web", "exports": {"types": "./main.d.ts"}}"#),
        (
            "bare/main.d.ts",
            "declare function e(): void; declare namespace e { function json(): void } export = e;",
        ),
    ]);
    let (entries, log) = desk.entries("web");
    assert_eq!(shown(&entries), ["serve(app)", "verify(token)", "web/cookie.verify(cookie)"]);
    assert!(
        entry(&entries, "verify").context == "web/jwt" && log.contains("patterns: web/utils/*"),
        "{log}"
    );
    assert_eq!(shown(&desk.entries("bare").0), ["fastWeb()", "fastWeb.json()"]);
}

#[test]
fn comments_are_read_from_javascript_and_from_what_declarations_were_made_of() {
    let desk = Desk::with(&[
        ("es/package.json", r#"{"name": "es", "module": "index.js"}"#),
        ("es/index.js", "export { default as map } from './map.js';"),
        (
            "es/map.js",
            "function help() {}\n/** Maps.\n * @example\n *   R.map(f, [1])\n */\nvar map = curry(function (f, list) {});\nexport default map;",
        ),
        ("old/package.json", r#"{"name": "old", "main": "main.js"}"#),
        (
            "old/main.js",
            "exports.pad = require('./pad');\n/** Trims. */\nexports.trim = (text) => text;",
        ),
        ("old/pad.js", "/** Pads. */\nfunction pad(text, width) {}\nmodule.exports = pad;"),
        ("ts/package.json", r#"{"name": "ts", "types": "dist/index.d.ts"}"#),
        (
            "ts/dist/index.d.ts",
            "export function scan(f): void;\n/** @deprecated */\nexport function scan(f, self): void;",
        ),
        ("ts/dist/index.d.ts.map", r#"{"sources": ["../src/index.ts"]}"#),
        (
            "ts/src/index.ts",
            "export function scan(f): void;\n/** Scans. */\nexport function scan(f, self?) {}",
        ),
    ]);
    let (entries, _) = desk.entries("es old ts");
    assert_eq!(
        shown(&entries),
        [
            "map(f, list) Maps.",
            "pad(text, width) Pads.",
            "scan(f, self) Scans.",
            "trim(text) Trims."
        ]
    );
    assert!(entries[0].example == "R.map(f, [1])" && !entries[2].deprecated);
}

#[test]
fn common_js_is_followed_through_whole_modules_and_their_members() {
    let desk = Desk::with(&[
        ("text/package.json", r#"{"name": "text", "main": "index.js"}"#),
        ("text/index.js", "module.exports = require('./lib');"),
        ("text/lib/index.js", "const { pad } = require('./pad');\nmodule.exports = { pad };"),
        ("text/lib/pad.js", "/** Pads. */\nexports.pad = (text, width) => text;"),
    ]);
    assert_eq!(shown(&desk.entries("text").0), ["pad(text, width) Pads."]);
}

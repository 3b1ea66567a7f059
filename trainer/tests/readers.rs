//! Python, Rust, TypeScript modules and OpenAPI, with their links and a maintainer's phrases.

mod desk;

use showtell::find::{Entry, Pack, Request};
use std::process::Command;

use self::desk::{Desk, entry, shown};

fn url<'e>(entries: &'e [Entry], id: &str) -> Option<&'e str> {
    entry(entries, id).url.as_deref()
}

const OVEN: &str = r#"
from typing import overload
from os.path import join

__all__ = ["Oven"]
__all__ += ["bake"]

class _Base:
    def stop(self):
        """Turn it off."""
    def start(self):
        """Turn it on."""

class Oven(_Base):
    """Heats things."""
    def __init__(self, watts: int = 900, *, fan=False): ...
    def start(self, delay): ...
    @property
    def heat(self):
        """In degrees."""
    @heat.setter
    def heat(self, value): ...
    def _wire(self): ...

@overload
def bake(dough: str) -> str: ...
def bake(dough, minutes=5, **options):
    """bake(dough[, minutes]) -> bread

    Put ``dough`` in an :class:`~kitchen.Oven`, as `the book <https://example.org>`_
    *says*.

    Parameters
    ----------
    dough : str
    """

def helper(): ...
"#;

fn kitchen() -> Desk {
    Desk::with(&[
        (
            "src/kitchen/__init__.py",
            "from ._oven import *\nfrom .tools import cut as slice, whisk\nfrom . import loop\nopen('ran', 'w')",
        ),
        ("src/kitchen/_oven.py", OVEN),
        (
            "src/kitchen/tools.py",
            "try:\n    from _fast import cut\nexcept ImportError:\n    def cut(loaf):\n        'Cut it.'\ndef whisk(): ...",
        ),
        ("src/kitchen/loop.py", "from .loop import *\nfrom .loop import a as a"),
        ("src/kitchen/fast.pyi", "def chill(jar: bytes) -> None: ..."),
        ("src/kitchen/tests/test_oven.py", "def test_bake(): ..."),
        ("setup.py", "def build(): ..."),
    ])
}

#[test]
fn a_python_package_is_listed_under_its_public_names_without_being_run() {
    let desk = kitchen();
    desk.write("src/kitchen/broken.py", "\n)))");
    desk.write("src/kitchen/latin.py", b"# \xe9");
    let (entries, log) = desk.entries(".");
    assert_eq!(
        shown(&entries),
        [
            "kitchen.Oven(watts, fan) Heats things.",
            "kitchen.Oven.heat In degrees.",
            "kitchen.Oven.start(delay) Turn it on.",
            "kitchen.Oven.stop() Turn it off.",
            "kitchen.bake(dough, minutes, **options) Put dough in an Oven, as the book says.",
            "kitchen.fast.chill(jar)",
            "kitchen.slice(loaf) Cut it.",
            "kitchen.tools.cut(loaf) Cut it.",
            "kitchen.whisk()",
        ]
    );
    for named in ["broken.py:2", "latin.py:1", "setup.py", "kitchen._oven", "tests"] {
        assert!(log.contains(named), "{named}: {log}");
    }
    assert!(desk.read("ran").is_none() && entries[0].api == "kitchen");
}

#[test]
fn the_interpreter_lists_compiled_modules() {
    let python = std::env::var("SHOWTELL_PYTHON").unwrap_or("python3".into());
    let (entries, log) = Desk::new()
        .entries(&format!("--import math --import os --import no_such --python {python}"));
    let all = shown(&entries);
    assert!(all.contains(&"math.sqrt(x) Return the square root of x.".into()));
    assert!(all.iter().any(|entry| entry.starts_with("os.path.join(")));
    assert!(log.contains("failed to import: no_such"), "{log}");
    assert!(
        Desk::new().run("index --import os --python absent -o pack", false).contains("--python")
    );
}

#[test]
fn links_come_from_an_inventory_or_a_template() {
    let desk = kitchen();
    desk.write_inventory(
        "objects.inv",
        "kitchen.tools.whisk py:function 1 tools.html#$ -\nkitchen.tools.whisk fast std:term -1 terms.html#fast -\n",
    );
    for (flags, start) in [("", ""), ("--url /v2/", "/v2/")] {
        let (entries, log) =
            desk.entries(&format!("src --inventory objects.inv --require-links {flags}"));
        assert_eq!(shown(&entries), ["kitchen.tools.whisk()"]);
        assert_eq!(entries[0].url, Some(format!("{start}tools.html#kitchen.tools.whisk")));
        assert!(log.contains("the inventory does not have: kitchen.Oven"), "{log}");
    }
    let (entries, _) =
        desk.entries("src --url {owner}.html#{name} --exclude kitchen.tools --exclude *.st*");
    assert_eq!(url(&entries, "kitchen.Oven.heat"), Some("kitchen.Oven.html#heat"));
    assert!(entries.iter().all(|entry| !entry.id.contains("tools") && !entry.id.contains(".st")));
    assert!(
        desk.run("index src -o pack --require-links", false).contains("have no link: kitchen.")
    );
    assert!(
        desk.run("index src -o pack --inventory setup.py", false)
            .contains("not a Sphinx inventory")
    );
    assert!(desk.run("index src -o pack --url {page}", false).contains("{id}"));
}

#[test]
fn a_maintainer_adds_phrases_and_scores_the_pack() {
    let desk = kitchen();
    desk.write("phrases.jsonl", r#"{"id": "kitchen.tools.whisk", "phrases": ["beat eggs"]}"#);
    desk.run("index src --phrases phrases.jsonl -o pack", true);
    let pack = Pack::from_bytes(&desk.read("pack/pack.bin").unwrap()).unwrap();
    assert_eq!(
        pack.find(&Request::new("how do I beat an egg?")).unwrap().results[0].id,
        "kitchen.whisk"
    );

    let questions = r#"{"query": "eggs", "gold": ["kitchen.whisk"]}
        {"query": "eggs", "gold": ["kitchen.gone"]}"#;
    desk.write("questions.jsonl", questions);
    let log = desk.run("eval questions.jsonl --pack pack --engine auto --failures", true);
    for part in [
        "50.0   50.0   50.0",
        "questions.jsonl:2: the pack has no entry",
        "kitchen.gone is not found",
    ] {
        assert!(log.contains(part), "{log}");
    }
    desk.write("phrases.jsonl", r#"{"id": "kitchen.gone", "phrases": ["x"]}"#);
    assert!(
        desk.run("index src --phrases phrases.jsonl -o pack", false).contains("phrases.jsonl:1")
    );
}

#[test]
fn a_crate_links_to_the_pages_that_rustdoc_writes() {
    let source = "
        pub use inner::*;
        pub use tools::cut as slice;
        pub use std::mem::swap;
        mod inner {
            /// Heats [`things`](Self), *slowly*.
            #[derive(Clone)]
            pub struct Oven;
            impl Oven {
                /// Starts an [`Oven`].
                ///
                /// # Examples
                pub fn start(&self, delay: u8) {}
                fn wire() {}
            }
        }
        pub mod tools {
            pub fn cut(loaf: &str) {}
            pub trait Stir { fn stir(&self); }
            #[doc(hidden)]
            pub fn secret() {}
        }
        #[macro_export]
        macro_rules! bake { () => {} }";
    let desk = Desk::with(&[("kitchen.rs", source)]);
    for format in ["html", "json"] {
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.args([
            "kitchen.rs",
            "--edition=2021",
            "-Zunstable-options",
            "--output-format",
            format,
        ]);
        assert!(
            rustdoc.current_dir(&desk.0).env("RUSTC_BOOTSTRAP", "1").status().unwrap().success()
        );
    }
    let (entries, log) = desk.entries("doc/kitchen.json");
    assert_eq!(
        shown(&entries),
        [
            "kitchen::Oven Heats things, slowly.",
            "kitchen::Oven::start(delay) Starts an Oven.",
            "kitchen::bake!",
            "kitchen::slice(loaf)",
            "kitchen::tools::Stir",
            "kitchen::tools::Stir::stir()",
            "kitchen::tools::cut(loaf)",
        ]
    );
    assert!(log.contains("other crates: kitchen::swap"), "{log}");
    for url in entries.iter().map(|entry| entry.url.as_deref().unwrap()) {
        let (page, anchor) = url.split_once('#').unwrap_or((url, "main-content"));
        let page = String::from_utf8(desk.read(&format!("doc/{page}")).expect(url)).unwrap();
        assert!(page.contains(&format!("id=\"{anchor}\"")), "{url}");
    }
    desk.write("old.json", r#"{"format_version": 20, "index": {}}"#);
    let log = desk.run("index old.json -o pack", false);
    assert!(
        log.contains("version 20") && log.contains("from 35 on") && log.contains("cargo rustdoc")
    );
}

#[test]
fn an_npm_package_is_listed_by_what_it_exports() {
    let desk = Desk::with(&[
        ("package.json", r#"{"name": "@types/kitchen", "types": "dist/main.d.ts"}"#),
        (
            "dist/main.d.ts",
            "export * from './oven.js'; export { cut as slice } from './tools'; export * as jars from './jars'; export { x } from 'other';",
        ),
        (
            "dist/oven.d.ts",
            "import { Base } from './tools'; export * from './main'; export declare class Oven extends Base { constructor() }",
        ),
        (
            "dist/tools.d.ts",
            "export declare class Base { stop(): void }\n/** Cuts. */ export function cut(loaf: string): void; export function secret(): void;",
        ),
        (
            "dist/jars/index.d.ts",
            "/// <reference path=\"more.d.ts\" />\nexport declare const shelf: Shelf; interface Shelf {} export {};",
        ),
        (
            "dist/jars/more.d.ts",
            "export {}; declare module './index' { interface Shelf { take(n: number): void } }",
        ),
    ]);
    let (entries, log) = desk.entries(".");
    assert_eq!(
        shown(&entries),
        ["Oven.prototype.stop()", "jars.shelf.take(n)", "new Oven()", "slice(loaf) Cuts."]
    );
    assert!(
        log.contains("not exported: Base, secret")
            && log.contains("other packages: x")
            && log.contains("of kitchen"),
        "{log}"
    );
}

#[test]
fn openapi_gives_an_entry_for_each_operation() {
    let description = "
openapi: 3.1
info: {title: Pet Shop}
paths:
  /pets:
    get:
      operationId: listPets
      summary: List pets
      externalDocs: {url: 'https://example.org/pets'}
      responses: {200: {description: Fine}}
    post:
      description: <p>Adds a <b>pet</b>.</p>
  /pets/{id}: {$ref: 'more/pet.json#/item'}
  /loop: {$ref: '#/paths/~1loop'}
";
    let desk = Desk::with(&[
        ("api/shop.yaml", description),
        (
            "api/more/pet.json",
            r#"{"item": {"delete": {"description": "Removes [one](x) `pet`."}}}"#,
        ),
        ("api/old.json", r#"{"swagger": "1.2"}"#),
    ]);
    let (entries, log) = desk.entries("api");
    assert_eq!(
        shown(&entries),
        ["DELETE /pets/{id} Removes one pet.", "GET /pets List pets", "POST /pets Adds a pet."]
    );
    assert_eq!(
        (url(&entries, "listPets"), &entries[0].api[..]),
        (Some("https://example.org/pets"), "pet-shop")
    );
    assert!(log.contains("/loop") && log.contains("old.json: this is Swagger 1.2"), "{log}");
}

#[test]
fn swagger_merge_keys_huge_numbers_and_keys_beside_a_reference_are_read() {
    let description = "
swagger: '2.0'
x-shared: &shared
  get: {summary: Show it, deprecated: true}
paths:
  /a:
    <<: *shared
    put: {summary: Set it, parameters: [{name: limit, description: How many, minimum: -9223372036854776000}]}
  /b:
    $ref: '#/x-shared'
    post: {summary: Add it}
";
    let (entries, _) = Desk::with(&[("api.yaml", description)]).entries("api.yaml");
    assert_eq!(
        shown(&entries),
        ["GET /a Show it", "GET /b Show it", "POST /b Add it", "PUT /a Set it"]
    );
    assert!(entries[0].deprecated && entries[3].body == "limit: How many");
}

#[test]
fn an_output_never_replaces_what_is_not_a_packs() {
    let line = r#"{"api": "a", "id": "f", "signature": "f()", "note": "mine"}"#;
    let desk = Desk::with(&[("a.jsonl", line), ("pack/encoder.bin", "another program's")]);
    assert!(desk.run("index a.jsonl -o ./a.jsonl", false).contains("would be lost"));
    assert!(desk.run("index a.jsonl -o pack", true).contains("left alone"));
    assert_eq!(desk.read("a.jsonl").unwrap(), line.as_bytes());
    assert_eq!(desk.read("pack/encoder.bin").unwrap(), b"another program's");
}

#[test]
fn runs_at_once_leave_a_list_that_is_its_packs() {
    let desk = Desk::new();
    let start = |count: usize| {
        let line =
            |at| format!("{{\"api\": \"a\", \"id\": \"f{at}\", \"signature\": \"f{at}()\"}}\n");
        desk.write(&format!("{count}.jsonl"), (0..count).map(line).collect::<String>());
        desk.command(&format!("index {count}.jsonl -o pack")).spawn().unwrap()
    };
    let runs: Vec<_> = (1..=8).map(start).collect();
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let list: serde_json::Value =
        serde_json::from_slice(&desk.read("pack/pack.json").unwrap()).unwrap();
    assert_eq!(list["pack"]["bytes"], desk.read("pack/pack.bin").unwrap().len());
}

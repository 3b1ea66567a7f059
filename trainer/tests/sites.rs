//! Built sites and folders of Markdown. The page's tests run the real generators.

mod desk;

use std::process::Command;

use showtell::find::{Entry, Kind, Pack, Request};

use self::desk::{Desk, entry, shown};

fn links(entries: &[Entry]) -> Vec<&str> {
    entries.iter().map(|entry| entry.url.as_deref().unwrap()).collect()
}

fn sphinx_page(content: &str) -> String {
    format!(
        "<title>Docs</title><nav>Menu</nav><div class=sphinxsidebar>Contents</div>\
         <div role=main>{content}<p>Was this page helpful?</div><footer>Copyright</footer>"
    )
}

fn sphinx() -> Desk {
    let api = r##"<section id=api><h1>API<a class=headerlink>¶</a></h1>
        <dl class="py class"><dt id=kitchen.Oven><span class=descname>Oven</span>(watts: dict[str, int] = {'a': 1})</dt>
        <dd><p>Heats <b>things.<dl class="py method">
          <dt id=kitchen.Oven.start><span class=descname>start</span>(delay[, fan])</dt>
          <dd><p>Turns it on.<div class=deprecated><p>Deprecated since 2: use Oven() instead.</div></dd></dl>
        <p>It has a door.</dd></dl></section>"##;
    let guide = "<section id=baking><h1><span class=section-number>1. </span>Baking</h1><p>Start here.\
        <section id=bread><h2>Bread</h2><p>Knead &lt;well&gt;.<pre>  Oven(900)</pre></section></section>";
    let desk = Desk::with(&[
        ("html/api.html", &sphinx_page(api)),
        ("html/my guide.html", &sphinx_page(guide)),
        ("html/index.html", &sphinx_page("<h1>Home</h1><div class=toctree-wrapper>Baking</div>")),
        ("html/genindex.html", &sphinx_page("<h1>Index</h1><p>Oven")),
        ("html/old.html", "<meta http-equiv=refresh content='0;url=api.html'><p>Moved"),
        ("html/_downloads/demo.py", "def stray(): ..."),
        (
            "kitchen/__init__.py",
            "class Oven:\n 'Bakes.'\n def __init__(self, watts): ...\ndef secret(): ...",
        ),
    ]);
    desk.write_inventory("html/objects.inv", "kitchen.Oven py:class 1 api.html#$ -\n");
    desk
}

#[test]
fn a_sphinx_site_gives_its_calls_and_its_sections_and_no_navigation() {
    for sources in ["html", "html kitchen"] {
        let (entries, _) = sphinx().entries(sources);
        assert_eq!(
            shown(&entries),
            [
                "Baking Start here.",
                "Bread Knead <well>.",
                "kitchen.Oven(watts) Heats things.",
                "kitchen.Oven.start(delay, fan) Turns it on."
            ]
        );
        assert_eq!(
            links(&entries),
            [
                "my%20guide.html#baking",
                "my%20guide.html#bread",
                "api.html#kitchen.Oven",
                "api.html#kitchen.Oven.start"
            ]
        );
        let [_, bread, oven, start] = &entries[..] else { unreachable!() };
        assert_eq!(
            (bread.kind, &bread.context[..], &bread.body[..]),
            (Kind::Guide, "Baking", "Oven(900)")
        );
        assert_eq!((&oven.api[..], &oven.body[..], oven.uses), ("kitchen", "It has a door.", 2));
        assert!(start.deprecated && !oven.deprecated);
    }
}

#[test]
fn markdown_is_cut_at_its_headings() {
    let start = "---\ntitle: Getting started\n---\nInstall it.\n\n## Set `it` up\n\nFirst.\n\n## Set it up\n\nAgain.";
    let desk = Desk::with(&[
        ("docs/guide/start.md", start),
        ("docs/README.md", "# API\n\n### `fs.copy(from, to)` {#copy}\n\nCopies a file."),
        ("docs/conf.py", "def setup(): ..."),
    ]);
    let (entries, _) = desk.entries("docs");
    assert_eq!(
        shown(&entries),
        [
            "Getting started Install it.",
            "Set it up First.",
            "Set it up Again.",
            "fs.copy(from, to) Copies a file."
        ]
    );
    assert_eq!(
        links(&entries),
        [
            "guide/start.html",
            "guide/start.html#set-it-up",
            "guide/start.html#set-it-up-1",
            "index.html#copy"
        ]
    );
    desk.run("index docs -o pack --exclude guide/", true);
    let pack = Pack::from_bytes(&desk.read("pack/pack.bin").unwrap()).unwrap();
    assert_eq!(
        (pack.len(), &pack.find(&Request::new("duplicate a file")).unwrap().results[0].id[..]),
        (1, "fs.copy")
    );
}

#[test]
fn calls_of_one_name_on_two_pages_keep_their_own_texts() {
    let desk = Desk::with(&[
        ("docs/cache.md", "### get(key)\n\nLooks it up."),
        ("docs/extending-openapi.md", "### get(url)\n\nFetches it.\n\nIt waits."),
        ("docs/index.html", "<div id=app></div>"),
    ]);
    assert_eq!(shown(&desk.entries("docs").0), ["get(key) Looks it up.", "get(url) Fetches it."]);
}

#[test]
fn notes_beside_a_listing_do_not_make_a_site() {
    let desk = Desk::with(&[("api/notes.md", "# Notes\n\nNone yet.")]);
    let lines =
        [&b"{\"id\": \"caf\xe9\"}\n"[..], br#"{"api": "a", "id": "f", "signature": "f()"}"#];
    desk.write("api/listed.jsonl", lines.concat());
    let (entries, log) = desk.entries("api");
    assert_eq!(shown(&entries), ["f()"]);
    assert!(log.contains("listed.jsonl:1: the text is not UTF-8"), "{log}");
}

#[test]
fn rustdocs_pages_give_its_items_without_what_every_type_has() {
    let source = "//! A kitchen.\n/// Heats.\n#[derive(Clone)] pub struct Oven;\n\
        impl Oven {\n/// Starts it.\n///\n/// # Panics\n/// If it is open.\n pub fn start<T: Fn(u8, u8)>(&self, delay: Option<(u8, u8)>, then: T) {} }\n\
        /// Cuts.\n#[deprecated(note = \"use Oven\")] pub fn cut(loaf: &str) {}";
    let desk = Desk::with(&[("kitchen.rs", source)]);
    assert!(
        Command::new("rustdoc")
            .args(["-Awarnings", "kitchen.rs"])
            .current_dir(&desk.0)
            .status()
            .unwrap()
            .success()
    );
    let (entries, _) = desk.entries("doc");
    assert_eq!(
        shown(&entries),
        [
            "Crate kitchen A kitchen.",
            "kitchen::Oven Heats.",
            "kitchen::Oven::start(delay, then) Starts it.",
            "kitchen::cut(loaf) Cuts."
        ]
    );
    let start = entry(&entries, "kitchen::Oven::start");
    assert_eq!(start.url.as_deref(), Some("kitchen/struct.Oven.html#method.start"));
    assert!(start.body.contains("If it is open") && entry(&entries, "kitchen::cut").deprecated);
}

#[test]
fn deep_and_binary_pages_are_read_without_a_crash() {
    let desk = Desk::with(&[(
        "site/index.html",
        &format!("<h1>Deep</h1>{}down here", "<span>".repeat(20_000)),
    )]);
    desk.write("site/noise.html", [0xff, 0xfe, 0, b'<']);
    assert_eq!(shown(&desk.entries("site").0)[0], "Deep down here");
}

#[test]
fn finds_weights_are_fitted_to_questions() {
    let desk = sphinx();
    desk.run("index html -o pack", true);
    let questions = r#"{"query": "heat things", "gold": ["kitchen.Oven"]}
        {"query": "knead", "pages": ["my%20guide.html"]}"#;
    desk.write("asked.jsonl", questions);
    desk.write("none.jsonl", r#"{"query": "has the train left"}"#);
    let log =
        desk.run("fit-find pack=asked.jsonl --unanswerable none.jsonl --folds 2 -o find.tsv", true);
    assert!(log.contains("| asked | 2 | 100.0 |"), "{log}");
    let (fitted, shipped) = (
        String::from_utf8(desk.read("find.tsv").unwrap()).unwrap(),
        include_str!("../../models/find.tsv"),
    );
    let column = |table: &str, at: usize| {
        table.lines().map(|line| line.split('\t').nth(at).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(|at| column(&fitted, at) == column(shipped, at)),
        [true, true, true, false, true]
    );
}

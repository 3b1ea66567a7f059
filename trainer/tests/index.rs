use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use showtell::find::{Engine, Hit, Pack, Request};
use tempfile::TempDir;

const ROW: &str = r#"{"api": "os", "id": "mkdir", "signature": "mkdir(path)"}"#;

/// A folder whose `docs` holds these files.
fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join("docs").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn index(folder: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_trainer"));
    command.current_dir(folder).args(["index", "-o", "out"]).args(args).output().unwrap()
}

fn indexed(files: &[(&str, &str)]) -> Pack {
    let folder = project(files);
    let output = index(folder.path(), &["docs", "--api", "js"]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Pack::from_bytes(&fs::read(folder.path().join("out/pack.bin")).unwrap()).unwrap()
}

fn failure(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn find(pack: &Pack, query: &str) -> Vec<Hit> {
    let mut request = Request::new(query);
    (request.engine, request.k) = (Engine::Lexical, Request::MAX_K);
    pack.find(&request).unwrap().results
}

/// Every signature, sorted. The lexical search ranks them all, given one known word.
fn signatures(pack: &Pack, word: &str) -> Vec<String> {
    let mut signatures: Vec<String> =
        find(pack, word).into_iter().map(|hit| hit.signature).collect();
    signatures.sort();
    signatures
}

#[test]
fn json_lines_may_have_a_bom_crlf_blank_lines_and_no_api() {
    let text = format!("\u{feff}{ROW}\r\n\r\n{}\r\n", r#"{"id": "f", "signature": "f()", "x": 1}"#);
    let pack = indexed(&[("a.jsonl", text.as_str()), ("notes.txt", "not an entry")]);
    assert_eq!(pack.len(), 2);
    assert_eq!(pack.apis(), ["js", "os"]);
}

#[test]
fn a_bad_entry_is_named_by_file_and_line() {
    for (line, message) in [
        ("{oops", "invalid JSON"),
        ("[]", "must be a JSON object"),
        (r#"{"api": "os", "id": "f"}"#, "`signature`"),
        (r#"{"api": "os", "id": "", "signature": "f()"}"#, "blank `id`"),
        (ROW, "used twice"),
    ] {
        let folder = project(&[("a.jsonl", format!("{ROW}\n\n{line}\n").as_str())]);
        let output = index(folder.path(), &["docs"]);
        let log = String::from_utf8(output.stderr).unwrap();
        assert!(log.contains("a.jsonl:3") && log.contains(message), "{log}");
        // A line that cannot be read is skipped, and its file's other lines are kept.
        assert_eq!(output.status.success(), log.contains("skipped"), "{log}");
        assert_eq!(output.status.success(), log.contains("Indexed 1 entry"), "{log}");
    }
}

#[test]
fn a_failed_run_leaves_the_old_pack() {
    let folder = project(&[
        ("a.jsonl", ROW),
        ("empty.jsonl", "\n"),
        ("broken.d.ts", "\ninterface A { f(: }"),
        ("notes.txt", ""),
    ]);
    assert!(index(folder.path(), &["docs/a.jsonl", "docs/a.jsonl"]).status.success());
    let pack = || fs::read(folder.path().join("out/pack.bin")).unwrap();
    let old = pack();
    for (source, message) in [
        ("docs/empty.jsonl", "no entries"),
        ("docs/broken.d.ts", "broken.d.ts:2"),
        ("docs/notes.txt", "not a .jsonl"),
        ("docs/absent.jsonl", "absent.jsonl"),
    ] {
        let error = failure(index(folder.path(), &[source]));
        assert!(error.contains(message), "{error}");
        assert_eq!(pack(), old);
    }
}

#[test]
fn interfaces_take_the_names_of_their_values_across_files() {
    let types = "
        interface List<T> {
            map<U>(callback: (value: T) => U): U[];
            map<U>(callback: (value: T) => U, thisArg?: any): U[];
            readonly length: number;
            [Symbol.iterator](): any;
        }
        interface ListConstructor { new (...items: any[]): any[]; readonly prototype: any[] }
        interface ReadonlyList<T> { map<U>(callback: (value: T) => U): U[] }
        interface ListOptions { depth: number; onError?(error: Error): void }
        interface Math { abs(x: number): number; readonly key: unique symbol }
        interface Cursor { advance(): void }";
    let values = "
        interface ListConstructor { from(source: any): any[] }
        declare var List: ListConstructor;
        declare var Math: Math;
        declare const empty: List<never>;
        declare namespace Intl {
            interface Locale { maximize(): Locale }
            const Locale: { new (tag: string): Locale };
            function canonical(tag: string): string;
        }";
    assert_eq!(
        signatures(&indexed(&[("a.d.ts", types), ("more/b.d.ts", values)]), "list"),
        [
            "Cursor.prototype.advance()",
            "Intl.Locale.prototype.maximize()",
            "Intl.canonical(tag)",
            "List.from(source)",
            "List.prototype.length",
            "List.prototype.map(callback, thisArg)",
            "Math.abs(x)",
            "empty",
            "new Intl.Locale(tag)",
            "new List(...items)",
        ]
    );
}

#[test]
fn a_module_gives_its_functions_and_the_public_members_of_its_classes() {
    let module = "
        /** Talks to a server. */
        export declare class Client {
            constructor(url: string);
            static local(): Client;
            get open(): boolean;
            send({ body }: { body: string }): void;
            private retry;
            protected log(): void;
        }
        export declare const sleep: (ms: number) => Promise<void>;
        export default function connect(url: string): Client;";
    let pack = indexed(&[("index.d.ts", module)]);
    assert_eq!(
        signatures(&pack, "client"),
        [
            "Client.local()",
            "Client.prototype.open",
            "Client.prototype.send(options)",
            "connect(url)",
            "new Client(url)",
            "sleep(ms)",
        ]
    );
    assert_eq!(find(&pack, "server")[0].id, "new Client");
}

#[test]
fn jsdoc_gives_a_summary_and_phrases() {
    let text = "
        /**
         * Cuts a {@link Text} into
         * [pieces](pieces.html).
         *
         * Remarks.
         * @param {string} separator - A delimiter.
         * @returns The fragments.
         */
        // lint-disable-next-line
        declare function split(separator: string): string[];
        declare function join(parts: string[]): string;";
    let pack = indexed(&[("a.d.ts", text)]);
    for query in ["delimiter", "fragments"] {
        let hits = find(&pack, query);
        assert_eq!(hits[0].summary, "Cuts a Text into pieces.");
        assert_eq!(hits[1].summary, "");
    }
    // Only `auto` reads past the summary and the phrases.
    assert_eq!(pack.find(&Request::new("remarks")).unwrap().results[0].id, "split");
    assert!(find(&pack, "html").is_empty());
}

#[test]
fn a_family_of_classes_lists_its_members_once() {
    let class = |name: &str, doc: &str| {
        let methods: Vec<String> =
            (0..10).map(|n| format!("/** {doc} {n}. */ m{n}(): void;")).collect();
        format!("declare class {name} {{ {} }}\n", methods.join("\n"))
    };
    let family = ["Int16", "Int8", "Int32"].map(|name| class(name, "Reads")).concat();
    let other = class("Stream", "Writes");
    let pack = indexed(&[("a.d.ts", family.as_str()), ("b.d.ts", other.as_str())]);
    let all = signatures(&pack, "reads");
    let count = |start: &str| all.iter().filter(|signature| signature.starts_with(start)).count();
    assert_eq!(["new ", "Int8.", "Int16.", "Int32.", "Stream."].map(count), [4, 10, 0, 0, 10]);
}

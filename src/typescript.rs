//! Keeps the TypeScript declarations of the values that cross to JavaScript in step with Rust's types.
//!
//! ts-rs follows serde's `rename`, `rename_all`, `tag` and `skip`. But it makes a key optional only
//! if it has both `default` and `skip_serializing_if`, so a field with just one says `ts(optional)`.

use std::{any::TypeId, collections::BTreeMap, env, fs, path::Path};

use regex::Regex;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{fill, find, table};

const FILE: &str = "www/src/core/generated.ts";
const SWITCH: &str = "SHOWTELL_WRITE_TYPES";
const COMMAND: &str = "SHOWTELL_WRITE_TYPES=1 cargo test --lib typescript";

/// By their names in TypeScript, since ts-rs visits a type's parts in no fixed order.
#[derive(Default)]
struct Declarations(BTreeMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    /// Declares a type, and all that it is made of.
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in {
            return;
        }
        let config = Config::new();
        let name = T::ident(&config);
        if let Some((known, _)) = self.0.get(&name) {
            assert_eq!(*known, TypeId::of::<T>(), "two types are called {name}: rename one");
            return;
        }
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
        self.0.insert(name, (TypeId::of::<T>(), without_rust(&text)));
        T::visit_dependencies(self);
    }
}

/// Takes the examples and the links out of a declaration's comments, and calls `None` null.
fn without_rust(declaration: &str) -> String {
    let mut text = String::new();
    let mut is_example = false;
    for line in declaration.lines() {
        if line.starts_with(" * ```") {
            is_example = !is_example;
        } else if !is_example {
            text.push_str(line.trim_end());
            text.push('\n');
        }
    }
    let link = Regex::new(r"\[(`[^`]+`)\](\([^)]+\))?").unwrap();
    link.replace_all(&text, "$1").replace("`None`", "`null`").replace(" *\n */", " */")
}

fn generated() -> String {
    let mut all = Declarations::default();
    all.visit::<fill::Request>();
    all.visit::<fill::Reply>();
    all.visit::<fill::applied::Applied>();
    all.visit::<fill::Target>();
    all.visit::<fill::ExportOptions>();
    all.visit::<fill::Export>();
    all.visit::<fill::Phrase>();
    all.visit::<fill::Touch>();
    all.visit::<find::Request>();
    all.visit::<find::Reply>();
    all.visit::<table::Format>();
    all.visit::<table::Options>();
    all.visit::<table::edit::Change>();
    all.visit::<table::edit::Storage>();
    all.visit::<table::edit::Written>();
    let heading = format!("// Generated from Rust's types, so do not edit it. Run `{COMMAND}`.\n");
    all.0.into_values().fold(heading, |file, (_, declaration)| file + "\n" + &declaration)
}

#[test]
fn the_committed_types_are_those_of_rust() {
    let (path, wanted) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE), generated());
    if env::var_os(SWITCH).is_some() {
        fs::write(&path, &wanted).unwrap();
    }
    let committed = fs::read_to_string(&path).unwrap_or_default();
    assert!(committed.lines().eq(wanted.lines()), "{FILE} is out of date. Run `{COMMAND}`.");
}

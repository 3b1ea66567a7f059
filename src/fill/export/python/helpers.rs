//! The helpers and imports of an exported module. Whatever writes code asks for them by name.
//!
//! The helpers stand in the `.py` files beside this one, two blank lines apart. The first line of
//! each says what it needs in turn, which is imports and helpers that stand before it:
//!
//! ```python
//! # cell needs: DoesNotApply cell_or_blank collections.abc:Mapping
//! ```
//!
//! `tests/export/helpers.py` holds those lines, and each exported module, to what the code uses.

use std::cell::RefCell;

const FILES: [&str; 5] = [
    include_str!("cells.py"),
    include_str!("patterns.py"),
    include_str!("numerals.py"),
    include_str!("dates.py"),
    include_str!("computing.py"),
];

pub const DECIMAL: &str = "decimal:Decimal";

/// What some code has asked for. Each is a helper's name, a `module` or a `module:member`.
#[derive(Default)]
pub struct Needs(RefCell<Vec<&'static str>>);

/// What stands before that code in its module.
pub struct Preamble {
    pub imports: String,
    pub helpers: Vec<String>,
}

struct Helper<'a> {
    name: &'a str,
    /// With a space before each.
    needs: &'a str,
    code: &'a str,
}

impl<'a> Helper<'a> {
    /// A file's first block, with its docstring and imports, is none.
    fn of(block: &'a str) -> Option<Self> {
        let (line, code) = block.strip_prefix("# ")?.split_once('\n')?;
        let (name, needs) = line.split_once(" needs:")?;
        Some(Self { name, needs, code: code.trim() })
    }
}

/// Says whether it was there.
fn remove(names: &mut Vec<&str>, name: &str) -> bool {
    let count = names.len();
    names.retain(|own| *own != name);
    names.len() < count
}

impl Needs {
    /// Gives the name that code knows it by.
    pub fn ask(&self, need: &'static str) -> &'static str {
        self.0.borrow_mut().push(need);
        need.split_once(':').map_or(need, |(_, member)| member)
    }

    /// How many times something has been asked for.
    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    /// Forgets all but the first so many.
    pub fn truncate(&self, count: usize) {
        self.0.borrow_mut().truncate(count);
    }

    /// Takes out a helper that the caller will define, and says whether it was asked for.
    pub fn take(&self, name: &str) -> bool {
        remove(&mut self.0.borrow_mut(), name)
    }

    pub fn preamble(self) -> Preamble {
        let source = FILES.join("\n\n").replace("\r\n", "\n");
        let blocks: Vec<_> = source.split("\n\n\n").collect();
        let (mut open, mut helpers): (Vec<&str>, _) = (self.0.into_inner(), Vec::new());
        // A helper needs only earlier ones, so one pass from the end leaves nothing but imports.
        for helper in blocks.into_iter().rev().filter_map(Helper::of) {
            if remove(&mut open, helper.name) {
                open.extend(helper.needs.split(' ').skip(1));
                helpers.insert(0, helper.code.to_owned());
            }
        }
        Preamble { imports: import_lines(&open), helpers }
    }
}

/// Whole modules go first, and constants before other members, as `isort` has them.
fn import_lines(imports: &[&str]) -> String {
    let mut sorted = Vec::new();
    for import in imports {
        let (module, member) = import.split_once(':').unwrap_or((import, ""));
        let key = (!member.is_empty(), module, !member.contains('_'), member);
        if let Err(at) = sorted.binary_search(&key) {
            sorted.insert(at, key);
        }
    }
    let (mut lines, mut open) = (String::new(), "");
    for (has_member, module, _, member) in sorted {
        lines += &match has_member {
            false => format!("\nimport {module}"),
            true if open == module => format!(", {member}"),
            true => format!("\nfrom {module} import {member}"),
        };
        open = if has_member { module } else { "" };
    }
    lines.trim_start().into()
}

//! Finds the cells that a formula reads. Where its text does not tell, it may read any.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{
    area::Area,
    package::{Package, SheetPart},
    xml::{Element, within},
};
use crate::table::Error;

/// Functions that work out which cells to read.
const ROAMING: [&str; 2] = ["indirect", "offset"];

/// An area of the sheet at some place among the tabs.
pub type Reference = (usize, Area);

struct ExcelTable {
    reference: Reference,
    /// As in `[price]`.
    columns: Vec<String>,
}

/// All that a formula can name, in lower case.
pub struct Names {
    sheets: Vec<String>,
    /// A name may have a formula for each sheet.
    defined: BTreeMap<String, Vec<String>>,
    tables: BTreeMap<String, ExcelTable>,
}

impl Names {
    pub fn read(package: &mut Package, sheets: &[SheetPart]) -> Result<Self, Error> {
        let name = |element: &Element, key: &str| {
            element.attribute(key).unwrap_or_default().to_lowercase()
        };
        let (mut defined, mut tables) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        let main = package.main_part()?;
        for own in within(&Element::root(&package.read(&main)?)?.children()?, "definedNames")? {
            defined.entry(name(&own, "name")).or_default().push(own.text());
        }
        for (place, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| !sheet.part.is_empty())
        {
            for part in package.related(&sheet.part, "/table")?.into_values() {
                let xml = package.read(&part)?;
                let table = Element::root(&xml)?;
                let Some(area) = table.area() else { continue };
                let columns = within(&table.children()?, "tableColumns")?;
                let columns =
                    columns.iter().map(|own| format!("[{}]", name(own, "name"))).collect();
                tables.insert(
                    name(&table, "displayName"),
                    ExcelTable { reference: (place, area), columns },
                );
            }
        }
        Ok(Self {
            sheets: sheets.iter().map(|sheet| sheet.name.to_lowercase()).collect(),
            defined,
            tables,
        })
    }

    /// What a formula on the sheet `home` reads, or none if that cannot be told.
    pub fn references(&self, formula: &str, home: usize) -> Option<Vec<Reference>> {
        let (mut found, mut followed, mut waiting) = (Vec::new(), BTreeSet::new(), vec![formula]);
        while let Some(formula) = waiting.pop() {
            for word in self.scan(&formula.to_lowercase(), home, &mut found)? {
                if let Some((name, formulas)) = self.defined.get_key_value(&word)
                    && followed.insert(name)
                {
                    waiting.extend(formulas.iter().map(String::as_str));
                }
            }
        }
        Some(found)
    }

    /// Adds the areas that the text spells out, and gives its other words.
    fn scan(&self, mut rest: &str, home: usize, found: &mut Vec<Reference>) -> Option<Vec<String>> {
        let (mut words, mut sheet) = (Vec::new(), home);
        while !rest.is_empty() {
            let word;
            (word, rest) = rest.split_at(token_length(rest));
            if let Some(after) = rest.strip_prefix('!') {
                let name = word
                    .strip_prefix('\'')
                    .and_then(|name| name.strip_suffix('\''))
                    .unwrap_or(word);
                sheet = self.sheets.iter().position(|own| *own == name.replace("''", "'"))?;
                rest = after;
                continue;
            }
            let (is_call, is_text) = (rest.starts_with('('), word.starts_with(['"', '[']));
            if let Some(table) = self.tables.get(word).filter(|_| !is_call) {
                found.push(table.part(&rest[..token_length(rest)]));
            } else if let Some(area) = Area::parse(word)
                .filter(|_| !is_call && !word.starts_with(':') && !word.ends_with(':'))
            {
                found.push((sheet, area));
            } else if is_call && ROAMING.contains(&word) || !is_text && word.contains(':') {
                return None;
            } else if self.defined.contains_key(word) {
                words.push(word.to_owned());
            }
            sheet = home;
        }
        Some(words)
    }
}

impl ExcelTable {
    /// The columns that a selector such as `[[#this row],[price]]` names, or else all.
    fn part(&self, selector: &str) -> Reference {
        let (sheet, mut area) = self.reference;
        let named = self.columns.iter().positions(|column| selector.contains(column));
        // An apostrophe escapes a sign in a name.
        if let Some((first, last)) =
            named.minmax().into_option().filter(|_| !selector.contains('\''))
        {
            (area.left, area.right) = (area.left + first as u32, area.left + last as u32);
        }
        (sheet, area)
    }
}

/// In bytes: of quoted text, brackets with what they hold, a word, or else one character.
fn token_length(text: &str) -> usize {
    let is_word =
        |own: char| !own.is_ascii() || own.is_ascii_alphanumeric() || "_.$:\\?".contains(own);
    let mut chars = text.char_indices().peekable();
    let end = match chars.next() {
        Some((_, quote @ ('"' | '\''))) => loop {
            match chars.find(|(_, own)| *own == quote) {
                // A doubled quote stands for one.
                Some(_) if chars.next_if(|(_, own)| *own == quote).is_some() => {}
                closing => break closing.map(|(at, _)| at + 1),
            }
        },
        Some((_, '[')) => brackets_length(text),
        Some((_, first)) if !is_word(first) => Some(1),
        _ => text.find(|own| !is_word(own)),
    };
    end.unwrap_or(text.len())
}

fn brackets_length(text: &str) -> Option<usize> {
    let (mut chars, mut depth) = (text.char_indices(), 0);
    while let Some((at, next)) = chars.next() {
        match next {
            '\'' => _ = chars.next(),
            '[' => depth += 1,
            ']' if depth == 1 => return Some(at + 1),
            ']' => depth -= 1,
            _ => {}
        }
    }
    None
}

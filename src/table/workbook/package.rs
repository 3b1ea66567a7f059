//! The parts of a workbook, how they refer to each other, and their archive.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read, Write},
};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    damaged,
    xml::{Element, within},
};
use crate::table::{Error, limits};

/// What the type of the main part says, in the workbooks that are not plain xlsx.
const EXTENSIONS: [(&str, &str); 3] = [
    ("sheet.macroEnabled.main", "xlsm"),
    ("template.macroEnabled.main", "xltm"),
    ("spreadsheetml.template.main", "xltx"),
];

pub struct SheetPart {
    pub name: String,
    pub part: String,
}

pub struct Package<'b> {
    archive: ZipArchive<Cursor<&'b [u8]>>,
    /// Each part's place in the archive, by its folded name.
    places: BTreeMap<String, usize>,
    replaced: BTreeMap<usize, String>,
}

/// Letter case does not count in a part's name, and some programs write backslashes.
fn folded(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

fn resolved(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

impl<'b> Package<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Self, Error> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let place = |at| Some((folded(&archive.name_for_index(at)?.ok()?), at));
        let places = (0..archive.len()).filter_map(place).collect();
        Ok(Self { archive, places, replaced: BTreeMap::new() })
    }

    fn place(&self, part: &str) -> Option<usize> {
        self.places.get(&folded(part)).copied()
    }

    /// As it now stands.
    pub fn read(&mut self, part: &str) -> Result<String, Error> {
        let place = self.place(part).ok_or_else(|| damaged(format!("it lacks {part}")))?;
        if let Some(xml) = self.replaced.get(&place) {
            return Ok(xml.clone());
        }
        let (file, mut xml) = (self.archive.by_index(place).map_err(damaged)?, String::new());
        file.take(limits::INFLATED_BYTES).read_to_string(&mut xml).map_err(damaged)?;
        // The parser would not count a byte order mark in its positions.
        xml.drain(..xml.len() - xml.trim_start_matches('\u{FEFF}').len());
        Ok(xml)
    }

    pub fn replace(&mut self, part: &str, xml: String) {
        self.replaced.extend(self.place(part).map(|place| (place, xml)));
    }

    /// The parts that `part` refers to, by their ids, whose type ends in `kind`.
    pub fn related(&mut self, part: &str, kind: &str) -> Result<BTreeMap<String, String>, Error> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let list = format!("{folder}/_rels/{name}.rels");
        if self.place(&list).is_none() {
            return Ok(BTreeMap::new());
        }
        let xml = self.read(&list)?;
        let related = |link: &Element| {
            let target = resolved(folder, &link.attribute("Target")?);
            let is_wanted =
                link.attribute("Type")?.ends_with(kind) && self.place(&target).is_some();
            is_wanted.then_some((link.attribute("Id")?, target))
        };
        Ok(Element::root(&xml)?.children()?.iter().filter_map(related).collect())
    }

    pub fn main_part(&mut self) -> Result<String, Error> {
        let named = self.related("", "/officeDocument")?.into_values().next();
        Ok(named.unwrap_or_else(|| "xl/workbook.xml".to_owned()))
    }

    pub fn styles_part(&mut self) -> Result<Option<String>, Error> {
        let main = self.main_part()?;
        Ok(self.related(&main, "/styles")?.into_values().next())
    }

    /// In the order of their tabs, with those that hold only a chart.
    pub fn sheets(&mut self) -> Result<Vec<SheetPart>, Error> {
        let main = self.main_part()?;
        let (parts, xml) = (self.related(&main, "")?, self.read(&main)?);
        let sheet = |sheet: &Element| SheetPart {
            name: sheet.attribute("name").unwrap_or_default(),
            part: sheet.attribute("id").and_then(|id| parts.get(&id).cloned()).unwrap_or_default(),
        };
        Ok(within(&Element::root(&xml)?.children()?, "sheets")?.iter().map(sheet).collect())
    }

    pub fn extension(&mut self) -> Result<&'static str, Error> {
        let types = self.read("[Content_Types].xml")?;
        Ok(EXTENSIONS
            .iter()
            .find(|(kind, _)| types.contains(kind))
            .map_or("xlsx", |(_, ending)| ending))
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        for place in 0..self.archive.len() {
            let file = self.archive.by_index_raw(place).map_err(damaged)?;
            if let Some(xml) = self.replaced.get(&place) {
                writer.start_file(file.name().map_err(damaged)?, options).map_err(damaged)?;
                writer.write_all(xml.as_bytes())?;
            } else {
                writer.raw_copy_file(file).map_err(damaged)?;
            }
        }
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}

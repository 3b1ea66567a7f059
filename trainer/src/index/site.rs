//! A built documentation site, or a folder of Markdown: its documented calls, and its guides' sections.

mod definitions;
mod elements;
mod markdown;
mod outline;
mod section;

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use showtell::find::Kind;

use self::{outline::Page, section::Section};
use super::{
    harvest::Harvest,
    input::{children, extension},
    inventory,
    prose::Doc,
    python,
    sources::{Source, may_be_api},
    typescript,
};
use crate::parallel::in_parallel;

const MAX_PAGE_BYTES: u64 = 64 << 20;
/// A paragraph is boilerplate if at least so many pages have it, and one page in so many.
const BOILERPLATE: (usize, usize) = (3, 3);
/// So is one that so many sections have, such as "New in version 2.0".
const FORMULA: usize = 40;
/// With one of these, a folder is a project, whatever pages it has.
const MANIFESTS: [&str; 4] = ["pyproject.toml", "setup.py", "Cargo.toml", "package.json"];
/// Generators put listings of source code, styles and downloads in these.
const APPARATUS: [&str; 8] = [
    "_modules",
    "_sources",
    "_static",
    "_downloads",
    "_images",
    "node_modules",
    "static.files",
    "trait.impl",
];
/// These repeat other pages, or only lead to them.
const INDEXES: [&str; 8] =
    ["search", "genindex", "py-modindex", "404", "print", "toc", "summary", "_sidebar"];
const RUSTDOC_INDEXES: [&str; 4] = ["src", "all", "help", "settings"];
const UNSAFE_IN_LINK: &AsciiSet =
    &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'#').add(b'?').add(b'%').add(b':');

pub fn is_page(path: &Path) -> bool {
    is_html(path) || ["md", "mdx", "markdown"].contains(&&extension(path)[..])
}

fn is_html(path: &Path) -> bool {
    ["html", "htm"].contains(&&extension(path)[..])
}

fn files(folder: &Path, found: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    for (path, is_folder) in children(folder)? {
        if !is_folder {
            found.push(path);
        } else if !APPARATUS.iter().any(|name| path.ends_with(name)) {
            files(&path, found)?;
        }
    }
    Ok(())
}

fn is_rustdoc(folder: &Path) -> bool {
    folder.join("static.files").is_dir()
}

/// A generator has left its mark in it, or it is no project and has more pages than code.
pub fn is_site(folder: &Path) -> anyhow::Result<bool> {
    if folder.join(inventory::FILE).exists() || is_rustdoc(folder) {
        return Ok(true);
    }
    let is_project = MANIFESTS.iter().any(|name| folder.join(name).exists());
    if is_project || python::is_package(folder) || typescript::is_package(folder) {
        return Ok(false);
    }
    let mut all = Vec::new();
    files(folder, &mut all)?;
    let is_about_code = |path: &&PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        ["readme", "license", "changelog", "contributing"].contains(&&name[..])
    };
    let pages = all.iter().filter(|path| is_page(path)).filter(|path| !is_about_code(path)).count();
    let is_code = |path: &&PathBuf| match Source::of((*path).clone()) {
        None | Some(Source::Document(_)) => false,
        Some(_) => true,
    };
    let is_listing = |path: &PathBuf| match Source::of(path.clone()) {
        Some(Source::Document(path)) => may_be_api(&path),
        source => matches!(source, Some(Source::Jsonl(_))),
    };
    let is_mostly_pages = pages >= all.iter().filter(is_code).count();
    let has_home = folder.join("index.html").exists();
    Ok(pages > 0 && (has_home || is_mostly_pages && !all.iter().any(is_listing)))
}

/// The page's address from the site's root. Markdown is taken to be built into a page of its name.
fn address(root: &Path, path: &Path) -> String {
    let mut relative = path.strip_prefix(root).unwrap_or(path).to_owned();
    if !is_html(path) {
        if relative.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme")) {
            relative.set_file_name("index");
        }
        relative.set_extension("html");
    }
    let parts = relative.iter().map(|part| part.to_string_lossy());
    parts.map(|part| utf8_percent_encode(&part, UNSAFE_IN_LINK).to_string()).join("/")
}

fn is_index(address: &str, is_rustdoc: bool) -> bool {
    let address = address.to_lowercase();
    let first = address.split(['/', '.']).next().unwrap_or_default();
    let is_at_root = !address.trim_end_matches("/index.html").contains('/');
    is_at_root && (INDEXES.contains(&first) || first.starts_with("genindex-"))
        || is_rustdoc && (RUSTDOC_INDEXES.contains(&first) || address.ends_with("/all.html"))
}

fn page(root: &Path, path: &Path) -> anyhow::Result<Page> {
    let read = || {
        ensure!(
            fs::metadata(path)?.len() <= MAX_PAGE_BYTES,
            "it is over {} MiB",
            MAX_PAGE_BYTES >> 20
        );
        Ok(fs::read(path)?)
    };
    let bytes = read().with_context(|| path.display().to_string())?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    Ok(match is_html(path) {
        true => Page::read(address(root, path), text),
        false => Page::read(address(root, path), &markdown::to_html(text)),
    })
}

fn pages(root: &Path, harvest: &mut Harvest) -> anyhow::Result<Vec<Page>> {
    let mut paths = Vec::new();
    files(root, &mut paths)?;
    // A built site may carry the Markdown that it was made from, and sources a template or two.
    let (html, markdown): (Vec<_>, Vec<_>) =
        paths.into_iter().filter(|path| is_page(path)).partition(|path| is_html(path));
    let paths = if html.len() >= markdown.len() { html } else { markdown };
    let (indexes, paths): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| is_index(&address(root, path), is_rustdoc(root)));
    for path in indexes {
        harvest.skip("pages that list or repeat others", address(root, &path));
    }
    let pages = in_parallel(&paths, |path| page(root, path));
    let mut pages = pages.into_iter().filter_map(|page| harvest.survive(page)).collect_vec();
    // A book's home page is a copy of its first chapter.
    pages.sort_by_key(|page| page.address == "index.html");
    Ok(pages.into_iter().unique_by(|page| page.sections.clone()).collect())
}

fn drop_boilerplate(pages: &mut [Page]) {
    let paragraphs = |page: &Page| -> HashSet<String> {
        page.sections.iter().flat_map(|section| &section.paragraphs).cloned().collect()
    };
    let counts = pages.iter().flat_map(paragraphs).counts();
    let sections = pages.iter().flat_map(|page| &page.sections);
    let repeats = sections.flat_map(|section| section.paragraphs.iter().unique()).cloned().counts();
    let least = BOILERPLATE.0.max(pages.len().div_ceil(BOILERPLATE.1));
    for section in pages.iter_mut().flat_map(|page| &mut page.sections) {
        section
            .paragraphs
            .retain(|paragraph| counts[paragraph] < least && repeats[paragraph] < FORMULA);
    }
}

/// A bare name such as `get` may head different calls on several pages. All but the first become
/// sections, so that none takes another's text.
fn part_namesakes(pages: &mut [Page]) {
    let mut homes = HashMap::new();
    for Page { address, sections, .. } in pages {
        for section in sections.iter_mut().filter(|section| !section.is_repeat) {
            let Some(name) = section.call.clone().filter(|id| !id.contains(['.', ':', '#'])) else {
                continue;
            };
            if homes.entry(name).or_insert_with(|| address.clone()) != address {
                section.call = None;
            }
        }
    }
}

/// That of the source which it is joined with; or its project's; or what most of its calls start with.
fn api(pages: &[Page], project: Option<&str>, harvest: &Harvest) -> String {
    let calls = pages.iter().flat_map(|page| &page.sections).filter_map(|own| own.call.as_deref());
    let starts = calls.filter_map(|id| Some(id.split_once(['.', ':'])?.0)).counts();
    let commonest =
        starts.iter().max_by_key(|&(start, count)| (count, start)).map(|(start, _)| *start);
    let joined = harvest.found.iter().map(|found| &found.entry.api[..]).dedup().collect_vec();
    let joined = joined.iter().find(|api| starts.contains_key(**api)).or(joined.first()).copied();
    joined.or(project.filter(|name| !name.is_empty())).or(commonest).unwrap_or("docs").into()
}

fn add(api: &str, page: &Page, section: &Section, harvest: &mut Harvest) {
    let Section { call, heading, anchor, paragraphs, code, deprecation, .. } = section.clone();
    if call.is_none() && paragraphs.is_empty() && code.is_empty() {
        return;
    }
    let anchor = anchor.map(|anchor| format!("#{}", anchor.replace(' ', "%20")));
    let url = format!("{}{}", page.address, anchor.unwrap_or_default());
    let mut doc = Doc::new(paragraphs.clone().into_iter(), paragraphs, code);
    doc.deprecation = deprecation.or(doc.deprecation).filter(|_| call.is_some());
    if call.is_none() {
        // Model 1 learns what a name means, and a heading is no name.
        doc.phrases.clear();
    }
    let entry = &mut harvest.add(api, call.clone().unwrap_or(url.clone()), heading, doc).entry;
    entry.url.get_or_insert(url);
    if call.is_none() {
        entry.kind = Kind::Guide;
        entry.context =
            if page.title == entry.signature { String::new() } else { page.title.clone() };
    }
}

pub fn read(root: &Path, project: Option<&str>, harvest: &mut Harvest) -> anyhow::Result<()> {
    let mut pages = pages(root, harvest)?;
    drop_boilerplate(&mut pages);
    part_namesakes(&mut pages);
    let api = api(&pages, project, harvest);
    // A tutorial may repeat a call, and the reference is the one that has its anchor.
    for is_repeat in [false, true] {
        for page in &pages {
            let sections = page.sections.iter().filter(|section| section.is_repeat == is_repeat);
            sections.for_each(|section| add(&api, page, section, harvest));
        }
    }
    Ok(())
}

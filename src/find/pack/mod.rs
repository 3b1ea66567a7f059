//! A pack: one or more APIs, ready to be stored and asked.
//!
//! `index` and `details` are what its file holds, `model1` and `bm25` among them. The order of their
//! fields is the file's format. `automaton`, `names` and `priors` are worked out when it opens.

pub mod alphabet;
pub mod automaton;
pub mod bm25;
pub mod details;
pub mod index;
pub mod model1;
pub mod names;
mod priors;

use std::{cmp::Ordering, ops::Range, sync::OnceLock};

use self::{
    automaton::Automaton,
    details::{Details, Thesaurus},
    index::{Index, Record},
    names::NameIndex,
    priors::Priors,
};
use super::{Entry, Error, entry};
use crate::{FormatError, container::Container, search::Label};

/// Version 1 holds the index, and version 2 the details after it.
pub const CONTAINER: Container = Container { kind: "pack", magic: *b"SHOWPACK", version: 2 };
const FIRST_VERSION: Container = Container { version: 1, ..CONTAINER };

/// The entries of one or more APIs, their automaton, and the models learned from them.
///
/// Build a pack once and store its bytes, since opening one is much quicker than learning it.
///
/// ```
/// use showtell::find::{Entry, Pack, Request};
///
/// let built = Pack::build(vec![
///     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
///     Entry::new("math", "sqrt", "sqrt(x)").with_summary("The square root of a number."),
/// ])?;
/// let bytes = built.to_bytes();
///
/// let pack = Pack::from_bytes(&bytes)?;
/// assert_eq!(pack.apis(), ["math", "os"]);
/// assert_eq!(pack.len(), 2);
/// assert_eq!(pack.find(&Request::new("square root"))?.results[0].id, "sqrt");
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Debug)]
pub struct Pack {
    pub(super) index: Index,
    pub(super) details: Details,
    /// It is stored again as it came, so that its networks still fit it.
    is_first_version: bool,
    /// Not stored: one pass over the sorted paths makes it, and then it cannot disagree with them.
    pub(super) automaton: Automaton,
    /// The first record of each of its paths, and then the number of records.
    pub(super) firsts: Vec<usize>,
    pub(super) names: NameIndex,
    pub(super) priors: Priors,
    /// Whether it has its entries' whole texts, or only their summaries.
    pub(super) has_bodies: bool,
    /// The smoothed number of words that Model 1 has seen: a sum that every query needs.
    pub(super) word_total: f32,
    #[cfg_attr(not(feature = "network"), expect(dead_code, reason = "only networks need it"))]
    fingerprint: OnceLock<u32>,
}

impl Pack {
    /// Learns a pack. The same entries in the same order always give the same bytes.
    pub fn build(entries: Vec<Entry>) -> Result<Self, Error> {
        Self::build_with(entries, &[])
    }

    /// With words that mean nearly the same.
    #[doc(hidden)]
    pub fn build_with(entries: Vec<Entry>, thesaurus: &Thesaurus) -> Result<Self, Error> {
        entry::check(&entries)?;
        let (index, entries) = Index::learn(entries);
        let details = Details::learn(entries, &index, thesaurus);
        Ok(Self::new(index, details))
    }

    /// Opens what [`Self::to_bytes`] gave, which is the `pack.bin` of `trainer index`. It fails on
    /// bytes that are damaged, or from a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (index, details): (Index, Option<Details>) = match CONTAINER.open(bytes) {
            Err(FormatError::Version { found: 1, .. }) => (FIRST_VERSION.open(bytes)?, None),
            opened => opened.map(|(index, details)| (index, Some(details)))?,
        };
        let is_first_version = details.is_none();
        let details = details.unwrap_or_else(|| Details::none(&index));
        if !index.is_sound() || !details.is_sound(&index) {
            return Err(CONTAINER.damaged().into());
        }
        let fingerprint = crc32fast::hash(bytes).into();
        Ok(Self { is_first_version, fingerprint, ..Self::new(index, details) })
    }

    pub(super) fn new(index: Index, details: Details) -> Self {
        let (records, has_bodies) = (&index.records, details.has_bodies());
        let is_first = |&at: &usize| at == 0 || records[at].path != records[at - 1].path;
        Self {
            automaton: Automaton::new(records.iter().map(|record| &record.path[..])),
            firsts: (0..records.len()).filter(is_first).chain([records.len()]).collect(),
            names: NameIndex::new(records, &details.facts),
            priors: Priors::new(&index, &details),
            word_total: index.model1.word_total(),
            is_first_version: false,
            fingerprint: OnceLock::new(),
            has_bodies,
            index,
            details,
        }
    }

    /// The bytes to store, for [`Self::from_bytes`].
    pub fn to_bytes(&self) -> Vec<u8> {
        match self.is_first_version {
            true => FIRST_VERSION.seal(&self.index),
            false => CONTAINER.seal(&(&self.index, &self.details)),
        }
    }

    /// Ties a network's file to the pack that it was made for.
    #[cfg(feature = "network")]
    pub(super) fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| crc32fast::hash(&self.to_bytes()))
    }

    /// The names of its APIs, sorted.
    pub fn apis(&self) -> &[String] {
        &self.index.alphabet.apis
    }

    /// The number of entries.
    #[allow(clippy::len_without_is_empty, reason = "a pack is never empty")]
    pub fn len(&self) -> usize {
        self.index.records.len()
    }

    pub(super) fn records_of_api(&self, api: Label) -> Range<usize> {
        self.records_equal(|record| record.api().cmp(&api))
    }

    /// Several records may share a path.
    pub(super) fn records_of_path(&self, path: &[Label]) -> Range<usize> {
        self.records_equal(|record| record.path[..].cmp(path))
    }

    /// Records are sorted by path, so those that compare equal lie together.
    fn records_equal(&self, compare: impl Fn(&Record) -> Ordering) -> Range<usize> {
        let records = &self.index.records;
        records.partition_point(|record| compare(record).is_lt())
            ..records.partition_point(|record| compare(record).is_le())
    }
}

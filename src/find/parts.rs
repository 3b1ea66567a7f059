//! A large pack in parts, so that a page fetches only what its reader's query needs.
//!
//! The head holds names, links and the vocabulary. What is known of each word, and the text of each
//! entry, lie in parts of about equal size. Both are sorted, so the completions of a word are
//! mostly in one part, and so are the members of a class.

use std::{mem::take, ops::Range};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Error, Pack, Reply, Request,
    pack::{
        bm25::{Bm25, Postings},
        details::{Details, LongText},
        index::Index,
        model1::Links,
    },
    score::ranking::Ranking,
};
use crate::container::Container;

const HEAD: Container = Container { kind: "pack", magic: *b"SHOWHEAD", version: 1 };
const PART: Container = Container { kind: "pack", magic: *b"SHOWPART", version: 1 };
/// Before compression.
const PART_BYTES: usize = 12_000;

/// Where each part starts. Those of words are numbered first.
#[derive(Serialize, Deserialize)]
struct Starts {
    words: Vec<usize>,
    records: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Head {
    /// Of the whole pack. Each part has it too.
    fingerprint: u32,
    starts: Starts,
    index: Index,
    details: Details,
}

#[derive(Serialize, Deserialize)]
enum Item {
    Word { links: Links, postings: [Postings; 4] },
    Record { summary: String, text: LongText },
}

#[derive(Serialize, Deserialize)]
struct Part {
    fingerprint: u32,
    number: usize,
    items: Vec<Item>,
}

fn fields<'p>(index: &'p mut Index, details: &'p mut Details) -> [&'p mut Bm25; 4] {
    [&mut index.names, &mut index.summaries, &mut details.own_names, &mut details.bodies]
}

/// Groups the items in their order, and gives where each group starts.
fn group(items: impl Iterator<Item = Item>, groups: &mut Vec<Vec<Item>>) -> Vec<usize> {
    let (mut starts, mut size) = (Vec::new(), PART_BYTES);
    for (at, item) in items.enumerate() {
        if size >= PART_BYTES {
            starts.push(at);
            groups.push(Vec::new());
            size = 0;
        }
        size += PART.seal(&item).len();
        groups.last_mut().expect("a group was begun").push(item);
    }
    starts
}

/// The files of the head and of each part, for a pack with these bytes.
pub fn split(bytes: &[u8]) -> Result<(Vec<u8>, Vec<Vec<u8>>), Error> {
    let Pack { mut index, mut details, .. } = Pack::from_bytes(bytes)?;
    let (fingerprint, mut groups) = (crc32fast::hash(bytes), Vec::new());
    let links = index.model1.take_links().into_iter().enumerate();
    let words = links.map(|(word, links)| Item::Word {
        links,
        postings: fields(&mut index, &mut details).map(|field| field.replace(word, Vec::new())),
    });
    let words = group(words, &mut groups);
    let records = index.records.iter_mut().zip(&mut details.texts);
    let records = records.map(|(record, text)| Item::Record {
        summary: take(&mut record.summary),
        text: take(text),
    });
    let starts = Starts { words, records: group(records, &mut groups) };
    let seal = |(number, items)| PART.seal(&Part { fingerprint, number, items });
    let parts = groups.into_iter().enumerate().map(seal).collect();
    Ok((HEAD.seal(&Head { fingerprint, starts, index, details }), parts))
}

pub enum Answer {
    Reply(Reply),
    /// Ask again once these parts have been added.
    Needs(Vec<usize>),
}

/// A pack's head, and the parts that have come so far.
pub struct PartialPack {
    pack: Pack,
    fingerprint: u32,
    starts: Starts,
    is_loaded: Vec<bool>,
}

/// The place of the part that holds this word or record.
fn part_of(starts: &[usize], at: usize) -> usize {
    starts.partition_point(|&start| start <= at) - 1
}

fn stretch(starts: &[usize], part: usize, total: usize) -> Option<Range<usize>> {
    Some(*starts.get(part)?..starts.get(part + 1).copied().unwrap_or(total))
}

impl PartialPack {
    pub fn new(head: &[u8]) -> Result<Self, Error> {
        let Head { fingerprint, starts, index, details } = HEAD.open(head)?;
        let covers = |starts: &[usize], total: usize| {
            total == 0
                || starts.first() == Some(&0) && starts.is_sorted() && starts.last() < Some(&total)
        };
        let is_sound = index.is_sound()
            && details.is_sound(&index)
            && covers(&starts.words, index.vocabulary.size())
            && covers(&starts.records, index.records.len());
        if !is_sound {
            return Err(HEAD.damaged().into());
        }
        let is_loaded = vec![false; starts.words.len() + starts.records.len()];
        Ok(Self { pack: Pack::new(index, details), fingerprint, starts, is_loaded })
    }

    pub fn apis(&self) -> &[String] {
        self.pack.apis()
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let Part { fingerprint, number, items } = PART.open(bytes)?;
        if fingerprint != self.fingerprint {
            return Err(Error::OtherPack("part"));
        }
        if self.is_loaded.get(number) != Some(&true) {
            self.put(number, items).ok_or(PART.damaged())?;
            self.is_loaded[number] = true;
        }
        Ok(())
    }

    /// `None` at the first item that does not belong there.
    fn put(&mut self, number: usize, items: Vec<Item>) -> Option<()> {
        let Pack { index, details, .. } = &mut self.pack;
        let of_records = number.checked_sub(self.starts.words.len());
        let places = match of_records {
            None => stretch(&self.starts.words, number, index.vocabulary.size())?,
            Some(part) => stretch(&self.starts.records, part, index.records.len())?,
        };
        (places.len() == items.len()).then_some(())?;
        for (at, item) in places.zip(items) {
            match (item, of_records) {
                (Item::Word { links, postings }, None) => {
                    index.model1.put_links(at, links)?;
                    for (field, postings) in fields(index, details).into_iter().zip(postings) {
                        field.fits(&postings).then(|| field.replace(at, postings))?;
                    }
                }
                (Item::Record { summary, text }, Some(_)) => {
                    (index.records[at].summary, details.texts[at]) = (summary, text);
                }
                _ => return None,
            }
        }
        Some(())
    }

    fn missing(&self, parts: impl Iterator<Item = usize>) -> Option<Answer> {
        let missing = parts.filter(|&part| !self.is_loaded[part]).unique().collect_vec();
        (!missing.is_empty()).then_some(Answer::Needs(missing))
    }

    /// The reply is the one that the whole pack gives.
    pub fn find(&self, request: &Request) -> Result<Answer, Error> {
        let ranking = Ranking::new(&self.pack, request)?;
        let Starts { words, records } = &self.starts;
        if let Some(needs) = self.missing(ranking.words_read().map(|word| part_of(words, word))) {
            return Ok(needs);
        }
        let found = ranking.search(request.engine)?;
        let shown = found.ranked.iter().map(|own| words.len() + part_of(records, own.record));
        Ok(self.missing(shown).unwrap_or_else(|| Answer::Reply(found.reply(request, &ranking))))
    }
}

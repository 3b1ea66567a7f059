//! The features by which `auto` ranks entries and doubts its answer, and their table of weights.
//!
//! An entry's score is the sum of its features times their weights. `trainer fit-find` writes the
//! table, `models/find.tsv`. It has a column for each kind of pack, as a feature is worth less once
//! better evidence stands beside it.

use std::{ops::Index, sync::OnceLock};

macro_rules! features {
    ($($role:ident { $($(#[$doc:meta])* $name:ident,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($($(#[$doc])* $name,)*)* }

        impl Feature {
            pub const ALL: &[Self] = &[$($(Self::$name,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Self::$name => stringify!($name),)*)* }
            }
            pub fn role(self) -> Role {
                match self { $($(Self::$name => Role::$role,)*)* }
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Part of an entry's score. Questions cannot teach its weight, so fitting leaves it alone.
    Fixed,
    /// Part of an entry's score.
    Score,
    /// Part of the log odds that the pack answers the query.
    Answer,
}

features! {
    Fixed {
        /// How closely the query spells the entry's name, from 1 to 4. Nothing else can make up for it.
        TypedName,
        /// How like the query is to one of the entry's own questions.
        Question,
        /// The query picks the entry's API, as "in javascript" does.
        PickedApi,
        /// Makes every API as likely as any other, whatever its size.
        ApiShare,
        NotDeprecated,
        /// Paid for each better result of the same API, where several are searched.
        Crowding,
        /// Minus the decoder's cost.
        Decoder,
        /// BM25 on the summary, in a pack so small that Model 1 has little to learn from.
        SummaryInTinyPack,
    }
    // What an entry is, whatever the query. These count only in a large pack.
    Score {
        /// What is used most is named most briefly (Zipf): minus the log of the name's length.
        Brevity,
        /// People ask for calls more than for types and values.
        Callable,
        Guide,
        /// A section of release notes is about what was, and a question is about what is.
        NotReleaseNotes,
        /// The logs of how often the documentation uses the entry, all entries of its name, and all
        /// entries of its module or class.
        Uses,
        UsesOfName,
        UsesOfOwner,
    }
    // How a call matches the query.
    Score {
        /// Minus Model 1's cost, which counts for guides too.
        Translation,
        /// BM25 on the summary, and on the rest of the text.
        Summary,
        Body,
        /// The rarity of the words of the last part of the name, if the query has them all.
        WholeName,
        /// The share of the query's information that is anywhere in the entry.
        Coverage,
        /// The same for the last part of its name and its summary, where a related word counts too.
        HeadlineCoverage,
        /// That share times `Uses`: a common call is likely only where it fits.
        UsesWhereCovered,
        /// BM25 on the name and the summary, for words that mean nearly what the query's do.
        RelatedWords,
        /// The encoder's cosine; and the same times the share of entries that have a summary.
        Cosine,
        CosineOfSummaries,
    }
    // The same for a section of a guide.
    Score {
        GuideTitle,
        GuideSummary,
        GuideBody,
        GuideCoverage,
        GuideCosine,
        /// The query is worded as a question about why or whether, and not as a task.
        GuideForQuestion,
    }
    // Shares of the query's information, by where the best result has it.
    Answer {
        Answered,
        InHeadline,
        InText,
        /// Model 1 takes it to come from the result's tokens.
        Translated,
        /// Some entry has it in its name or summary.
        InSomeHeadline,
        /// The pack has the word as it was typed.
        Known,
        /// The highest cosine of any entry.
        Nearest,
    }
}

/// Which column of the table a query is scored by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightColumn {
    /// Whether the pack has its entries' whole texts, or only their summaries.
    pub has_bodies: bool,
    pub has_encoder: bool,
}

impl WeightColumn {
    pub const NAMES: [&str; 4] = ["summaries", "summaries+encoder", "texts", "texts+encoder"];

    pub fn place(self) -> usize {
        2 * usize::from(self.has_bodies) + usize::from(self.has_encoder)
    }
}

/// One column, in the order of [`Feature::ALL`].
#[derive(Clone, Debug)]
pub struct Weights(pub Vec<f32>);

impl Weights {
    /// The column at this place of the table that comes with Showtell.
    pub fn shipped(place: usize) -> Self {
        Self::read(include_str!("../../../models/find.tsv"), place)
    }

    /// The same, read only once.
    pub(super) fn of(column: WeightColumn) -> &'static Self {
        const COLUMNS: usize = WeightColumn::NAMES.len();
        static SHIPPED: [OnceLock<Weights>; COLUMNS] = [const { OnceLock::new() }; COLUMNS];
        SHIPPED[column.place()].get_or_init(|| Self::shipped(column.place()))
    }

    /// The column at this place of a table. What it lacks weighs nothing.
    pub fn read(table: &str, place: usize) -> Self {
        let weight = |feature: &Feature| {
            let mut lines = table.lines();
            let row = lines.find_map(|line| line.strip_prefix(feature.name())?.strip_prefix('\t'));
            row.and_then(|row| row.split('\t').nth(place)?.parse().ok()).unwrap_or(0.0)
        };
        Self(Feature::ALL.iter().map(weight).collect())
    }

    /// The search counts in nats of Model 1.
    pub fn in_nats(&self, feature: Feature) -> f32 {
        self[feature] / self[Feature::Translation]
    }
}

impl Index<Feature> for Weights {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

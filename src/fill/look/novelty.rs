//! The ways in which a row can be new to an expression.

use crate::fill::costs::{Feature as F, Features};

macro_rules! signs {
    ($($(#[$doc:meta])* $name:ident: $cost:ident, $risk:ident;)*) => {
        #[derive(Clone, Copy)]
        pub enum NoveltySign { $($(#[$doc])* $name,)* }

        /// For each sign, its feature in a candidate's cost and in a row's risk.
        const FEATURES: &[(F, F)] = &[$((F::$cost, F::$risk),)*];
    };
}

signs! {
    /// The value is empty, and no example's was.
    Empty: WritesNothing, RiskOfNothing;
    /// The value has letters, and no example's had.
    Letters: NewLetters, RiskOfLetters;
    DigitsForLetters: DigitsForLetters, RiskOfDigitsForLetters;
    Digits: NewDigits, RiskOfDigits;
    Marks: NewMarks, RiskOfMarks;
    /// The examples' values were all in one case, and it has the other.
    Case: NewCase, RiskOfCase;
    /// It has a space, and no example's had.
    Spaces: NewSpaces, RiskOfSpaces;
    /// The value lacks letters, digits or a mark that every example's had.
    LostLetters: LostLetters, RiskOfLostLetters;
    LostDigits: LostDigits, RiskOfLostDigits;
    LostMarks: LostMarks, RiskOfLostMarks;
    Shape: NewShape, RiskOfShape;
    /// Another shape or length than the one on which several examples agree.
    BrokenShape: BrokenShape, RiskOfBrokenShape;
    BrokenLength: BrokenLength, RiskOfBrokenLength;
    /// The same, where there is one example.
    Length: NewLength, RiskOfLength;
    Padding: NewPadding, RiskOfPadding;
    /// What was read has a new neighbour: a letter or a digit, an end of the cell, or a mark.
    InsideWord: ReadsInsideWord, RiskOfInsideWord;
    AtEdge: ReadsAtEdge, RiskOfEdge;
    OffEdge: ReadsOffEdge, RiskOfOffEdge;
    BesideMark: ReadsBesideMark, RiskOfBesideMark;
    /// Another word follows the number than in every example, or it is no longer the only number.
    Unit: NewUnit, RiskOfUnit;
    /// The same where there is one example, the examples have several, or the number is only copied.
    OtherUnit: OtherUnit, RiskOfOtherUnit;
    /// A minus stands before what was read, and stood before no example's.
    Minus: DropsMinus, RiskOfMinus;
    /// The mark beside what was read occurs more or less often in the cell than in every example.
    MarkCount: NewMarkCount, RiskOfMarkCount;
    /// What was left unread has letters, digits or marks that it had in no example.
    Unread: NewUnread, RiskOfUnread;
    Century: LateCentury, RiskOfCentury;
    ReadShape: NewReadShape, RiskOfReadShape;
    UnreadNumbers: NewUnreadNumbers, RiskOfUnreadNumbers;
    /// The row takes a default, a keyword or an entry that at most one example took.
    LoneFallback: LoneFallback, RiskOfLoneFallback;
    LoneKeyword: LoneKeyword, RiskOfLoneKeyword;
    LoneEntry: LoneEntry, RiskOfLoneEntry;
    /// The row takes a default that several examples took, or a dictionary has none of its words.
    Fallback: TakesFallback, RiskOfFallback;
}

/// How often each sign shows on a row, over the expressions of a program.
#[derive(Clone, Copy, Default)]
pub struct Novelty([u8; FEATURES.len()]);

/// However odd a row is, failing on it is worse.
const MOST_OF_FAILING: f32 = 0.875;

impl Novelty {
    pub fn note(&mut self, sign: NoveltySign, shows: bool) {
        self.0[sign as usize] += u8::from(shows);
    }

    pub fn has(&self, sign: NoveltySign) -> bool {
        self.0[sign as usize] > 0
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.0
            .iter_mut()
            .zip(other.0)
            .for_each(|(count, more)| *count = count.saturating_add(more));
        self
    }

    fn counts(&self) -> impl Iterator<Item = ((F, F), f32)> {
        FEATURES
            .iter()
            .zip(self.0)
            .filter(|(_, count)| *count > 0)
            .map(|(&features, count)| (features, count.into()))
    }

    pub fn cost(&self) -> f32 {
        self.counts().map(|((feature, _), count)| feature.weight() * count).sum()
    }

    pub fn risk(&self) -> Features {
        self.counts().fold(Features::none(), |risk, ((_, feature), _)| risk.with(feature, true))
    }

    /// The features of what a program does on some rows, each with its share. `None` is a failure,
    /// and `failure_scale` scales what that costs.
    pub fn weigh(
        rows: impl Iterator<Item = Option<Self>>,
        shares: &[f32],
        failure_scale: f32,
    ) -> Features {
        /// From this share of the rows on, a program plainly fails on some.
        const PLAIN_FAILURE: f32 = 0.1;
        let (mut amounts, mut failed) = ([0.0; FEATURES.len()], 0.0);
        for (row, &share) in rows.zip(shares) {
            let Some(row) = row else {
                failed += share;
                continue;
            };
            let (cost, most) = (row.cost(), MOST_OF_FAILING * F::Fails.weight());
            let capped = if cost > most { share * most / cost } else { share };
            for (amount, count) in amounts.iter_mut().zip(row.0) {
                *amount += capped * f32::from(count);
            }
        }
        let mut features = Features::none()
            .with(F::Fails, failed)
            .with(F::FailsAtAll, (failed / PLAIN_FAILURE).min(1.0))
            .scaled(failure_scale);
        for (&(feature, _), amount) in FEATURES.iter().zip(amounts) {
            features.add(feature, amount);
        }
        features
    }
}

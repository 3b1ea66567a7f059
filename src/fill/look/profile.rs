//! What an expression did on the examples. It is saved with a program, and holds none of their text.

use serde::{Deserialize, Serialize};

use super::{
    kinds::{DIGIT, EDGE, Kinds, LETTERS, SMALL, bit},
    novelty::{Novelty, NoveltySign},
    observe::Look,
};
use crate::fill::language::choice::Choice;

/// Once so many shapes or lengths have been seen, another is no news.
const MAX_KNOWN: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Those on which the expression gave a value of its own.
    examples: u32,
    kinds_seen: Kinds,
    kinds_always: Kinds,
    beside: [Kinds; 2],
    has_empty: bool,
    has_padded: bool,
    drops_minus: bool,
    drops_digits: bool,
    unread: Kinds,
    mark_counts: Vec<u16>,
    shapes: Vec<u16>,
    lengths: Vec<u16>,
    units: Vec<u16>,
    read_shapes: Vec<u16>,
    unread_numbers: Vec<u16>,
    /// With the number of examples that took each.
    choices: Vec<(Choice, u32)>,
}

fn note(known: &mut Vec<u16>, value: u16) {
    if let (Err(at), true) = (known.binary_search(&value), known.len() < MAX_KNOWN) {
        known.insert(at, value);
    }
}

fn is_new(known: &[u16], value: u16) -> bool {
    known.len() < MAX_KNOWN && !known.contains(&value)
}

impl FromIterator<Look> for Profile {
    fn from_iter<I: IntoIterator<Item = Look>>(looks: I) -> Self {
        let mut profile = Self { kinds_always: Kinds::MAX, ..Self::default() };
        looks.into_iter().for_each(|look| profile.add(&look));
        profile
    }
}

impl Profile {
    fn add(&mut self, look: &Look) {
        if let Some(choice) = look.choice {
            match self.choices.iter_mut().find(|(known, _)| *known == choice) {
                Some((_, count)) => *count += 1,
                None => self.choices.push((choice, 1)),
            }
        }
        if look.choice == Some(Choice::Fallback) {
            return;
        }
        self.examples += 1;
        self.kinds_seen |= look.kinds;
        self.kinds_always &=
            if look.kinds & LETTERS == 0 { look.kinds } else { look.kinds | LETTERS };
        self.beside = [self.beside[0] | look.beside[0], self.beside[1] | look.beside[1]];
        self.has_empty |= look.kinds == 0;
        self.has_padded |= look.is_padded;
        self.drops_minus |= look.drops_minus;
        self.drops_digits |= look.drops_digits;
        self.unread |= look.unread;
        note(&mut self.mark_counts, look.mark_count);
        note(&mut self.shapes, look.shape);
        note(&mut self.lengths, look.length);
        note(&mut self.units, look.unit);
        note(&mut self.read_shapes, look.read_shape);
        note(&mut self.unread_numbers, look.unread_numbers);
    }

    pub fn drops_digits(&self) -> bool {
        self.drops_digits
    }

    /// How many examples took the same alternative; `None` if the look took none.
    pub fn support(&self, look: &Look) -> Option<u32> {
        let choice = look.choice?;
        Some(self.choices.iter().find(|(known, _)| *known == choice).map_or(0, |&(_, count)| count))
    }

    fn note_choice(&self, look: &Look, novelty: &mut Novelty) {
        let (Some(choice), Some(support)) = (look.choice, self.support(look)) else { return };
        match choice {
            Choice::Entry(_) => novelty.note(NoveltySign::LoneEntry, support < 2),
            Choice::LateYear => novelty.note(NoveltySign::Century, support == 0),
            Choice::Keyword(_) => novelty.note(NoveltySign::LoneKeyword, support < 2),
            // Leaving out a part that is missing is no value learned by heart.
            Choice::Fallback if support < 2 && (look.kinds != 0 || support == 0) => {
                novelty.note(NoveltySign::LoneFallback, true)
            }
            Choice::Fallback | Choice::NoEntry => novelty.note(NoveltySign::Fallback, true),
        }
    }

    fn note_value(&self, look: &Look, novelty: &mut Novelty) {
        let (seen, marks) = (self.kinds_seen, !(LETTERS | DIGIT));
        let (new, lost) = (look.kinds & !seen, self.kinds_always & !look.kinds);
        let has_old_letters = seen & LETTERS & look.kinds != 0;
        let breaks = |known: &[u16], value| known.len() == 1 && known[0] != value;
        novelty.note(NoveltySign::Letters, new & LETTERS != 0 && seen & LETTERS == 0);
        novelty.note(NoveltySign::DigitsForLetters, new & DIGIT != 0 && !has_old_letters);
        novelty.note(NoveltySign::Digits, new & DIGIT != 0 && has_old_letters);
        novelty.note(NoveltySign::Marks, new & marks != 0);
        novelty.note(NoveltySign::Case, new & LETTERS != 0 && seen & LETTERS != 0);
        novelty.note(NoveltySign::Spaces, new & bit(' ') != 0);
        novelty.note(NoveltySign::LostLetters, lost & LETTERS == LETTERS);
        novelty.note(NoveltySign::LostDigits, lost & DIGIT != 0);
        novelty.note(NoveltySign::LostMarks, lost & marks != 0);
        novelty.note(NoveltySign::Shape, is_new(&self.shapes, look.shape));
        novelty
            .note(NoveltySign::BrokenShape, self.examples > 1 && breaks(&self.shapes, look.shape));
        novelty.note(
            if self.examples > 1 { NoveltySign::BrokenLength } else { NoveltySign::Length },
            breaks(&self.lengths, look.length),
        );
        novelty.note(NoveltySign::Padding, look.is_padded && !self.has_padded);
    }

    fn note_reading(&self, look: &Look, novelty: &mut Novelty) {
        for (own, seen) in look.beside.into_iter().zip(self.beside) {
            match own & !seen {
                0 => {}
                new if new & (SMALL | DIGIT) != 0 => novelty.note(NoveltySign::InsideWord, true),
                EDGE => novelty.note(NoveltySign::AtEdge, true),
                _ if seen == EDGE => novelty.note(NoveltySign::OffEdge, true),
                _ => novelty.note(NoveltySign::BesideMark, true),
            }
        }
        let is_settled = look.computes && self.examples > 1 && self.units.len() == 1;
        novelty.note(
            if is_settled { NoveltySign::Unit } else { NoveltySign::OtherUnit },
            is_new(&self.units, look.unit),
        );
        // As in `1 234.50` or `2-3`, the digits that were left may well belong to the number.
        let was_alone = look.computes && self.unread_numbers == [0];
        novelty.note(NoveltySign::Unit, was_alone && look.unread_numbers > 0);
        novelty.note(NoveltySign::Minus, look.drops_minus && !self.drops_minus);
        novelty.note(NoveltySign::InsideWord, look.drops_digits && !self.drops_digits);
        novelty.note(NoveltySign::MarkCount, is_new(&self.mark_counts, look.mark_count));
        // Letters of the other case are nothing new here.
        let known_unread =
            if self.unread & LETTERS == 0 { self.unread } else { self.unread | LETTERS };
        novelty.note(NoveltySign::Unread, look.unread & !known_unread != 0);
        novelty.note(NoveltySign::ReadShape, is_new(&self.read_shapes, look.read_shape));
        novelty.note(NoveltySign::UnreadNumbers, is_new(&self.unread_numbers, look.unread_numbers));
    }

    /// With no examples nothing is known, and so nothing is new.
    pub fn novelty(&self, look: &Look) -> Novelty {
        let mut novelty = Novelty::default();
        if self.examples == 0 && self.choices.is_empty() {
            return novelty;
        }
        self.note_choice(look, &mut novelty);
        if look.choice == Some(Choice::Fallback) {
            return novelty;
        }
        if look.kinds == 0 {
            novelty.note(NoveltySign::Empty, !self.has_empty);
        } else {
            self.note_value(look, &mut novelty);
            self.note_reading(look, &mut novelty);
        }
        novelty
    }
}

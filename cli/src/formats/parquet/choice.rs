//! Chooses the type of a column that is written, from all the values that go into it.

use parquet::{
    basic::{LogicalType, Repetition, TimeUnit, Type as Physical},
    schema::types::{Type as Field, TypePtr},
};
use showtell::table::Type;

use super::{
    meaning::{MICRO, Meaning},
    reader::Column,
};

/// The types that a column can be given, the narrowest first. Text is for all the rest.
const NEW: [Meaning; 6] = [
    Meaning::LONG,
    Meaning::Double,
    Meaning::Bool,
    Meaning::Date,
    Meaning::Clock { unit: MICRO },
    Meaning::Moment { unit: MICRO, is_utc: false },
];

pub struct Choice {
    /// The column's type in the input, as long as it holds every value.
    own: Option<Meaning>,
    is_optional: bool,
    /// The new types that hold every value.
    others: Vec<Meaning>,
    has_values: bool,
    pub is_changed: bool,
}

impl Choice {
    pub fn new(old: Option<&Column>) -> Self {
        let own = old.and_then(|old| old.meaning);
        // Its old values must fit as well.
        let others = match own {
            None | Some(Meaning::Nothing) => NEW.to_vec(),
            Some(Meaning::Integer { .. }) => vec![Meaning::LONG, Meaning::Double],
            Some(Meaning::Single | Meaning::Decimal { .. }) => vec![Meaning::Double],
            Some(_) => Vec::new(),
        };
        let is_optional = old.is_none_or(|old| old.field.is_optional());
        Self { own, is_optional, others, has_values: false, is_changed: old.is_none() }
    }

    /// Gives what to write, which is none for a null.
    pub fn add<'t>(&mut self, text: &'t str, own: Option<Type>) -> Option<&'t str> {
        self.is_changed = true;
        if own.is_none() && self.is_optional {
            return None;
        }
        self.own = self.own.filter(|meaning| meaning.value(text).is_some());
        if !text.is_empty() {
            self.has_values = true;
            self.others
                .retain(|meaning| meaning.cell_type() == own && meaning.value(text).is_some());
        }
        Some(text)
    }

    pub fn keeps_type(&self) -> bool {
        self.own.is_some() || !self.is_changed
    }

    pub fn meaning(&self) -> Meaning {
        let other = self.others.first().copied().filter(|_| self.has_values);
        self.own.or(other).unwrap_or(Meaning::Text)
    }

    /// For a column that does not keep its type.
    pub fn new_field(&self, name: &str) -> parquet::errors::Result<TypePtr> {
        let (physical, logical) = match self.meaning() {
            Meaning::Integer { .. } => (Physical::INT64, None),
            Meaning::Double => (Physical::DOUBLE, None),
            Meaning::Bool => (Physical::BOOLEAN, None),
            Meaning::Date => (Physical::INT32, Some(LogicalType::Date)),
            Meaning::Clock { .. } => {
                (Physical::INT64, Some(LogicalType::time(false, TimeUnit::MICROS)))
            }
            Meaning::Moment { .. } => {
                (Physical::INT64, Some(LogicalType::timestamp(false, TimeUnit::MICROS)))
            }
            _ => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        };
        let field =
            Field::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
        Ok(field.with_logical_type(logical).build()?.into())
    }
}

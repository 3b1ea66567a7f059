//! Every dialect writes the compound operations alike, out of its primitives.

use super::{Dialect, date, program, text};
use crate::fill::{
    export::lower::Compound,
    language::{
        Op,
        dates::{Reader, format::Format},
        guard::Guard,
        term::Type,
    },
};

impl<T: Dialect> Compound for T {
    fn condition(&self, guard: &Guard, value: &str) -> Option<String> {
        program::condition(self, guard, value)
    }

    fn own_step(&self, value: &str, op: &Op) -> Option<String> {
        text::own_step(self, value, op)
    }

    fn read_time(&self, value: &str, reader: &Reader, of: Type) -> Option<String> {
        date::read_seconds(self, value, reader, of)
    }

    fn write_time(&self, seconds: &str, of: Type, format: &Format) -> Option<String> {
        date::write_seconds(self, seconds, of, format)
    }
}

//! Random trees for training, each with a row that it can read.

use super::{FAMILIES, Function, Source, Term, prelude::*};

const COLUMNS: usize = 4;

fn function(sampler: &mut Sampler, suits: impl Fn(&Function) -> bool) -> Function {
    loop {
        let family = &FAMILIES[sampler.range(0..FAMILIES.len())];
        let function = (family.sample)(sampler);
        if !matches!(function, Function::Step(_)) && suits(&function) {
            return function;
        }
    }
}

impl Term {
    /// A writer, over at most one operation, over readers. Each reader has a column of its own.
    pub fn sample(sampler: &mut Sampler) -> Self {
        let writer = function(sampler, |function| function.types().1 == Type::Text);
        let wanted = writer.types().0;
        // A value that is only read and laid out again is a step of a pipeline.
        let needs_more = matches!(writer, Function::WriteNumber(_) | Function::WriteTime(_));
        let mut columns = 0..COLUMNS;
        if !needs_more && sampler.chance(0.5) {
            return Self::sample_read(sampler, wanted, &mut columns).then(writer);
        }
        let is_plain = |function: &Function| {
            matches!(
                function,
                Function::ReadNumber(_) | Function::ReadTime(_) | Function::Rounding(_)
            )
        };
        let middle = function(sampler, |function| {
            function.types().1 == wanted && !(needs_more && is_plain(function))
        });
        let types = [middle.types().0].into_iter().chain(middle.second());
        let arguments = types.map(|own| Self::sample_read(sampler, own, &mut columns)).collect();
        let value = Self::Call(middle, arguments);
        let rounding = function(sampler, |function| matches!(function, Function::Rounding(_)));
        if wanted == Type::Number && sampler.chance(0.4) { value.then(rounding) } else { value }
            .then(writer)
    }

    fn sample_read(sampler: &mut Sampler, wanted: Type, columns: &mut Range<usize>) -> Self {
        let is_second = columns.start > 0;
        let mut source = || Source::cell(columns.next().unwrap_or(0));
        match wanted {
            Type::Text => Self::Source(source()),
            Type::Number if is_second && sampler.chance(0.4) => {
                Self::Constant(Decimal::new(sampler.range(1..200), sampler.range(0..=2)))
            }
            Type::List if sampler.chance(0.1) => Self::Cells(vec![source(), source(), source()]),
            _ => Self::Source(source())
                .then(function(sampler, |function| function.types() == (Type::Text, wanted))),
        }
    }

    /// A cell for this column, if the term reads it.
    pub fn specimen(&self, column: usize, sampler: &mut Sampler) -> Option<String> {
        let (_, reader) = self.sources().into_iter().find(|(source, _)| source.column == column)?;
        reader.and_then(|reader| reader.specimen(sampler)).or_else(|| Some(sampler.word()))
    }
}

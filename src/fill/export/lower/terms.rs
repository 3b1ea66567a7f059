//! Typed trees: one case for each operation.

use itertools::Itertools;

use super::{Builtin, Code, checked, lists, numbers, steps, times};
use crate::fill::{
    export::ExportError,
    language::term::{Function, Source, Term, Type, arithmetic::Sign, map::Map, summary::Summary},
};

/// Whether a number is an exact decimal of a few places, as no division has made it.
fn is_exact(term: &Term) -> bool {
    match term {
        Term::Call(Function::Arithmetic(own), arguments) => {
            own.sign != Sign::Over && arguments.iter().all(is_exact)
        }
        Term::Call(function, _) => matches!(
            function,
            Function::ReadNumber(_) | Function::Summary(Summary::Sum | Summary::Count)
        ),
        _ => true,
    }
}

fn call(
    code: &dyn Code,
    function: &Function,
    arguments: &[String],
    is_exact: bool,
) -> Option<String> {
    let value = arguments[0].as_str();
    match function {
        Function::Step(own) => steps::step(code, value, &own.0),
        Function::ReadNumber(own) => Some(code.read_number(value, *own)),
        Function::Measure(own) => numbers::measure(code, value, *own),
        Function::Fraction(own) => numbers::fraction(code, value, *own),
        Function::Scientific(own) => numbers::scientific(code, value, *own),
        Function::Radix(own) => numbers::radix(code, value, *own),
        Function::Roman(own) => numbers::roman(code, value, *own),
        Function::Arithmetic(own) => {
            let result = numbers::arithmetic(code, value, own.sign, &arguments[1])?;
            let cancels = is_exact && !own.sign.is_product() && function.types().1 == Type::Number;
            if cancels { code.builtin(Builtin::Settle, &[&result]) } else { Some(result) }
        }
        Function::Convert(own) => numbers::convert(code, value, *own),
        Function::Rounding(own) => numbers::round(code, value, *own),
        Function::WriteNumber(own) => numbers::write(code, value, own),
        Function::Abbreviate(own) => numbers::abbreviate(code, value, own),
        Function::Bands(own) => numbers::bands(code, value, own),
        Function::ReadTime(own) => times::read(code, value, own),
        Function::Timestamp(own) => times::timestamp(code, value, *own),
        Function::Duration(own) => times::duration(code, value, *own),
        Function::Calendar(own) => times::calendar(code, arguments, *own),
        Function::WriteTime(own) => {
            code.write_time(&times::whole_seconds(code, value, own.of)?, own.of, &own.format)
        }
        Function::Split(own) => lists::split(code, value, own),
        Function::Arrange(own) => lists::arrange(code, value, *own),
        Function::Map(own) => map(code, value, own),
        Function::Summary(own) => lists::summary(code, value, *own),
        Function::Join(own) => code.builtin(Builtin::Join, &[value, &code.quote(&own.0)]),
    }
}

fn map(code: &dyn Code, list: &str, own: &Map) -> Option<String> {
    match own {
        Map::Change(body) => code.map(list, &|item| {
            term(code, body, &[code.when(&format!("{} > 0", code.length(item)), item)]).ok()
        }),
        Map::Filter(guard) => code.filter(list, &|item| code.condition(guard, item)),
    }
}

/// `cells` holds the code for each column's text, which fails where the cell is empty.
pub fn term(code: &dyn Code, tree: &Term, cells: &[String]) -> Result<String, ExportError> {
    let source = |Source { column, ops }: &Source| steps::pipeline(code, &cells[*column], ops);
    match tree {
        Term::Source(own) => source(own),
        Term::Cells(sources) => {
            let texts: Vec<_> = sources
                .iter()
                .map(|own| Ok(code.or_else(&source(own)?, &code.quote(""))))
                .try_collect()?;
            let list = code.builtin(Builtin::List, &texts.iter().map(String::as_str).collect_vec());
            checked(code, &"list(…)", list.and_then(|list| code.builtin(Builtin::Tidy, &[&list])))
        }
        Term::Constant(constant) => Ok(code.constant(*constant)),
        Term::Call(function, arguments) => {
            let arguments: Vec<_> =
                arguments.iter().map(|argument| term(code, argument, cells)).try_collect()?;
            checked(
                code,
                function,
                code.scope(&|| call(code, function, &arguments, is_exact(tree))),
            )
        }
    }
}

//! The paper's own language: its nesting functions, and its uniform sampling.
//!
//! ```text
//! e = f, n, n1(n2), n(f) or Const(c)        f = SubStr or GetSpan
//! ```

use itertools::iproduct;

use super::{
    Op, Operator,
    delimiter::DELIMITERS,
    operators::{
        get_all::GetAll, get_first::GetFirst, get_from::GetFrom, get_span::GetSpan,
        get_token::GetToken, get_upto::GetUpto, replace::Replace, sub_str::SubStr, to_case::ToCase,
        trim::Trim,
    },
    pattern::{Pattern, class::Class},
    program::Expr,
    sampler::Sampler,
};

/// Each is one token, with its arguments.
pub fn nesting_functions() -> Vec<Op> {
    let indices = (-5..=5).filter(|&index| index != 0);
    let delimiters = DELIMITERS.map(|(text, _)| text.to_owned());
    let mut all = vec![Trim.into()];
    let token = |(class, index)| GetToken { pattern: Pattern::Class(class), index }.into();
    all.extend(iproduct!(Class::PAPER, indices).map(token));
    all.extend(ToCase::PAPER.map(Op::from));
    all.extend(
        iproduct!(delimiters.clone(), delimiters).map(|(from, to)| Op::from(Replace { from, to })),
    );
    all.extend(Pattern::papers().flat_map(|r| [Op::from(GetUpto(r.clone())), GetFrom(r).into()]));
    all.extend(
        iproduct!(Class::PAPER, 1..=5).map(|(class, count)| Op::from(GetFirst { class, count })),
    );
    all.extend(Class::PAPER.map(|class| Op::from(GetAll(class))));
    all
}

/// An expression from the grammar, with each choice uniform (supplement section C).
pub fn sample(sampler: &mut Sampler) -> Expr {
    let substring = |sampler: &mut Sampler| -> Op {
        if sampler.chance(0.5) {
            SubStr::sample(sampler).into()
        } else {
            GetSpan::sample(sampler).into()
        }
    };
    let nesting = |sampler: &mut Sampler| -> Op {
        match sampler.range(0..8) {
            0 => GetToken::sample(sampler).into(),
            1 => ToCase::sample(sampler).into(),
            2 => Replace::sample(sampler).into(),
            3 => Trim.into(),
            4 => GetUpto::sample(sampler).into(),
            5 => GetFrom::sample(sampler).into(),
            6 => GetFirst::sample(sampler).into(),
            _ => GetAll::sample(sampler).into(),
        }
    };
    let ops = match sampler.range(0..5) {
        0 => vec![substring(sampler)],
        1 => vec![nesting(sampler)],
        2 => vec![nesting(sampler), nesting(sampler)],
        3 => vec![substring(sampler), nesting(sampler)],
        _ => return Expr::Const(sampler.range(' '..='~').into()),
    };
    Expr::read(0, ops)
}

//! The paper's own grammar, over tokens:
//!
//! ```text
//! p = e | e | … EOS        e = f, n, n1 n2, n f or Const(c)
//! f = SubStr k1 k2  or  GetSpan r1 i1 y1 r2 i2 y2
//! n = one token for each nesting function with its arguments
//! ```

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::{Itertools, iproduct};

use super::{
    Op, Operator,
    class::Class,
    get_all::GetAll,
    get_first::GetFirst,
    get_from::GetFrom,
    get_span::{Anchor, GetSpan, Side},
    get_token::GetToken,
    get_upto::GetUpto,
    pattern::{DELIMITERS, Pattern},
    program::{Branch, EOS, Expr, NEXT, Program, const_token},
    replace::Replace,
    sampler::Sampler,
    sub_str::SubStr,
    to_case::ToCase,
    trim::Trim,
};

/// What a token means.
#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Nesting(Op),
    Const(char),
    SubStr,
    GetSpan,
    Number(i16),
    Pattern(Pattern),
    Side(Side),
    Next,
    Eos,
}

fn nesting_functions() -> Vec<Op> {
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

/// Every token of the paper's language, by name.
pub static TOKENS: LazyLock<BTreeMap<String, Token>> = LazyLock::new(|| {
    let words = [
        ("SubStr", Token::SubStr),
        ("GetSpan", Token::GetSpan),
        (NEXT, Token::Next),
        (EOS, Token::Eos),
    ];
    let mut tokens = BTreeMap::from(words.map(|(name, token)| (name.to_owned(), token)));
    tokens.extend(
        nesting_functions().into_iter().map(|op| (op.tokens().concat(), Token::Nesting(op))),
    );
    tokens.extend((' '..='~').map(|c| (const_token(c), Token::Const(c))));
    tokens.extend((-100..=100).filter(|&k| k != 0).map(|k| (k.to_string(), Token::Number(k))));
    tokens.extend(Pattern::papers().map(|r| (r.token(), Token::Pattern(r))));
    tokens.extend([Side::Start, Side::End].map(|y| (format!("{y:?}"), Token::Side(y))));
    tokens
});

/// How far an expression has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Start,
    /// After a nesting function, which may or may not have an argument.
    Nested,
    /// Before a position or an argument of `GetSpan`, counted from 0.
    Position(u8),
    SpanArgument(u8),
    Complete,
    Finished,
}

impl State {
    pub fn after(self, token: &Token) -> Option<Self> {
        Some(match (self, token) {
            (Self::Start, Token::Nesting(_)) => Self::Nested,
            (Self::Start, Token::Const(_)) | (Self::Nested, Token::Nesting(_)) => Self::Complete,
            (Self::Start | Self::Nested, Token::SubStr) => Self::Position(0),
            (Self::Start | Self::Nested, Token::GetSpan) => Self::SpanArgument(0),
            (Self::Position(0), Token::Number(_)) => Self::Position(1),
            (Self::Position(1), Token::Number(_)) | (Self::SpanArgument(5), Token::Side(_)) => {
                Self::Complete
            }
            (Self::SpanArgument(at @ (0 | 3)), Token::Pattern(_))
            | (Self::SpanArgument(at @ (1 | 4)), Token::Number(-5..=5))
            | (Self::SpanArgument(at @ 2), Token::Side(_)) => Self::SpanArgument(at + 1),
            (Self::Nested | Self::Complete, Token::Next) => Self::Start,
            (Self::Nested | Self::Complete, Token::Eos) => Self::Finished,
            _ => return None,
        })
    }
}

/// The expression that these tokens spell.
pub fn expression(tokens: &[&Token]) -> Option<Expr> {
    let anchor = |tokens: &[&Token]| match *tokens {
        [Token::Pattern(pattern), &Token::Number(index), &Token::Side(side)] => {
            Some(Anchor { pattern: pattern.clone(), index, side })
        }
        _ => None,
    };
    let ops = match *tokens {
        [&Token::Const(c)] => return Some(Expr::Const(c.into())),
        [Token::Nesting(op)] => vec![op.clone()],
        [Token::Nesting(op), ref inner @ ..] => {
            [expression(inner)?.ops(), std::slice::from_ref(op)].concat()
        }
        [Token::SubStr, &Token::Number(first), &Token::Number(last)] => {
            vec![SubStr { first, last }.into()]
        }
        [Token::GetSpan, ref rest @ ..] => {
            let (from, to) = rest.split_at_checked(3)?;
            vec![GetSpan { from: Some(anchor(from)?), to: Some(anchor(to)?) }.into()]
        }
        _ => return None,
    };
    Some(Expr::read(0, ops))
}

impl Program {
    /// Reads a program of the paper's language from its tokens, such as
    /// `["GetToken_Word_1", "|", "Const(.)", "EOS"]`. `None` if they do not spell one.
    pub fn from_tokens(names: &[impl AsRef<str>]) -> Option<Self> {
        let tokens: Vec<&Token> =
            names.iter().map(|name| TOKENS.get(name.as_ref())).collect::<Option<_>>()?;
        let end = tokens.iter().try_fold(State::Start, |state, token| state.after(token));
        end.filter(|&state| state == State::Finished)?;
        let concat =
            tokens[..tokens.len() - 1].split(|token| **token == Token::Next).map(expression);
        Some(Branch::new(concat.collect::<Option<Vec<_>>>()?).into())
    }

    /// The token form of each branch, which is what the network reads and writes.
    pub fn tokens(&self) -> Vec<Vec<String>> {
        self.branches.iter().map(Branch::tokens).collect_vec()
    }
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

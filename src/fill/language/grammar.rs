//! The programs that tokens spell in full, with no holes for the examples to fill:
//! the paper's language, with the added patterns, loops and columns.
//!
//! ```text
//! p = e | e | … EOS         e = Const(c), Column_k, or up to three steps and perhaps Column_k
//! step = n, SubStr k k, GetSpan a a, GetToken m, Each r body Join d, Remove d or Replace d d
//! n = one token for each nesting function with its arguments
//! a = m y or Edge           m = r i or Shape part… i
//! ```

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::{Itertools, iproduct};

use super::{
    Op,
    columns::{COLUMN_TOKENS, column_token},
    delimiter::named_delimiters,
    operators::{
        each::Each,
        get_from::GetFrom,
        get_span::{Anchor, GetSpan, Side},
        get_token::GetToken,
        get_upto::GetUpto,
        replace::Replace,
        squeeze::Squeeze,
        sub_str::SubStr,
        to_case::ToCase,
        unaccent::Unaccent,
    },
    paper::nesting_functions,
    pattern::{
        Pattern,
        class::Class,
        shape::{MAX_NAMED_COUNT, Part, Shape},
    },
    program::{Branch, EOS, Expr, NEXT, Program, const_token},
};

const MAX_STEPS: u8 = 3;

/// What a token means.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::enum_variant_names, reason = "GetToken is the paper's name")]
pub enum Token {
    Nesting(Op),
    Const(char),
    Column(usize),
    SubStr,
    GetSpan,
    GetToken,
    Each,
    Join,
    Remove,
    Replace,
    Shape,
    Edge,
    Number(i16),
    /// Also stands for a delimiter, or a part of a shape.
    Pattern(Pattern),
    Counted(Part),
    Side(Side),
    Next,
    Eos,
}

/// Every token of the grammar, by name.
pub static TOKENS: LazyLock<BTreeMap<String, Token>> = LazyLock::new(|| {
    use Token::{Edge, Join, Remove};
    let mut tokens = BTreeMap::from([(NEXT.into(), Token::Next), (EOS.into(), Token::Eos)]);
    let heads = [Token::SubStr, Token::GetSpan, Token::GetToken, Token::Each, Token::Replace];
    let words = heads.into_iter().chain([Join, Remove, Token::Shape, Edge]);
    tokens.extend(words.map(|word| (format!("{word:?}"), word)));

    let classes = Class::PAPER.into_iter().chain(Class::ADDED).map(Pattern::Class);
    let landmarks = classes.chain(named_delimiters().map(|text| Pattern::Text(text.into())));
    let mut nesting = nesting_functions();
    nesting.extend([Squeeze.into(), Unaccent.into(), ToCase::Sentence.into()]);
    nesting.extend(landmarks.clone().flat_map(|r| [GetUpto(r.clone()).into(), GetFrom(r).into()]));
    tokens.extend(nesting.into_iter().map(|op| (op.tokens().concat(), Token::Nesting(op))));

    let fields = named_delimiters().map(|text| Pattern::Field(text.into()));
    tokens.extend(landmarks.chain(fields).map(|r| (r.token(), Token::Pattern(r))));
    let counted = iproduct!([Part::Digits, Part::Capitals], 1..=MAX_NAMED_COUNT);
    tokens.extend(counted.map(|(part, count)| (part(count).token(), Token::Counted(part(count)))));
    tokens.extend((' '..='~').map(|c| (const_token(c), Token::Const(c))));
    tokens.extend((0..COLUMN_TOKENS).map(|column| (column_token(column), Token::Column(column))));
    tokens.extend((-100..=100).filter(|&k| k != 0).map(|k| (k.to_string(), Token::Number(k))));
    tokens.extend([Side::Start, Side::End].map(|y| (format!("{y:?}"), Token::Side(y))));
    tokens
});

impl Token {
    fn delimiter(&self) -> Option<String> {
        if let Self::Pattern(Pattern::Text(text)) = self { Some(text.clone()) } else { None }
    }

    fn number(&self) -> Option<i16> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    fn part(&self) -> Option<Part> {
        match self {
            Self::Counted(part) => Some(part.clone()),
            Self::Pattern(Pattern::Class(class)) => Some(Part::Run(*class)),
            _ => self.delimiter().map(Part::Text),
        }
    }
}

/// An argument that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Step,
    Number,
    Pattern,
    Delimiter,
    Match,
    Part,
    PartOrIndex,
    Anchor,
    Side,
    Body,
    Join,
}

impl Slot {
    /// What is due in its place, once it has taken `token`.
    fn take(self, token: &Token) -> Option<&'static [Self]> {
        use Slot::*;
        Some(match (self, token) {
            (Step, Token::Nesting(_))
            | (Number | PartOrIndex, Token::Number(_))
            | (Pattern, Token::Pattern(_))
            | (Anchor, Token::Edge)
            | (Side, Token::Side(_)) => &[],
            (Delimiter, _) if token.delimiter().is_some() => &[],
            (Step, Token::SubStr) => &[Number, Number],
            (Step, Token::GetSpan) => &[Anchor, Anchor],
            (Step, Token::GetToken) => &[Match],
            (Step, Token::Each) => &[Pattern, Body],
            (Step, Token::Remove) | (Body | Join, Token::Join) => &[Delimiter],
            (Step, Token::Replace) => &[Delimiter, Delimiter],
            (Match, Token::Pattern(_)) => &[Number],
            (Match, Token::Shape) => &[Part],
            (Anchor, Token::Pattern(_)) => &[Number, Side],
            (Anchor, Token::Shape) => &[Part, Side],
            (Part | PartOrIndex, _) if token.part().is_some() => &[PartOrIndex],
            (Body, Token::SubStr) => &[Number, Number, Join],
            (Body, Token::Nesting(Op::Trim(_))) => &[Join],
            _ => return None,
        })
    }
}

/// How far an expression has been read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Open { steps: u8, due: Vec<Slot> },
    Complete,
    Finished,
}

impl State {
    pub const START: Self = Self::Open { steps: 0, due: Vec::new() };

    pub fn after(&self, token: &Token) -> Option<Self> {
        let (steps, due) = match self {
            Self::Open { steps, due } => (*steps, &due[..]),
            Self::Complete => (MAX_STEPS, &[][..]),
            Self::Finished => return None,
        };
        Some(match (steps, due, token) {
            (_, [slot, rest @ ..], _) => {
                Self::Open { steps, due: [slot.take(token)?, rest].concat() }
            }
            (0, _, Token::Const(_) | Token::Column(_)) => Self::Complete,
            (_, _, Token::Column(1..)) if *self != Self::Complete => Self::Complete,
            (1.., _, Token::Next) => Self::START,
            (1.., _, Token::Eos) => Self::Finished,
            (..MAX_STEPS, ..) => {
                Self::Open { steps: steps + 1, due: Slot::Step.take(token)?.into() }
            }
            _ => return None,
        })
    }
}

/// Takes the tokens of an expression from the front.
struct Reader<'a>(&'a [&'a Token]);

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<&'a Token> {
        self.0.split_off_first().copied()
    }

    fn skip(&mut self, token: &Token) -> bool {
        self.0.first() == Some(&token) && self.next().is_some()
    }

    fn pattern(&mut self) -> Option<Pattern> {
        match self.next()? {
            Token::Pattern(pattern) => Some(pattern.clone()),
            Token::Shape => {
                let parts = self.0.iter().map_while(|token| token.part()).collect_vec();
                self.0 = &self.0[parts.len()..];
                Some(Pattern::Shape(Shape(parts)))
            }
            _ => None,
        }
    }

    /// The inner `None` is an edge of the text.
    fn anchor(&mut self) -> Option<Option<Anchor>> {
        if self.skip(&Token::Edge) {
            return Some(None);
        }
        let (pattern, index) = (self.pattern()?, self.next()?.number()?);
        let &Token::Side(side) = self.next()? else { return None };
        Some(Some(Anchor { pattern, index, side }))
    }

    fn step(&mut self) -> Option<Op> {
        Some(match self.next()? {
            Token::Nesting(op) => op.clone(),
            Token::SubStr => {
                SubStr { first: self.next()?.number()?, last: self.next()?.number()? }.into()
            }
            Token::GetSpan => GetSpan { from: self.anchor()?, to: self.anchor()? }.into(),
            Token::GetToken => {
                GetToken { pattern: self.pattern()?, index: self.next()?.number()? }.into()
            }
            Token::Remove => Replace { from: self.next()?.delimiter()?, to: String::new() }.into(),
            Token::Replace => {
                Replace { from: self.next()?.delimiter()?, to: self.next()?.delimiter()? }.into()
            }
            Token::Each => {
                let (pattern, mut body) = (self.pattern()?, Vec::new());
                while !self.skip(&Token::Join) {
                    body.push(self.step()?);
                }
                Each { pattern, body, separator: self.next()?.delimiter()? }.into()
            }
            _ => return None,
        })
    }
}

/// The expression that these tokens spell.
pub fn expression(tokens: &[&Token]) -> Option<Expr> {
    let (column, mut reader) = match *tokens {
        [&Token::Const(c)] => return Some(Expr::Const(c.into())),
        [ref steps @ .., &Token::Column(column)] => (column, Reader(steps)),
        _ => (0, Reader(tokens)),
    };
    let mut ops = Vec::new();
    while !reader.0.is_empty() {
        ops.insert(0, reader.step()?);
    }
    Some(Expr::read(column, ops))
}

impl Program {
    /// Reads a program from its tokens, such as `["GetToken_Word_1", "|", "Const(.)", "EOS"]`.
    /// `None` if they do not spell one in full, as those of dates and numbers never do.
    pub fn from_tokens(names: &[impl AsRef<str>]) -> Option<Self> {
        let tokens: Vec<&Token> =
            names.iter().map(|name| TOKENS.get(name.as_ref())).collect::<Option<_>>()?;
        let end = tokens.iter().try_fold(State::START, |state, token| state.after(token));
        end.filter(|state| *state == State::Finished)?;
        let concat =
            tokens[..tokens.len() - 1].split(|token| **token == Token::Next).map(expression);
        Some(Branch::new(concat.collect::<Option<Vec<_>>>()?).into())
    }

    /// The token form of each branch, which is what the network reads and writes.
    pub fn tokens(&self) -> Vec<Vec<String>> {
        self.branches.iter().map(Branch::tokens).collect_vec()
    }
}

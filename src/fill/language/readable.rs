//! A program's readable form: written piece by piece, and read back.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{
    Op,
    columns::column_name,
    guard::Guard,
    program::{Branch, Expr, Program},
    scanner::{ParseError, Scanner},
    term::Term,
};

/// In bytes.
const MAX_TEXT: usize = 1 << 20;

/// A stretch of the readable form.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Phrase {
    pub text: String,
    /// Guards and expressions are the pieces, counted in order. What joins them is none.
    pub piece: Option<usize>,
}

impl Expr {
    pub fn describe(&self, names: &[String]) -> String {
        let own = match self {
            Self::Const(text) => format!("{text:?}"),
            Self::Read { column, ops, .. } => [column_name(names, *column)]
                .into_iter()
                .chain(ops.iter().map(Op::to_string))
                .join("."),
            Self::Compute { term, .. } => term.describe(names),
        };
        own + &self.default().map(|text| format!(".or({text:?})")).unwrap_or_default()
    }

    fn parse(text: &mut Scanner, names: &[String]) -> Option<Self> {
        if let Some(constant) = text.attempt(Scanner::string) {
            return Some(Self::Const(constant));
        }
        let term = Term::parse_text(text, names)?;
        Some(Self::of(term, text.step("or", Scanner::string)))
    }
}

impl Branch {
    fn parse(text: &mut Scanner, names: &[String]) -> Option<Self> {
        let mut guard = None;
        if text.has("if") {
            let column = text.column(names)?;
            guard = Some(Guard::parse(text, column)?);
            text.word(":")?;
        } else {
            text.has("otherwise:");
        }
        let mut concat = vec![Expr::parse(text, names)?];
        while text.has("+") {
            concat.push(Expr::parse(text, names)?);
        }
        concat.retain(|expr| *expr != Expr::Const(String::new()));
        Some(Self { guard, concat })
    }
}

impl Program {
    pub(crate) fn phrases(&self, names: &[String]) -> Vec<Phrase> {
        let (mut phrases, mut pieces) = (Vec::new(), 0..);
        let mut say = |text: &str, is_piece: bool| {
            let piece = is_piece.then(|| pieces.next()).flatten();
            phrases.push(Phrase { text: text.into(), piece });
        };
        for (at, Branch { guard, concat }) in self.branches.iter().enumerate() {
            if at > 0 {
                say("\n", false);
            }
            if let Some(guard) = guard {
                say("if ", false);
                say(&format!("{} {guard}", column_name(names, guard.column)), true);
                say(": ", false);
            } else if self.branches.len() > 1 {
                say("otherwise: ", false);
            }
            if concat.is_empty() {
                say("\"\"", false);
            }
            for (at, expr) in concat.iter().enumerate() {
                if at > 0 {
                    say(" + ", false);
                }
                say(&expr.describe(names), true);
            }
        }
        phrases
    }

    /// The readable form, with these names for the input columns.
    pub fn describe(&self, names: &[String]) -> String {
        self.phrases(names).into_iter().map(|phrase| phrase.text).collect()
    }

    /// Reads what [`Self::describe`] writes with the same names.
    ///
    /// ```
    /// use showtell::fill::Program;
    ///
    /// let names = ["First".to_owned(), "Last".to_owned()];
    /// let program = Program::parse(r#"[Last] + ", " + [First]"#, &names)?;
    /// assert_eq!(program.run(&["Ada", "Byron"]).as_deref(), Some("Byron, Ada"));
    ///
    /// let error = Program::parse("[Last].shout()", &names).unwrap_err();
    /// assert!(error.to_string().starts_with("at line 1, character "));
    /// # Ok::<(), showtell::fill::ParseError>(())
    /// ```
    pub fn parse(text: &str, names: &[String]) -> Result<Self, ParseError> {
        let read = |text: &mut Scanner| {
            if text.rest().len() > MAX_TEXT {
                return text.expect("a program of at most a megabyte");
            }
            let mut branches = vec![Branch::parse(text, names)?];
            // A program is exported with a last branch that always applies.
            while branches.last()?.guard.is_some() {
                if text.rest().is_empty() {
                    return text.expect("a line that starts with `otherwise:`");
                }
                branches.push(Branch::parse(text, names)?);
            }
            if text.rest().is_empty() { Some(Self { branches }) } else { text.expect("the end") }
        };
        let mut text = Scanner::new(text);
        read(&mut text).ok_or_else(|| text.error())
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(&[]))
    }
}

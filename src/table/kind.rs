//! What a writer must know about a cell.

/// What a cell is, beyond its text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    /// From delimited text, which has no types.
    #[default]
    Untyped,
    /// Text in a file that has types. It must never turn into a formula.
    Text,
    /// Set by the caller. Nor must this.
    Set,
    /// From delimited text, where it had the guard's apostrophe.
    Guarded,
    Number(f64),
    /// A number that a sheet would not hold exactly.
    LongNumber,
    Bool(bool),
    /// Days in the 1900 date system, and the number format that shows them.
    Time(f64, &'static str),
    /// `#N/A` and the like.
    Error,
}

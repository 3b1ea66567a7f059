//! What a writer tells its caller at the end.

/// What came of writing cells into a workbook.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many values were not written, as a formula or a merged cell was in their place.
    pub withheld: usize,
    /// What the user should be told.
    pub notes: Vec<String>,
}

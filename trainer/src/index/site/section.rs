//! A stretch of a page: the text under one heading, or that of one call.

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Section {
    /// The id, if it documents a call.
    pub call: Option<String>,
    /// Or the call's signature.
    pub heading: String,
    pub anchor: Option<String>,
    /// Whether it is a call that has no anchor of its own here.
    pub is_repeat: bool,
    pub paragraphs: Vec<String>,
    pub code: Vec<String>,
    pub deprecation: Option<String>,
}

impl Section {
    pub fn new(heading: String, anchor: Option<&str>) -> Self {
        Self { heading, anchor: anchor.map(String::from), ..Self::default() }
    }
}

//! Makes text safe for a URL or a web page.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encode {
    Entities,
    Percent,
    /// As `Percent`, but a space is a plus.
    Form,
}

const NAMES: [(&str, Encode); 3] = [
    ("escape_html()", Encode::Entities),
    ("percent_encode()", Encode::Percent),
    ("form_encode()", Encode::Form),
];

/// All but what RFC 3986 calls unreserved.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const ENTITIES: [(&str, &str); 4] =
    [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;")];

impl Operator for Encode {
    fn recipe(&self) -> Vec<Edit> {
        match self {
            Self::Entities => ENTITIES.map(|(from, to)| Edit::replace(from, to)).into(),
            Self::Form => vec![Edit::step(Self::Percent), Edit::replace("%20", "+")],
            Self::Percent => Vec::new(),
        }
    }

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        match self {
            Self::Percent => Some(utf8_percent_encode(text, RESERVED).to_string().into()),
            Self::Entities | Self::Form => follow(&self.recipe(), text),
        }
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(NAMES)
    }

    fn features(&self) -> Features {
        Features::of(F::Encodes)
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Encode_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        for (kind, sign) in [(Self::Entities, '&'), (Self::Percent, '%'), (Self::Form, '+')] {
            proposals
                .extend(site.pairs().any(|(_, output)| output.contains(sign)).then(|| kind.into()));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs.texts.push(sampler.choose(&["a & b", "x < é", "\"q\" r"]).into());
    }
}

impl fmt::Display for Encode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

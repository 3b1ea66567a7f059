//! Text from the web as a reader sees it: entities, percent-encoding and tags.

use percent_encoding::percent_decode_str;

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decode {
    /// Those that end in a semicolon. An unknown one stays.
    Entities,
    /// It fails unless the bytes are UTF-8.
    Percent,
    /// As `Percent`, and a plus is a space.
    Form,
    Tags,
}

const NAMES: [(&str, Decode); 4] = [
    ("unescape_html()", Decode::Entities),
    ("percent_decode()", Decode::Percent),
    ("form_decode()", Decode::Form),
    ("strip_tags()", Decode::Tags),
];

impl Decode {
    fn may_change(self, text: &str) -> bool {
        let is_escape = |w: &[u8]| w[0] == b'%' && w[1..].iter().all(u8::is_ascii_hexdigit);
        match self {
            Self::Entities => text.contains('&') && html_escape::decode_html_entities(text) != text,
            Self::Percent => text.as_bytes().windows(3).any(is_escape),
            Self::Form => {
                text.contains('+')
                    && !text.contains(' ')
                    && (text.contains('=') || Self::Percent.may_change(text))
            }
            Self::Tags => text.contains("</") || text.contains("/>") || text.contains("<br>"),
        }
    }
}

impl Operator for Decode {
    const REPEATS: usize = 2;

    fn recipe(&self) -> Vec<Edit> {
        match self {
            Self::Tags => vec![Edit::rewrite("<[A-Za-z/!?][^<>]*>", "")],
            Self::Form => vec![Edit::replace("+", " "), Edit::step(Self::Percent)],
            Self::Entities | Self::Percent => Vec::new(),
        }
    }

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let decoded = match self {
            Self::Entities => html_escape::decode_html_entities(text),
            Self::Percent => percent_decode_str(text).decode_utf8().ok()?,
            Self::Tags | Self::Form => follow(&self.recipe(), text)?,
        };
        Some(decoded.into_owned().into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(NAMES)
    }

    fn features(&self) -> Features {
        Features::of(F::Decodes)
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Decode_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let is_query = site.lead().contains(['?', '&', '/']);
        let changes = |kind: &Self| {
            site.pairs().any(|(value, output)| kind.may_change(value) && !output.contains(value))
        };
        proposals.extend(NAMES.map(|(_, kind)| kind).into_iter().filter(changes).map(|kind| {
            Proposal::from(kind)
                .with(F::DecodesWholeQuery, is_query && matches!(kind, Self::Percent | Self::Form))
        }));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let specimens: &[&str] = match self {
            Self::Entities => {
                &["a &amp; b", "&lt;x&gt;", "it&#39;s", "caf&eacute;", "&#xe9;t&#233;"]
            }
            Self::Percent | Self::Form => &["a%20b+c", "caf%C3%A9+x", "1%2B1+is+2"],
            Self::Tags => &["<b>big</b> one", "a<br/>b", "<a href=\"x\">link</a>"],
        };
        needs.texts.push(sampler.choose(specimens).into());
    }
}

impl fmt::Display for Decode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

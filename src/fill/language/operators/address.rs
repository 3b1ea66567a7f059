//! A part of a URL, a host name or an e-mail address.

use std::sync::LazyLock;

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Address {
    Host,
    /// The host without `www.`.
    Site,
    /// What its owner registered: `example.co.uk`.
    Domain,
    /// `example`
    Name,
    /// `co.uk`
    Suffix,
    Path,
}

const NAMES: [(&str, Address); 6] = [
    ("host()", Address::Host),
    ("host_without_www()", Address::Site),
    ("domain()", Address::Domain),
    ("domain_name()", Address::Name),
    ("domain_suffix()", Address::Suffix),
    ("url_path()", Address::Path),
];

const BEFORE_HOST: &str = r"^ *(?:[A-Za-z][A-Za-z0-9+.\-]*://|//)?(?:[^/@ ]*@)?";
const HOST: &str = r"[^/:?#@ ]+\.[^/:?#@ ]+";

/// Each line of the file is a label, and the countries under which the Public Suffix List
/// (publicsuffix.org) has it. The list's rarer rules are left out so that a formula can hold the rest.
static SUFFIX: LazyLock<String> = LazyLock::new(|| {
    let lines = include_str!("suffixes.txt").lines().filter_map(|line| line.split_once(' '));
    let mut rules =
        lines.map(|(label, countries)| format!(r"{label}\.(?:{})", countries.replace(' ', "|")));
    format!("(?:(?i:{})|[^.]+)", rules.join("|"))
});

/// Whether a dot stands between a name and two letters, with no space in the text.
fn looks_like_address(text: &str) -> bool {
    let is_ending = |w: &[u8]| {
        w[0].is_ascii_alphanumeric() && w[1] == b'.' && w[2..].iter().all(u8::is_ascii_alphabetic)
    };
    !text.trim().contains([' ', '\\'])
        && !text.starts_with('/')
        && text.as_bytes().windows(4).any(is_ending)
}

impl Operator for Address {
    fn recipe(&self) -> Vec<Edit> {
        let host = Edit::capture(format!("{BEFORE_HOST}({HOST})"));
        let part = match self {
            Self::Host => return vec![host],
            Self::Path => {
                return vec![Edit::capture(format!("{BEFORE_HOST}{HOST}(?::[0-9]+)?([^?# ]*)"))];
            }
            Self::Site => r"^(?:[Ww]{3}[0-9]?\.)?(.+)".into(),
            Self::Domain | Self::Name | Self::Suffix => format!(r"(?:^|\.)([^.]+\.{})\z", *SUFFIX),
        };
        let mut recipe = vec![host, Edit::capture(part)];
        recipe.extend((*self == Self::Name).then(|| Edit::capture(r"^([^.]+)")));
        recipe.extend((*self == Self::Suffix).then(|| Edit::capture(r"\.(.+)")));
        recipe
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(NAMES)
    }

    fn features(&self) -> Features {
        Features::of(match self {
            Self::Host | Self::Site | Self::Path => F::TakesHost,
            Self::Domain | Self::Name | Self::Suffix => F::TakesDomain,
        })
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Address_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let is_marked = |text: &str| text.contains("://") || text.contains("www.");
        if looks_like_address(site.lead()) && (site.column.is_some() || is_marked(site.lead())) {
            let is_bare = !site.pairs().any(|(text, _)| is_marked(text));
            proposals
                .extend(NAMES.map(|(_, part)| Proposal::from(part).with(F::BareAddress, is_bare)));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let start = sampler.choose(&["https://", "http://www.", "www.", "ftp://me@a."]);
        let suffix = sampler.choose(&["com", "co.uk", "de", "com.au"]);
        needs.texts.push(format!("{start}{}.{suffix}/{}?a=1", sampler.word(), sampler.word()));
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

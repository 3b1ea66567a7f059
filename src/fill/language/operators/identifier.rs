//! The styles in which programmers join words. Any of them is read, and one is written.

use super::{prelude::*, to_case::ToCase, trim::Trim, unaccent::Unaccent};
use crate::fill::text::skeleton;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Identifier {
    /// With spaces, and their letter case as it was.
    Words,
    Snake,
    Kebab,
    Camel,
    Pascal,
    /// As `Kebab`, without accents, and not parted at a capital.
    Slug,
}

const NAMES: [(&str, Identifier); 6] = [
    ("split_words()", Identifier::Words),
    ("snake_case()", Identifier::Snake),
    ("kebab_case()", Identifier::Kebab),
    ("camel_case()", Identifier::Camel),
    ("pascal_case()", Identifier::Pascal),
    ("slug()", Identifier::Slug),
];

impl Identifier {
    /// The words that the recipe finds, with `link` between them, in one pass.
    fn ascii_words(self, text: &str, link: char) -> String {
        let (bytes, mut words) = (text.as_bytes(), String::with_capacity(text.len()));
        let starts_word = |at: usize| {
            let (before, after) = (bytes[at.saturating_sub(1)], bytes.get(at + 1));
            let ends_capitals =
                before.is_ascii_uppercase() && after.is_some_and(u8::is_ascii_lowercase);
            bytes[at].is_ascii_uppercase()
                && (before.is_ascii_lowercase() || before.is_ascii_digit() || ends_capitals)
        };
        let mut is_parted = false;
        for (at, &byte) in bytes.iter().enumerate() {
            if !byte.is_ascii_alphanumeric() {
                is_parted |= byte != b'\'';
                continue;
            }
            if !words.is_empty() && (is_parted || self != Self::Slug && starts_word(at)) {
                words.push(link);
            }
            words.push(byte.into());
            is_parted = false;
        }
        words
    }

    /// From words with spaces between them to this style.
    fn styling(self) -> Vec<Edit> {
        match self {
            Self::Words => Vec::new(),
            Self::Snake => vec![Edit::step(ToCase::Lower), Edit::replace(" ", "_")],
            Self::Kebab | Self::Slug => vec![Edit::step(ToCase::Lower), Edit::replace(" ", "-")],
            Self::Pascal => vec![Edit::step(ToCase::Proper), Edit::replace(" ", "")],
            // A letter is put in front to take the first capital, and is then removed.
            Self::Camel => vec![
                Edit::rewrite("^(.+)", "x$1"),
                Edit::step(ToCase::Proper),
                Edit::rewrite("^X(.+)", "$1"),
                Edit::replace(" ", ""),
            ],
        }
    }

    /// Whether an output could be in this style.
    fn may_write(self, output: &str) -> bool {
        match self {
            Self::Words => output.contains(' '),
            Self::Snake => output.contains('_'),
            Self::Kebab | Self::Slug => output.contains('-'),
            Self::Camel | Self::Pascal => {
                output.chars().tuple_windows().any(|(a, b)| a.is_lowercase() && b.is_uppercase())
            }
        }
    }
}

impl Operator for Identifier {
    fn recipe(&self) -> Vec<Edit> {
        let mut recipe = match self {
            Self::Slug => vec![Edit::step(Unaccent)],
            _ => vec![
                Edit::rewrite(r"([\p{Ll}0-9])(\p{Lu})", "$1 $2"),
                Edit::rewrite(r"(\p{Lu})(\p{Lu}\p{Ll})", "$1 $2"),
            ],
        };
        recipe.extend([
            Edit::rewrite("['’]", ""),
            Edit::rewrite(r"[^\p{L}\p{M}0-9]+", " "),
            Edit::step(Trim),
        ]);
        recipe.extend(self.styling());
        recipe
    }

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        if !text.is_ascii() {
            return follow(&self.recipe(), text);
        }
        let lower = |link: char| {
            let mut words = self.ascii_words(text, link);
            words.make_ascii_lowercase();
            words
        };
        Some(Cow::Owned(match self {
            Self::Snake => lower('_'),
            Self::Kebab | Self::Slug => lower('-'),
            _ => follow(&self.styling(), &self.ascii_words(text, ' '))?.into_owned(),
        }))
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(NAMES)
    }

    fn features(&self) -> Features {
        Features::of(if *self == Self::Words { F::SplitsWords } else { F::JoinsAsIdentifier })
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Identifier_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let lead = site.lead();
        if !lead.contains(char::is_alphabetic)
            || !site.outputs.skeletons[0].contains(&skeleton(lead))
        {
            return;
        }
        let is_new = |style: &Self| {
            site.pairs().any(|(value, output)| {
                style.may_write(output) && !output.to_lowercase().contains(&value.to_lowercase())
            })
        };
        proposals
            .extend(NAMES.map(|(_, style)| style).into_iter().filter(is_new).map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs
            .texts
            .push([sampler.word(), sampler.word()].join(sampler.choose(&[" ", "_", "X", "-"])));
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}

#[cfg(test)]
#[test]
fn the_short_cut_for_ascii_follows_the_recipe() {
    let characters = std::iter::repeat_n("aBC7' -\t".chars(), 4).multi_cartesian_product();
    for text in characters.map(String::from_iter).chain([String::from_iter('\0'..='\x7f')]) {
        for (_, own) in NAMES {
            assert_eq!(own.apply(&text), follow(&own.recipe(), &text), "{own} of {text:?}");
        }
    }
}

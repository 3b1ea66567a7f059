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
        recipe.extend(match self {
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
        });
        recipe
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

//! The names of months and days in other languages, from the GNU C Library's locales.
//!
//! Dates are read and written in English. A step before or after translates the names.

use std::{collections::BTreeMap, sync::LazyLock};

use rustc_hash::FxHashMap;

use super::{dictionary::Dictionary, prelude::*};
use crate::fill::text::{is_alphanumeric, unaccented};

struct Locale {
    name: &'static str,
    /// As they stand in a date, and on their own where that differs.
    months: &'static [&'static str],
    lone_months: Option<&'static [&'static str]>,
    short_months: &'static [&'static str],
    days: &'static [&'static str],
    short_days: &'static [&'static str],
}

macro_rules! locales {
    ($($name:literal $code:ident)*) => {
        &[$({
            use pure_rust_locales::$code::LC_TIME::*;
            Locale { name: $name, months: MON, lone_months: ALT_MON, short_months: ABMON, days: DAY, short_days: ABDAY }
        }),*]
    };
}

const ENGLISH: &Locale = &locales!("English" en_US)[0];
const LOCALES: &[Locale] = locales! {
    "Spanish" es_ES "French" fr_FR "German" de_DE "Portuguese" pt_BR "Italian" it_IT "Dutch" nl_NL
    "Russian" ru_RU "Polish" pl_PL "Turkish" tr_TR "Indonesian" id_ID "Swedish" sv_SE
    "Danish" da_DK "Norwegian" nb_NO "Finnish" fi_FI "Czech" cs_CZ "Romanian" ro_RO
    "Hungarian" hu_HU "Ukrainian" uk_UA "Greek" el_GR "Arabic" ar_SA "Hindi" hi_IN
    "Chinese" zh_CN "Japanese" ja_JP "Korean" ko_KR
};

/// A month is also read by so many of its first letters, where no other month starts so.
const CLIPPED_LENGTHS: [usize; 3] = [3, 4, 5];
/// Of the languages that the words could be in.
const MAX_LANGUAGES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language(usize);

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        LOCALES
            .iter()
            .position(|locale| locale.name == name)
            .map(Self)
            .ok_or(format!("no language is called {name}"))
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        LOCALES[language.0].name.into()
    }
}

impl Locale {
    fn to_english(&self) -> Dictionary {
        let lists = [Some(self.months), self.lone_months, Some(self.short_months)];
        let months = lists.into_iter().flatten().flat_map(|names| names.iter().zip(ENGLISH.months));
        let mut names = Vec::new();
        for (name, english) in months {
            let name = name.trim().trim_end_matches('.').to_lowercase();
            let clipped =
                CLIPPED_LENGTHS.map(|length| name.chars().take(length).collect::<String>());
            let spellings =
                clipped.into_iter().chain([name]).flat_map(|name| [unaccented(&name), name]);
            names.extend(
                spellings.flat_map(|name| [(format!("{name}."), english), (name, english)]),
            );
        }
        let days = self.days.iter().map(|name| name.to_lowercase()).zip(ENGLISH.days);
        names.extend(
            days.flat_map(|(name, english)| [(unaccented(&name), english), (name, english)]),
        );
        let is_word = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && name.trim_end_matches('.').chars().all(is_alphanumeric)
        };
        let meanings =
            names.into_iter().filter(|(name, _)| is_word(name)).into_group_map().into_iter();
        let sure = meanings.filter_map(|(name, all)| {
            Some((name, (*all.into_iter().all_equal_value().ok()?).to_owned()))
        });
        Dictionary(sure.collect())
    }
}

static TO_ENGLISH: LazyLock<Vec<Dictionary>> =
    LazyLock::new(|| LOCALES.iter().map(Locale::to_english).collect());

/// The languages of each word that English does not have.
static SPEAKERS: LazyLock<FxHashMap<&'static str, Vec<Language>>> = LazyLock::new(|| {
    let english = ENGLISH.to_english();
    let mut speakers: FxHashMap<&str, Vec<Language>> = FxHashMap::default();
    for (at, dictionary) in TO_ENGLISH.iter().enumerate() {
        for word in dictionary.0.keys().filter(|word| !english.0.contains_key(*word)) {
            speakers.entry(word).or_default().push(Language(at));
        }
    }
    speakers
});

impl Language {
    /// Those that know the most of the words which stand alone or beside a number, likeliest first.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let words = texts.flat_map(|text| {
            let words = text
                .split(|c: char| !is_alphanumeric(c) || c.is_ascii_digit())
                .filter(|word| !word.is_empty());
            let is_date_like =
                text.contains(|c: char| c.is_ascii_digit()) || words.clone().count() == 1;
            words.filter(move |_| is_date_like).map(str::to_lowercase)
        });
        let votes =
            words.unique().filter_map(|word| SPEAKERS.get(word.as_str())).flatten().counts();
        let best = votes
            .into_iter()
            .max_set_by_key(|&(_, count)| count)
            .into_iter()
            .map(|(&language, _)| language);
        best.sorted_by_key(|language| language.0).take(MAX_LANGUAGES).collect()
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(LOCALES.iter().enumerate().map(|(at, locale)| (locale.name, Self(at))))
    }
}

/// How a name is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Full,
    Alone,
    Short,
    Undotted,
}

pub const FORMS: [(&str, Form); 4] = [
    ("in full", Form::Full),
    ("standing alone", Form::Alone),
    ("short", Form::Short),
    ("short with no dot", Form::Undotted),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Translate {
    From(Language),
    Into(Language, Form),
}

impl Translate {
    pub fn dictionary(&self) -> Cow<'static, Dictionary> {
        let (locale, form) = match *self {
            Self::From(language) => return Cow::Borrowed(&TO_ENGLISH[language.0]),
            Self::Into(language, form) => (&LOCALES[language.0], form),
        };
        let (months, days) = match form {
            Form::Full => (locale.months, locale.days),
            Form::Alone => (locale.lone_months.unwrap_or(locale.months), locale.days),
            Form::Short | Form::Undotted => (locale.short_months, locale.short_days),
        };
        let entry = |(english, name): (&&str, &&str)| {
            let name = if form == Form::Undotted { name.trim_end_matches('.') } else { name };
            (english.to_lowercase(), name.trim().to_owned())
        };
        let pairs = ENGLISH.months.iter().zip(months).chain(ENGLISH.days.iter().zip(days));
        Cow::Owned(Dictionary(pairs.map(entry).collect::<BTreeMap<_, _>>()))
    }
}

impl Operator for Translate {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        self.dictionary().apply(text)
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("date_names_from", Language::parse).map(Self::From).or_else(|| {
            text.call("date_names_into", |text| {
                let language = Language::parse(text)?;
                text.word(",")?;
                Some(Self::Into(language, text.choice(FORMS)?))
            })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::TranslatesNames)
            .with(F::UnusualNameForm, !matches!(self, Self::From(_) | Self::Into(_, Form::Full)))
    }

    fn tokens(&self) -> Vec<String> {
        vec![if matches!(self, Self::From(_)) { "NamesFrom" } else { "NamesInto" }.into()]
    }

    /// `Into` is found from the outputs' side, by the graph.
    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let Some(column) = site.column else { return };
        let cells =
            site.pairs().map(|(value, _)| value).chain(column.sample.iter().copied()).collect_vec();
        for op in Language::of(cells.iter().copied()).into_iter().map(Self::From) {
            // Many short words are a month's name somewhere, but not in most cells of a column.
            let dictionary = op.dictionary();
            let named = cells
                .iter()
                .filter(|cell| dictionary.choice(cell) != Some(Choice::NoEntry))
                .count();
            proposals.extend((2 * named > cells.len()).then(|| op.into()));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let language = Language(sampler.range(0..LOCALES.len()));
        if sampler.chance(0.5) {
            Self::From(language)
        } else {
            Self::Into(language, sampler.choose(&FORMS).1)
        }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let locale = if let Self::From(language) = self { &LOCALES[language.0] } else { ENGLISH };
        needs.texts.push(format!("{} {}", sampler.range(1..=28), sampler.choose(locale.months)));
    }
}

impl fmt::Display for Translate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::From(language) => write!(f, "date_names_from({})", String::from(language)),
            Self::Into(language, form) => {
                write!(f, "date_names_into({}, {})", String::from(language), FORMS[form as usize].0)
            }
        }
    }
}

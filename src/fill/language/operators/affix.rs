//! Drops a prefix or a suffix where there is one, in any letter case.

use super::{get_span::Side, prelude::*};
use crate::fill::{
    language::{
        regex::{any_of, escape},
        spelled_out,
    },
    text::{span_in, splits_run},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Affix {
    /// The longest of these that is there.
    Texts(Vec<String>),
    /// As many of this character as there are, short of the whole text.
    Run(char),
    /// A word of a well-known kind, with its dot and the spaces or comma that set it off.
    Word(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Article,
    Title,
    NameSuffix,
    CompanyForm,
    StreetType,
}

#[rustfmt::skip]
const KINDS: [(&str, Kind, Side, &str); 5] = [
    ("an article", Kind::Article, Side::Start, "the a an"),
    ("a title", Kind::Title, Side::Start, "mr mrs ms miss mx dr prof rev sir dame capt hon"),
    ("a name's suffix", Kind::NameSuffix, Side::End, "jr sr ii iii iv phd ph.d md m.d esq dds cpa"),
    ("a company's form", Kind::CompanyForm, Side::End,
        "inc incorporated llc l.l.c llp ltd limited corp corporation co company plc gmbh ag sa s.a bv b.v"),
    ("a type of street", Kind::StreetType, Side::End,
        "st street ave av avenue rd road blvd boulevard dr drive ln lane pl place ct court way \
         pkwy parkway hwy highway ter terrace cir circle sq square"),
];

const MAX_AFFIX_BYTES: usize = 20;
const MAX_TEXTS: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DropAffix {
    pub side: Side,
    pub affix: Affix,
}

fn words(kind: Kind) -> impl Iterator<Item = &'static str> {
    KINDS[kind as usize].3.split(' ')
}

/// What stands on one side of the output in `value`; nothing if the output holds all of the value.
fn dropped<'a>(value: &'a str, output: &str, side: Side) -> Option<&'a str> {
    if output.contains(value) {
        return Some("");
    }
    let start = if side == Side::Start { value.find(output)? } else { value.rfind(output)? };
    Some(if side == Side::Start { &value[..start] } else { &value[start + output.len()..] })
}

impl DropAffix {
    fn affixes(site: &Site, side: Side) -> Vec<Affix> {
        let all: Option<Vec<&str>> =
            site.pairs().map(|(value, output)| dropped(value, output, side)).collect();
        let texts =
            all.unwrap_or_default().into_iter().filter(|text| !text.is_empty()).collect_vec();
        let mut affixes = Vec::new();
        affixes.extend(
            texts.iter().flat_map(|text| text.chars()).all_equal_value().ok().map(Affix::Run),
        );
        let is_whole = |(value, output)| {
            let span = span_in(
                value,
                dropped(value, output, side).filter(|text| !text.is_empty()).unwrap_or(value),
            );
            !splits_run(value, span.start) && !splits_run(value, span.end)
        };
        let distinct = texts.iter().map(|text| text.to_lowercase()).sorted().dedup().collect_vec();
        if (1..=MAX_TEXTS).contains(&distinct.len())
            && distinct.iter().all(|text| text.len() <= MAX_AFFIX_BYTES)
            && site.pairs().all(is_whole)
        {
            affixes.push(Affix::Texts(distinct));
        }
        affixes
    }

    /// Whether the outermost word of `value` is of this kind.
    fn has_word(value: &str, side: Side, kind: Kind) -> bool {
        let mut parts = value.split([' ', ',']).filter(|part| !part.is_empty());
        let outer = if side == Side::Start { parts.next() } else { parts.next_back() };
        parts.next().is_some()
            && outer.is_some_and(|outer| {
                words(kind).any(|word| word.eq_ignore_ascii_case(outer.trim_end_matches('.')))
            })
    }
}

impl Operator for DropAffix {
    fn recipe(&self) -> Vec<Edit> {
        let affix = match (&self.affix, self.side) {
            (Affix::Texts(texts), _) => any_of(texts.iter().map(String::as_str)),
            (Affix::Run(c), _) => escape(&c.to_string()) + "+",
            (Affix::Word(kind), Side::Start) => format!(r" *{}\.? +", any_of(words(*kind))),
            (Affix::Word(kind), Side::End) => format!(r"[ ,]+{}\.? *| +", any_of(words(*kind))),
        };
        vec![Edit::capture(match self.side {
            Side::Start => format!("(?s)^(?:{affix})?(.+)"),
            Side::End => format!(r"(?s)^(.+?)(?:{affix})?\z"),
        })]
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let affix = |text: &mut Scanner| {
            if text.has("every") {
                return text.quoted("one character", |c| c.parse().ok()).map(Affix::Run);
            }
            let known = text.choice(KINDS.map(|(name, kind, ..)| (name, Affix::Word(kind))));
            known.or_else(|| text.list("or", Scanner::string).map(Affix::Texts))
        };
        let sides = [("drop_prefix", Side::Start), ("drop_suffix", Side::End)];
        sides
            .into_iter()
            .find_map(|(name, side)| Some(Self { side, affix: text.call(name, affix)? }))
    }

    fn features(&self) -> Features {
        match &self.affix {
            Affix::Texts(texts) => texts
                .iter()
                .map(|text| spelled_out(text))
                .sum::<Features>()
                .with(F::DropsAffix, true),
            Affix::Run(_) => Features::of(F::DropsRun),
            Affix::Word(_) => Features::of(F::DropsKnownWord),
        }
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("DropAffix_{:?}", self.side)]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        // Spelled affixes are compiled one by one, so a part of a cell gets only the known words.
        let sides = [Side::Start, Side::End].into_iter().filter(|_| site.column.is_some());
        for side in sides {
            proposals.extend(
                Self::affixes(site, side).into_iter().map(|affix| Self { side, affix }.into()),
            );
        }
        for (_, kind, side, _) in KINDS {
            if site.pairs().any(|(value, output)| {
                Self::has_word(value, side, kind) && !output.contains(value.trim())
            }) {
                proposals.push(Self { side, affix: Affix::Word(kind) }.into());
            }
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let (_, kind, side, _) = sampler.choose(&KINDS);
        let affixes = [Affix::Word(kind), Affix::Run('0'), Affix::Texts(vec![sampler.delimiter()])];
        Self { side, affix: sampler.choose(&affixes) }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let affix = match &self.affix {
            Affix::Texts(texts) => sampler.choose(texts),
            Affix::Run(c) => c.to_string().repeat(sampler.range(0..3)),
            Affix::Word(kind) => format!(" {} ", sampler.choose(&words(*kind).collect_vec())),
        };
        let word = sampler.word();
        needs.texts.push(if self.side == Side::Start { affix + &word } else { word + &affix });
    }
}

impl fmt::Display for DropAffix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.side == Side::Start { "drop_prefix" } else { "drop_suffix" };
        match &self.affix {
            Affix::Texts(texts) => write!(f, "{name}({:?})", texts.iter().format(" or ")),
            Affix::Run(c) => write!(f, "{name}(every {:?})", c.to_string()),
            Affix::Word(kind) => write!(f, "{name}({})", KINDS[*kind as usize].0),
        }
    }
}

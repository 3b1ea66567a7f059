//! `Replace(d1, d2)`: every `d1` becomes `d2`. Beyond the paper, they may be any text.

use super::prelude::*;
use crate::fill::{
    language::{
        delimiter::{DELIMITERS, delimiter_name},
        pattern::Pattern,
        spelled_out,
    },
    text::{is_alphanumeric, runs, skeleton},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Replace {
    pub from: String,
    pub to: String,
}

impl Edit {
    pub fn replace(from: &str, to: &str) -> Self {
        Self::step(Replace { from: from.into(), to: to.into() })
    }
}

/// The skeleton of each letter or digit, with the other characters that follow it.
fn gaps(text: &str) -> Vec<(String, &str)> {
    let starts = text.match_indices(is_alphanumeric).map(|(at, c)| (at, at + c.len()));
    let bounds = starts.chain([(text.len(), 0)]).tuple_windows();
    bounds.map(|((at, end), (next, _))| (skeleton(&text[at..end]), &text[end..next])).collect()
}

impl Replace {
    /// Lines the letters and digits of `value` up with the output's, and mends the first gap
    /// between them that differs.
    fn mend_gap(value: &str, output: &str) -> Vec<Self> {
        let (ours, theirs) = (gaps(value), gaps(output));
        let inside = ours.len().saturating_sub(1);
        let aligned =
            |window: &&[(String, &str)]| window.iter().zip(&ours).all(|(a, b)| a.0 == b.0);
        let mend = |window: &[(String, &str)]| {
            let (from, to) = ours[..inside].iter().zip(window).find(|(a, b)| a.1 != b.1)?;
            (!from.1.is_empty()).then(|| Self { from: from.1.into(), to: to.1.into() })
        };
        theirs.windows(ours.len().max(1)).filter(aligned).take(2).filter_map(mend).collect()
    }

    /// Replaces the few runs in which a whole cell and its output differ.
    fn mend_words(value: &str, output: &str) -> Option<Self> {
        let [ours, theirs] =
            [value, output].map(|t| runs(t).into_iter().map(|r| &t[r]).collect_vec());
        let head = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
        let (ours, theirs) = (&ours[head..], &theirs[head..]);
        let tail = ours.iter().rev().zip(theirs.iter().rev()).take_while(|(a, b)| a == b).count();
        let (from, to) = (&ours[..ours.len() - tail], &theirs[..theirs.len() - tail]);
        (head + tail > 0 && (1..=3).contains(&from.len()) && to.len() <= 3)
            .then(|| Self { from: from.concat(), to: to.concat() })
    }
}

impl Operator for Replace {
    const REPEATS: usize = 3;

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        (!self.from.is_empty()).then(|| text.replace(&self.from, &self.to).into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let removal =
            text.call("remove", |text| Some(Self { from: text.string()?, to: String::new() }));
        removal.or_else(|| {
            text.call("replace", |text| {
                let from = text.string()?;
                text.word(",")?;
                Some(Self { from, to: text.string()? })
            })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::Replaces)
            .with(F::ReplacesWord, self.from.contains(is_alphanumeric))
            .and(&spelled_out(&self.from))
            .and(&spelled_out(&self.to))
    }

    fn tokens(&self) -> Vec<String> {
        let is_papers = |text: &str| DELIMITERS.iter().any(|(delimiter, _)| *delimiter == text);
        match [&self.from, &self.to].map(|text| delimiter_name(text)) {
            [from, _] if self.to.is_empty() => vec!["Remove".into(), from.into()],
            [from, to] if is_papers(&self.from) && is_papers(&self.to) => {
                vec![format!("Replace_{from}_{to}")]
            }
            [from, to] => ["Replace", from, to].map(String::from).into(),
        }
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let mut found = Vec::new();
        for (value, output) in site.pairs().filter(|(value, output)| !output.contains(value)) {
            if value.trim_matches(|c| !is_alphanumeric(c)).contains(|c| !is_alphanumeric(c)) {
                found.extend(Self::mend_gap(value, output));
            }
            if site.column.is_some() {
                let lost = value.chars().find(|&c| !is_alphanumeric(c) && !output.contains(c));
                found.extend(lost.map(|c| Self { from: c.into(), to: String::new() }));
                found.extend(Self::mend_words(value, output));
            }
        }
        proposals.extend(found.into_iter().unique().map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let removes = !sampler.paper && sampler.chance(0.3);
        Self {
            from: sampler.delimiter(),
            to: if removes { String::new() } else { sampler.delimiter() },
        }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&Pattern::Text(self.from.clone()), 1);
    }
}

impl fmt::Display for Replace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.to.as_str() {
            "" => write!(f, "remove({:?})", self.from),
            to => write!(f, "replace({:?}, {to:?})", self.from),
        }
    }
}

//! A loop: every match, passed through a pipeline, with a separator between each two.

use super::{pad::Pad, prelude::*, sub_str::SubStr, trim::Trim};
use crate::fill::{
    language::{
        Op,
        delimiter::delimiter_name,
        pattern::{Pattern, class::Class},
        pipe, spelled_out,
    },
    text::span_in,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Each {
    pub pattern: Pattern,
    pub body: Vec<Op>,
    pub separator: String,
}

const INITIAL: Op = Op::SubStr(SubStr { first: 1, last: 1 });
const MAX_SEPARATOR: usize = 5;
const MAX_BODY: usize = 2;

impl Each {
    /// Whether its body is one that could have been learned, and so can be exported.
    pub fn is_sound(&self) -> bool {
        self.body.len() <= MAX_BODY
            && self.body.iter().all(|op| matches!(op, Op::SubStr(_) | Op::Pad(_) | Op::Trim(_)))
    }
}

fn parts<'a>(pattern: &Pattern, body: &[Op], text: &'a str) -> Option<Vec<Cow<'a, str>>> {
    pattern.matches(text).into_iter().map(|range| Some(pipe(body, &text[range])?.0)).collect()
}

/// What stands between `first` and `second` in `output`. Case is left to a later rewrite.
fn separators(first: &str, second: &str, output: &str) -> Vec<String> {
    let [first, second, lower] = [first, second, output].map(str::to_ascii_lowercase);
    let between = |(at, _): (usize, &str)| {
        let start = at + first.len();
        let length = lower[start..].find(&second).filter(|&length| length <= MAX_SEPARATOR)?;
        Some(output[start..start + length].to_owned())
    };
    lower.match_indices(&first).take(4).filter_map(between).unique().collect()
}

impl Operator for Each {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let parts = parts(&self.pattern, &self.body, text)?;
        (!parts.is_empty()).then(|| parts.join(&self.separator).into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let (pattern, mut body) = (text.call("each", Pattern::parse)?, Vec::new());
        loop {
            text.word(".")?;
            let inner = |text: &mut Scanner| {
                let op = SubStr::parse(text).map(Op::from);
                op.or_else(|| Trim::parse(text).map(Op::from))
                    .or_else(|| Pad::parse(text).map(Op::from))
            };
            match (body.len() < MAX_BODY).then(|| inner(text)).flatten() {
                Some(op) => body.push(op),
                None => {
                    return Some(Self {
                        pattern,
                        body,
                        separator: text.call("join", Scanner::string)?,
                    });
                }
            }
        }
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        let part = |range: Range<usize>| Some(span_in(text, pipe(&self.body, &text[range])?.1));
        self.pattern.matches(text).into_iter().filter_map(part).collect()
    }

    fn features(&self) -> Features {
        let body: Features = self.body.iter().map(Op::features).sum();
        body.with(F::Loop, true).and(&self.pattern.features()).and(&spelled_out(&self.separator))
    }

    fn tokens(&self) -> Vec<String> {
        let head = ["Each".into(), self.pattern.token()].into_iter();
        let tail = ["Join".into(), delimiter_name(&self.separator).into()];
        head.chain(self.body.iter().flat_map(Op::tokens)).chain(tail).collect()
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let output = site.lead_output();
        let digit_runs = Pattern::Class(Class::Number).matches(output);
        let widths = digit_runs.iter().filter(|run| output[run.start..].starts_with('0'));
        let pads =
            widths.filter_map(|run| Pad::zeros(run.len())).unique().map(|pad| vec![pad.into()]);
        let bodies =
            [vec![], vec![INITIAL], vec![Trim.into()]].into_iter().chain(pads).collect_vec();
        for pattern in site.patterns.iter().filter(|p| !matches!(p, Pattern::Text(_))) {
            let count = |text: &str| pattern.matches(text).len();
            let Some((text, output)) = site.pairs().find(|(text, _)| count(text) > 1) else {
                continue;
            };
            let is_field = matches!(pattern, Pattern::Field(_));
            for body in bodies.iter().filter(|body| is_field || body[..] != [Trim.into()]) {
                let Some(parts) = parts(pattern, body, text) else { continue };
                for separator in separators(&parts[0], &parts[1], output) {
                    let op = Self { pattern: pattern.clone(), body: body.clone(), separator };
                    proposals.push(Proposal::from(op).with(F::LoopOverTwo, parts.len() == 2));
                }
            }
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let bodies = [vec![], vec![INITIAL], vec![Pad::sample(sampler).into()]];
        let separator = if sampler.chance(0.3) { String::new() } else { sampler.delimiter() };
        Self { pattern: sampler.token(), body: sampler.choose(&bodies), separator }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&self.pattern, 2);
    }
}

impl fmt::Display for Each {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "each({})", self.pattern)?;
        self.body.iter().try_for_each(|op| write!(f, ".{op}"))?;
        write!(f, ".join({:?})", self.separator)
    }
}

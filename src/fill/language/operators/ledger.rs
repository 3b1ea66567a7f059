//! Gives a minus to the amounts that a ledger marks as negative in other ways: a whole cell such
//! as `(42.60)`, `42.60-` or `- $42.60`.

use super::prelude::*;
use crate::fill::language::numbers::read::{CURRENCIES, MINUSES};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ledger;

impl Ledger {
    /// Whether the text is an amount that would be taken for positive without this step.
    pub fn marks(text: &str) -> bool {
        let bare = text.trim();
        let may_be = bare.starts_with('(') && bare.ends_with(')') && !bare.contains(CURRENCIES)
            || bare.ends_with(MINUSES)
            || bare.starts_with(MINUSES)
                && bare[bare.ceil_char_boundary(1)..]
                    .trim_start_matches(CURRENCIES)
                    .starts_with(' ');
        may_be && Self.apply(text).is_some_and(|signed| signed != text)
    }
}

impl Operator for Ledger {
    fn recipe(&self) -> Vec<Edit> {
        let amount = format!(r"[{} ]*([0-9.][0-9.,' ]*)[{0} ]*", String::from_iter(CURRENCIES));
        vec![
            Edit::rewrite(format!(r"^ *\({amount}\) *\z"), "-$1"),
            Edit::rewrite(format!(r"^{amount}[\-−–] *\z"), "-$1"),
            Edit::rewrite(format!(r"^ *[\-−–]{amount}\z"), "-$1"),
        ]
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("ledger_signs", |_| Some(Self))
    }

    fn features(&self) -> Features {
        Features::of(F::ReadsLedgerSigns)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Ledger".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let Some(column) = site.column else { return };
        let mut cells = site.pairs().map(|(value, _)| value).chain(column.cells.iter().copied());
        proposals.extend(cells.any(Self::marks).then(|| Self.into()));
    }

    fn sample(_: &mut Sampler) -> Self {
        Self
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let amount = sampler.range(1..999);
        needs.texts.push(sampler.choose(&[format!("({amount}.50)"), format!("{amount}-")]));
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ledger_signs()")
    }
}

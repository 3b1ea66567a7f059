//! The words of a query that say where to look, as "in javascript" does.

use itertools::Itertools;

use super::naming::named_by;
use crate::{
    find::{
        Kind, Pack,
        text::asking::{plain, unless_blank},
    },
    search::Label,
};

/// These may stand before the name of an API.
const PLACING: [&str; 7] = ["in", "with", "using", "for", "from", "on", "via"];

/// A query without the names of the pack's APIs, and the APIs that it picks by them.
///
/// A library's own name says nothing of which call is wanted, unless a call has that name too. Where
/// several APIs are searched, a name counts only at either end or after a word such as "in", as an
/// API may be called `time` or `string`.
pub fn without_apis(pack: &Pack, text: &str, searched: Option<Label>) -> (String, Vec<Label>) {
    let (alphabet, words) = (&pack.index.alphabet, text.split(' ').collect_vec());
    let is_one_searched = searched.is_some() || alphabet.apis.len() == 1;
    let (mut kept, mut picked) = (Vec::new(), Vec::new());
    for (at, &word) in words.iter().enumerate() {
        let name = plain(word);
        let api = alphabet.apis.iter().find(|api| api.to_lowercase() == name);
        let api = api.and_then(|api| alphabet.api_label(api));
        let is_placed = at > 0 && PLACING.contains(&&plain(words[at - 1])[..]);
        let is_at_end = at == 0 || at == words.len() - 1;
        let is_meant = match api {
            Some(api) if is_one_searched => searched.is_none_or(|searched| searched == api),
            Some(_) => is_placed || is_at_end,
            None => false,
        };
        let is_call = || {
            named_by(pack, &name).iter().any(|&(at, _)| pack.details.facts[at].kind == Kind::Call)
        };
        picked.extend(api.filter(|_| is_meant && !is_one_searched));
        if !is_meant || is_call() {
            kept.push(word);
        } else if is_placed {
            kept.pop();
        }
    }
    (unless_blank(kept.join(" "), text), picked)
}

//! Figure 2 of the Polyglot paper's supplement, where the lexical search misses the best path.
//!
//! Its graph has two `fun1` edges out of one node, which no pack's automaton has.

use super::{
    Engine, Error, Hit, Reply, Request, Trace,
    engines::{exact, lexical},
    pack::{
        alphabet::{Alphabet, END, NULL},
        automaton::{Automaton, Node},
    },
    score::translations::Translations,
    text::vocabulary::{Query, Word},
};
use crate::search::{
    Graph, Label, Path,
    yen::{Acyclic, Hop},
};

pub const API: Label = 2;
pub const FUN1: Label = 3;
pub const FUN2: Label = 4;
pub const X: Label = 5;
pub const Y: Label = 6;

/// Figure 1's `t(word|token)`, for NULL, `fun1`, `fun2`, `x` and `y`.
const WORDS: [(&str, [f32; 5]); 7] = [
    ("function_1", [0.05, 0.6, 0.1, 0.1, 0.05]),
    ("function_2", [0.05, 0.1, 0.8, 0.1, 0.05]),
    ("applied", [0.35, 0.2, 0.1, 0.0, 0.0]),
    ("to", [0.4, 0.1, 0.0, 0.2, 0.0]),
    ("arg_x", [0.05, 0.0, 0.0, 0.6, 0.0]),
    ("and", [0.05, 0.0, 0.0, 0.0, 0.2]),
    ("arg_y", [0.05, 0.0, 0.0, 0.0, 0.7]),
];

/// The graph's two paths, behind an identifier, in sorted order.
const WALKS: [&[Hop<Node>]; 2] = [
    &[(4, 3, API), (3, 1, FUN1), (1, 0, END)],
    &[(4, 3, API), (3, 2, FUN1), (2, 1, X), (1, 0, END)],
];

pub fn translations(x: &[Word]) -> Translations {
    let mut translations = Translations::new(x.len(), Y as usize + 1);
    for (i, &word) in x.iter().enumerate() {
        for (z, t) in [NULL, FUN1, FUN2, X, Y].into_iter().zip(WORDS[word].1) {
            *translations.at(i, z) = t;
        }
    }
    translations
}

struct Figure2;

impl Graph for Figure2 {
    type Node = Node;

    fn source(&self) -> Node {
        4
    }

    fn is_sink(&self, node: &Node) -> bool {
        *node == 0
    }

    fn labels(&self, node: &Node) -> &[Label] {
        const EDGES: [&[Label]; 5] = [&[], &[END], &[X], &[FUN1, FUN1], &[API]];
        EDGES[*node]
    }

    fn follow(&self, node: &Node, edge: usize) -> Option<Node> {
        Some(node - 1 - edge)
    }
}

impl Acyclic for Figure2 {
    fn layer(&self, node: &Node) -> usize {
        self.source() - node
    }
}

/// Answers as a pack would: by `lexical` if it is asked for, and otherwise by `exact`.
pub fn find(request: &Request) -> Result<Reply, Error> {
    request.check()?;
    let mut query = Query::default();
    for word in request.query.to_lowercase().split_whitespace() {
        let number = WORDS.iter().position(|(known, _)| *known == word);
        query.words.extend(number);
        if number.is_some() { &mut query.known } else { &mut query.unknown }.push(word.into());
    }
    let (translations, k) = (translations(&query.words), request.k);
    let labels = WALKS.map(|walk| walk.iter().map(|hop| hop.2).collect::<Vec<_>>());
    let tokens = |path: usize| &labels[path][1..labels[path].len() - 1];
    let engine = if request.engine == Engine::Lexical { Engine::Lexical } else { Engine::Exact };
    let (paths, log) = match engine {
        _ if query.words.is_empty() => Default::default(),
        Engine::Lexical => lexical::search(&Figure2, &translations, None, k, usize::MAX),
        _ => {
            let automaton = Automaton::new(labels.iter().map(Vec::as_slice));
            (exact::search(&automaton, &translations, |_| 0.0, tokens, None, k), Vec::new())
        }
    };
    let alphabet = Alphabet {
        apis: vec!["figure".into()],
        tokens: ["fun1", "fun2", "x", "y"].map(String::from).into(),
    };
    let place = |path: &Path| usize::from(path.labels == labels[1]);
    let hit = |path: &Path| {
        let signature = tokens(place(path)).iter().map(|&label| alphabet.spell(label));
        let signature = signature.collect::<Vec<_>>().join(" ");
        let (id, api) = (signature.clone(), alphabet.apis[0].clone());
        Hit { id, api, signature, cost: path.cost, ..Hit::default() }
    };
    // Both walks are traced, so that the one that was missed can be drawn.
    let mut walks: Vec<_> = paths.iter().map(|path| WALKS[place(path)].to_vec()).collect();
    walks.extend(WALKS.map(Vec::from));
    let mut trace = Trace::new(&query, &alphabet, &translations, &walks, &log);
    trace.others = trace.paths.split_off(paths.len());
    trace.others.retain(|other| !trace.paths.contains(other));
    let results = paths.iter().map(hit).collect();
    Ok(Reply { results, engine, unsure: paths.is_empty(), trace: Some(trace) })
}

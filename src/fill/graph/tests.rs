//! The lazy search for distinct behaviours, against trying every expression on every path.

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rustc_hash::FxHashMap;

use super::{
    behaviour::{Behaviour, Digest, Trial},
    cheapest::{Breadth, VersionSpace, cheapest},
    lattice::{Edge, Writes},
};
use crate::fill::{Example, evidence::Evidence, language::site::Column};

type Written = Vec<Option<Digest>>;

fn brute_force(
    examples: &[&Example],
    columns: &[Column],
    trial: &Trial,
) -> FxHashMap<Written, f32> {
    let VersionSpace { pieces, lattice, .. } = VersionSpace::new(examples, columns, usize::MAX);
    let behaviours = |edge: &Edge| match edge.writes {
        Writes::Const(text) => vec![Behaviour::constant(text, trial)],
        Writes::Piece(at) => {
            pieces[at].chains.iter().map(|chain| Behaviour::new(chain, examples, trial)).collect()
        }
    };
    let arcs = lattice
        .edges
        .iter()
        .map(|edges| edges.iter().map(|edge| (edge, behaviours(edge))).collect_vec())
        .collect_vec();
    let mut open = vec![(0, vec![Some(Digest::EMPTY); trial.rows.len()], 0.0)];
    let mut least = FxHashMap::default();
    while let Some((node, written, cost)) = open.pop() {
        for (edge, behaviours) in &arcs[node] {
            for behaviour in behaviours {
                let longer =
                    written.iter().zip(&behaviour.written).map(|(&a, &b)| Some(a?.then(b?)));
                open.push((edge.to, longer.collect(), cost + edge.cost + behaviour.cost));
            }
        }
        if Some(node) == lattice.sink {
            least
                .entry(written)
                .and_modify(|least: &mut f32| *least = least.min(cost))
                .or_insert(cost);
        }
    }
    least
}

#[test]
fn finds_the_k_cheapest_distinct_behaviours() {
    let mut rng = StdRng::seed_from_u64(3);
    let mut text =
        || (0..6).map(|_| char::from(b"abC12 -"[rng.random_range(0..7)])).collect::<String>();
    let mut compared = 0;
    for _ in 0..25 {
        let (input, rows) = (text(), (0..5).map(|_| vec![text()]).collect_vec());
        let examples = [Example::new([&input], [&input[4..5], &input[..1]].concat())];
        let evidence = Evidence::new(&examples, &rows);
        let trial = Trial {
            rows: evidence.rows,
            shares: evidence.shares,
            failure_scale: 1.0,
            blanks: vec![],
        };
        let least = brute_force(&[&examples[0]], &evidence.columns, &trial);
        let costs = least.values().copied().sorted_by(f32::total_cmp).collect_vec();
        let expected = costs
            .iter()
            .take(6)
            .filter(|&&cost| cost <= costs[0] + Breadth::NARROW.margin)
            .collect_vec();

        let (fits, _) = cheapest(
            &[&examples[0]],
            &evidence.columns,
            &trial,
            Breadth { k: 6, ..Breadth::NARROW },
            &mut 0,
        );
        assert_eq!(fits.len(), expected.len(), "{input:?}");
        for (fit, expected) in fits.iter().zip(expected) {
            for spelling in &fit.spellings {
                assert_eq!(spelling.run(&[&input]).as_ref(), Some(&examples[0].output));
                let written: Written =
                    trial.rows.iter().map(|row| Some(Digest::of(&spelling.run(row)?))).collect();
                assert!((least[&written] - expected).abs() < 1e-3, "{input:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 150, "{compared}");
}

//! The paper's program induction: the network writes each row's output itself, with no program.

use itertools::Itertools;

use super::{
    MAX_EXAMPLES, Network, Proceed,
    encoding::{MAX_CHARACTERS, Vocabulary},
};
use crate::{
    fill::{Error, Reply, Request},
    search::{Graph, Label, Search, beam::Beam},
};

/// The paper's.
const WIDTH: usize = 3;
const ROWS_AT_ONCE: usize = 64;

/// All strings. A node says whether the string has ended.
struct Strings {
    labels: Vec<Label>,
    end: usize,
}

impl Graph for Strings {
    type Node = bool;

    fn source(&self) -> bool {
        false
    }

    fn is_sink(&self, has_ended: &bool) -> bool {
        *has_ended
    }

    fn labels(&self, _: &bool) -> &[Label] {
        &self.labels
    }

    fn follow(&self, _: &bool, edge: usize) -> Option<bool> {
        Some(edge == self.end)
    }
}

/// The network could only guess at the other rows, as it neither reads nor writes their characters.
fn is_legible(row: &[String]) -> bool {
    let text = row.join(" ");
    !text.trim().is_empty() && text.len() <= MAX_CHARACTERS && text.is_ascii()
}

impl Network {
    pub(super) async fn induce(
        &self,
        request: &Request,
        proceed: &mut impl Proceed,
    ) -> Result<Reply, Error> {
        let names = &self.vocabulary.0;
        let graph =
            Strings { labels: (0..names.len() as Label).collect(), end: self.vocabulary.start() };
        let examples = request.examples.iter().take(MAX_EXAMPLES).collect_vec();
        let memory = self.model.encode(&*self.kernels, std::slice::from_ref(&examples));
        // So that a network which never ends a string does not hold up every batch.
        let longest = examples.iter().map(|example| example.output.len()).max().unwrap_or(0);
        let max_steps = (2 * longest + 20).min(MAX_CHARACTERS + 1);

        let legible = request.rows.iter().positions(|row| is_legible(row)).collect_vec();
        let mut written = vec![None; request.rows.len()];
        for places in legible.chunks(ROWS_AT_ONCE) {
            let rows = places.iter().map(|&at| &request.rows[at][..]).collect_vec();
            let mut beams = rows.iter().map(|_| Beam::new(&graph, WIDTH, max_steps)).collect_vec();
            self.decode(&self.model.ask(&*self.kernels, &memory, &rows), &mut beams, proceed)
                .await?;
            for (&at, beam) in places.iter().zip(&beams) {
                written[at] = beam.paths().first().map(|path| {
                    let characters = path.labels.iter().dropping_back(1);
                    (characters.map(|&label| &names[label as usize]).join(""), (-path.cost).exp())
                });
            }
        }

        let mut reply = Reply::induced(request, written);
        let first = reply
            .outputs
            .iter()
            .zip(&request.rows)
            .find_map(|(output, row)| Some((output.as_ref()?, row)));
        if let (Some(explanation), Some((output, row))) = (&mut reply.explanation, first) {
            let (shown, tokens) = ((0..examples.len()).collect_vec(), Vocabulary::spell(output));
            explanation.attention = self.attention(request, &shown, Some(row), tokens).await?;
        }
        Ok(reply)
    }
}

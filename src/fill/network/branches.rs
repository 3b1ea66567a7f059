//! Attention for each branch of a program. The network knows no conditions, so it reads a branch
//! at a time.

use itertools::Itertools;

use super::{Network, Proceed, rescore::heard};
use crate::fill::{
    BranchAttention, Engine, Error, Program, Request,
    solve::{Ranked, Spelled},
};

/// The examples that take this branch. Those that it misses are left out, unless it misses all.
fn examples_of(program: &Program, branch: usize, request: &Request) -> Vec<usize> {
    let examples = &request.examples;
    let own = examples.iter().positions(|example| program.route(&example.inputs) == Some(branch));
    let is_written =
        |&at: &usize| program.run(&examples[at].inputs).as_ref() == Some(&examples[at].output);
    let (written, missed): (Vec<usize>, Vec<usize>) = own.partition(is_written);
    if written.is_empty() { missed } else { written }
}

impl Network {
    /// Where the network looks as it reads a program that it need not have chosen.
    pub async fn attend(
        &self,
        request: &Request,
        program: &Program,
        mut proceed: impl AsyncFnMut() -> bool,
    ) -> Result<Vec<BranchAttention>, Error> {
        if !self.serves(Engine::Auto) {
            return Err(Error::WrongNetwork(Engine::Auto));
        }
        request.check()?;
        let spelled = program.branches.iter().enumerate().map(|(at, branch)| Spelled {
            examples: examples_of(program, at, request),
            spellings: vec![branch.clone()],
        });
        self.attend_to_branches(request, program, &spelled.collect_vec(), &mut proceed).await
    }

    /// With the examples on which each branch was judged.
    pub(super) async fn attend_as_ranked(
        &self,
        request: &Request,
        ranked: &Ranked,
        proceed: &mut impl Proceed,
    ) -> Result<Vec<BranchAttention>, Error> {
        self.attend_to_branches(request, &ranked.program, &ranked.branches, proceed).await
    }

    async fn attend_to_branches(
        &self,
        request: &Request,
        program: &Program,
        spelled: &[Spelled],
        proceed: &mut impl Proceed,
    ) -> Result<Vec<BranchAttention>, Error> {
        let filled = request.rows.iter().filter(|row| program.run(row.as_slice()).is_some());
        let rows = filled.filter_map(|row| program.route(row.as_slice())).counts();
        let (phrases, mut branches) = (program.phrases(&request.names), Vec::new());
        let lines = phrases.split(|phrase| phrase.text == "\n");
        for (at, (branch, line)) in spelled.iter().zip(lines).enumerate() {
            proceed.or_cancel().await?;
            let attention = match branch.spellings.first() {
                Some(spelling) if !branch.examples.is_empty() => {
                    let examples = heard(request, &branch.examples).sorted().collect_vec();
                    self.attention(request, &examples, None, spelling.tokens()).await?
                }
                _ => None,
            };
            let rows = rows.get(&at).copied().unwrap_or(0);
            let text = line.iter().map(|phrase| phrase.text.as_str()).collect();
            branches.push(BranchAttention { text, rows, attention });
        }
        Ok(branches)
    }
}

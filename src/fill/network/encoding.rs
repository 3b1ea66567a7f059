//! Strings and programs as the numbers that the network reads.

use burn::tensor::Tensor;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::{
    fill::{language::program::EOS, text::kind},
    neural::{kernels::Kernels, sequences::Sequences},
};

/// After the 95 printable ASCII characters come the end of a string, the tab that parts columns,
/// and the classes of all other characters: capital, other letter, space, anything else.
pub const ALPHABET: usize = 101;
const END: usize = 95;
/// The network reads no more of a string than the paper's does.
pub const MAX_CHARACTERS: usize = 100;

fn symbol(c: char) -> usize {
    match (c, kind(c)) {
        (' '..='~', _) => c as usize - 32,
        ('\t', _) => END + 1,
        (_, 'A') => END + 2,
        (_, 'a') => END + 3,
        _ if c.is_whitespace() => END + 4,
        _ => END + 5,
    }
}

/// What the network reads of some cells.
pub fn characters(cells: &[String]) -> Vec<char> {
    cells.join("\t").chars().take(MAX_CHARACTERS).collect()
}

/// What an LSTM reads of these rows. Each ends in `END`.
pub fn strings<'a>(rows: impl Iterator<Item = &'a [String]>) -> Sequences {
    let symbols = |cells| characters(cells).into_iter().map(symbol).chain([END]).collect();
    Sequences(rows.map(symbols).collect())
}

/// The names of the tokens that the decoder writes, sorted. It is stored with the weights, so that
/// they outlive changes to the language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary(pub Vec<String>);

impl Vocabulary {
    /// Induction's tokens.
    pub fn of_characters() -> Self {
        Self(Self::spell(&String::from_iter(' '..='~')).into_iter().sorted().collect())
    }

    /// An output as induction's tokens.
    pub fn spell(output: &str) -> Vec<String> {
        output.chars().map(String::from).chain([EOS.into()]).collect()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|known| known.as_str().cmp(name)).ok()
    }

    pub fn encode(&self, tokens: &[String]) -> Option<Vec<usize>> {
        tokens.iter().map(|name| self.number(name)).collect()
    }

    /// The end of a program also stands before its start.
    pub fn start(&self) -> usize {
        self.number(EOS).unwrap_or(0)
    }

    /// Each task's programs, made up to the same number with empty ones.
    pub fn batch(&self, tasks: Vec<Vec<Vec<usize>>>) -> Programs {
        let k = tasks.iter().map(Vec::len).max().unwrap_or(0);
        let padded = tasks.into_iter().flat_map(|own| own.into_iter().pad_using(k, |_| Vec::new()));
        Programs { all: padded.collect(), k, start: self.start() }
    }
}

pub struct Programs {
    /// `k` for each task, task by task.
    pub all: Vec<Vec<usize>>,
    pub k: usize,
    start: usize,
}

impl Programs {
    /// The token before each of a program's.
    pub fn previous(&self, program: usize) -> Vec<usize> {
        let tokens = &self.all[program];
        [self.start].iter().chain(tokens).take(tokens.len()).copied().collect()
    }

    /// The sum over each program, of a value for each token that has been read back.
    pub fn totals(&self, values: &[f32]) -> Vec<f32> {
        let mut values = values.iter();
        self.all.iter().map(|tokens| values.by_ref().take(tokens.len()).sum()).collect()
    }

    /// `[tasks, K]`: the sum over each program, of a value for each token.
    pub fn sums(&self, kernels: &dyn Kernels, values: Tensor<2>) -> Tensor<2> {
        let (device, [count, _]) = (values.device(), values.dims());
        let width = self.all.iter().map(Vec::len).max().unwrap_or(0);
        // Each gap takes a zero of its own, as the gradient of a shared one would be a long sum.
        let (mut places, mut given, mut zeros) = (Vec::new(), 0..count, count..);
        for tokens in &self.all {
            places.extend(given.by_ref().take(tokens.len()));
            places.extend(zeros.by_ref().take(width - tokens.len()));
        }
        let padded = Tensor::cat(vec![values, Tensor::zeros([places.len(), 1], &device)], 0);
        let sums = kernels.select(padded, &places).reshape([self.all.len(), width]).sum_dim(1);
        sums.reshape([self.all.len() / self.k, self.k])
    }
}

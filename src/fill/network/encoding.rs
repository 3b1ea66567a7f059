//! Strings and programs as the numbers that the network reads.

use burn::tensor::{Device, Int, Tensor, TensorData};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::fill::{Example, language::program::EOS, text::kind};

/// After the 95 printable ASCII characters come the end of a string, the tab that parts columns,
/// and the classes of all other characters: capital, other letter, space, anything else.
pub const ALPHABET: usize = 101;
const END: usize = 95;
/// The network reads no more of a string than the paper's does.
const MAX_CHARACTERS: usize = 100;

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

/// What the network reads of an example's input, and of its output.
pub fn characters(example: &Example) -> [Vec<char>; 2] {
    [&example.inputs.join("\t"), &example.output]
        .map(|text| text.chars().take(MAX_CHARACTERS).collect())
}

pub fn indices<const D: usize>(
    values: impl Iterator<Item = usize>,
    shape: [usize; D],
    device: &Device,
) -> Tensor<D, Int> {
    Tensor::from_data(TensorData::new(values.map(|value| value as i32).collect(), shape), device)
}

/// Strings that each end in `END`.
pub struct Strings(Vec<Vec<usize>>);

impl Strings {
    /// The examples' inputs, and their outputs.
    pub fn of<'a>(examples: impl Iterator<Item = &'a Example>) -> (Self, Self) {
        let symbols = |text: Vec<char>| text.into_iter().map(symbol).chain([END]).collect_vec();
        let (inputs, outputs) =
            examples.map(|example| <(_, _)>::from(characters(example).map(symbols))).unzip();
        (Self(inputs), Self(outputs))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// `[N, 1]`
    pub fn column(&self, at: usize, device: &Device) -> Tensor<2, Int> {
        indices(
            self.0.iter().map(|string| *string.get(at).unwrap_or(&END)),
            [self.0.len(), 1],
            device,
        )
    }

    /// Where each string ends, if all are padded and laid end to end.
    pub fn ends(&self, device: &Device) -> Tensor<1, Int> {
        let width = self.width();
        indices(
            self.0.iter().enumerate().map(|(row, string)| row * width + string.len() - 1),
            [self.0.len()],
            device,
        )
    }

    pub fn padding(&self, device: &Device) -> Tensor<3> {
        let width = self.width();
        let values = self
            .0
            .iter()
            .flat_map(|string| (0..width).map(|at| if at < string.len() { 0.0 } else { -1e4_f32 }));
        Tensor::from_data(TensorData::new(values.collect(), [self.0.len(), 1, width]), device)
    }
}

/// The names of the program tokens, sorted. It is stored with the weights, so that they outlive
/// changes to the language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary(pub Vec<String>);

impl Vocabulary {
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

    /// `programs` holds the same number for each of the tasks, task by task.
    pub fn batch(&self, programs: Vec<Vec<usize>>, tasks: usize) -> Programs {
        let length = programs.iter().map(Vec::len).max().unwrap_or(0);
        Programs { shape: [tasks, programs.len() / tasks, length], programs, start: self.start() }
    }
}

pub struct Programs {
    programs: Vec<Vec<usize>>,
    shape: [usize; 3],
    start: usize,
}

impl Programs {
    /// `[tasks, K, L]`
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// `[tasks, K]`: the tokens before those at `at`.
    pub fn before(&self, at: usize, device: &Device) -> Tensor<2, Int> {
        let token = |program: &Vec<usize>| {
            *at.checked_sub(1).and_then(|at| program.get(at)).unwrap_or(&self.start)
        };
        indices(self.programs.iter().map(token), [self.shape[0], self.shape[1]], device)
    }

    fn padded(&self) -> impl Iterator<Item = Option<&usize>> {
        self.programs.iter().flat_map(|program| (0..self.shape[2]).map(|at| program.get(at)))
    }

    /// `[tasks × K, L, 1]`
    pub fn targets(&self, device: &Device) -> Tensor<3, Int> {
        indices(
            self.padded().map(|token| *token.unwrap_or(&self.start)),
            [self.programs.len(), self.shape[2], 1],
            device,
        )
    }

    pub fn mask(&self, device: &Device) -> Tensor<3> {
        let values = self.padded().map(|token| f32::from(u8::from(token.is_some())));
        Tensor::from_data(TensorData::new(values.collect(), self.shape), device)
    }
}

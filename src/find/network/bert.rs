//! A BERT sentence encoder such as all-MiniLM-L6-v2: the mean of its last layer, at length 1.
//!
//! In the shapes, N is texts, T tokens and H the hidden size.

use std::collections::BTreeMap;

use burn::tensor::{
    Device, Tensor, TensorData,
    activation::{gelu, softmax},
    module::layer_norm,
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    matrix::Matrix,
    word_piece::{MAX_TOKENS, WordPiece},
};
use crate::neural::sequences::{Sequences, padding};

const EPSILON: f64 = 1e-12;

/// The model as its makers name its parts.
#[derive(Default, Serialize, Deserialize)]
pub struct Pretrained {
    pub tokens: Vec<String>,
    pub heads: usize,
    pub matrices: BTreeMap<String, Matrix>,
    pub vectors: BTreeMap<String, Vec<f32>>,
}

struct Dense(Tensor<2>, Tensor<1>);
struct Norm(Tensor<1>, Tensor<1>);

impl Dense {
    fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        x.matmul(self.0.clone()) + self.1.clone().unsqueeze()
    }
}

impl Norm {
    fn forward(&self, x: Tensor<2>) -> Tensor<2> {
        layer_norm(x, self.0.clone(), Some(self.1.clone()), EPSILON)
    }
}

struct Layer {
    /// Query, key and value.
    heads: [Dense; 3],
    attended: (Dense, Norm),
    intermediate: Dense,
    output: (Dense, Norm),
}

pub struct Bert {
    tokeniser: WordPiece,
    /// Of words, positions and segments. They stay at eight bits, as few rows are ever read.
    embeddings: [Matrix; 3],
    norm: Norm,
    layers: Vec<Layer>,
    heads: usize,
}

impl Pretrained {
    fn vector(&self, name: &str, size: usize, device: &Device) -> Option<Tensor<1>> {
        let values = self.vectors.get(name).filter(|values| values.len() == size)?;
        Some(Tensor::from_data(TensorData::new(values.clone(), [size]), device))
    }

    fn norm(&self, name: &str, size: usize, device: &Device) -> Option<Norm> {
        let part = |part: &str| self.vector(&format!("{name}.LayerNorm.{part}"), size, device);
        Some(Norm(part("weight")?, part("bias")?))
    }

    fn dense(&self, name: &str, [from, to]: [usize; 2], device: &Device) -> Option<Dense> {
        let matrix = self
            .matrices
            .get(&format!("{name}.weight"))
            .filter(|m| m.shape() == Some([to, from]))?;
        let values = TensorData::new((0..to).flat_map(|row| matrix.row(row)).collect(), [to, from]);
        let weight = Tensor::<2>::from_data(values, device).transpose();
        Some(Dense(weight, self.vector(&format!("{name}.bias"), to, device)?))
    }

    fn layer(&self, name: &str, size: usize, device: &Device) -> Option<Layer> {
        let wide = self.vectors.get(&format!("{name}.intermediate.dense.bias"))?.len();
        let dense = |part: &str, sizes| self.dense(&format!("{name}.{part}"), sizes, device);
        let normed = |part: &str, from: usize| {
            Some((
                dense(&format!("{part}.dense"), [from, size])?,
                self.norm(&format!("{name}.{part}"), size, device)?,
            ))
        };
        let [query, key, value] = ["query", "key", "value"]
            .map(|part| dense(&format!("attention.self.{part}"), [size; 2]));
        Some(Layer {
            heads: [query?, key?, value?],
            attended: normed("attention.output", size)?,
            intermediate: dense("intermediate.dense", [size, wide])?,
            output: normed("output", wide)?,
        })
    }
}

impl Bert {
    /// `None` if a part is missing, or has the wrong shape.
    pub fn new(model: &Pretrained, device: &Device) -> Option<Self> {
        let table = |name: &str| {
            model.matrices.get(&format!("embeddings.{name}_embeddings.weight")).cloned()
        };
        let embeddings = [table("word")?, table("position")?, table("token_type")?];
        let size = embeddings[0].shape()?[1];
        let mut needs = embeddings.iter().zip([model.tokens.len(), MAX_TOKENS, 1]);
        let is_sound = needs
            .all(|(table, rows)| table.shape().is_some_and(|own| own[0] >= rows && own[1] == size));
        let names = (0..).map(|at| format!("encoder.layer.{at}"));
        let names = names
            .take_while(|name| model.vectors.contains_key(&format!("{name}.output.dense.bias")));
        Some(Self {
            tokeniser: WordPiece::new(&model.tokens)?,
            embeddings,
            norm: model.norm("embeddings", size, device)?,
            layers: names.map(|name| model.layer(&name, size, device)).collect::<Option<_>>()?,
            heads: Some(model.heads).filter(|&heads| is_sound && size.is_multiple_of(heads))?,
        })
    }

    pub fn size(&self) -> usize {
        self.norm.0.dims()[0]
    }

    pub fn tokenise(&self, text: &str) -> Vec<usize> {
        self.tokeniser.encode(text)
    }

    /// `[N, H]`
    pub fn embed(&self, texts: &Sequences) -> Tensor<2> {
        let (device, size, n, width) =
            (self.norm.0.device(), self.size(), texts.0.len(), texts.width());
        let [words, positions, segments] = &self.embeddings;
        let mut x = Vec::with_capacity(n * width * size);
        for (text, at) in texts.0.iter().cartesian_product(0..width) {
            let parts =
                words.row(*text.get(at).unwrap_or(&0)).zip(positions.row(at)).zip(segments.row(0));
            x.extend(parts.map(|((word, position), segment)| word + position + segment));
        }
        let mut x =
            self.norm.forward(Tensor::from_data(TensorData::new(x, [n * width, size]), &device));
        let (padding, each) =
            (padding(&texts.lengths().collect_vec(), width, &device), size / self.heads);
        for layer in &self.layers {
            // `[N, heads, T, H / heads]`
            let head = |dense: &Dense| {
                dense.forward(x.clone()).reshape([n, width, self.heads, each]).swap_dims(1, 2)
            };
            let [query, key, value] = layer.heads.each_ref().map(head);
            let scores = query.matmul(key.swap_dims(2, 3)) / (each as f32).sqrt();
            let attention = softmax(scores + padding.clone().unsqueeze_dim(1), 3);
            let context = attention.matmul(value).swap_dims(1, 2).reshape([n * width, size]);
            x = layer.attended.1.forward(layer.attended.0.forward(context) + x);
            let wide = gelu(layer.intermediate.forward(x.clone()));
            x = layer.output.1.forward(layer.output.0.forward(wide) + x);
        }
        let mean = softmax(padding, 2).matmul(x.reshape([n, width, size])).reshape([n, size]);
        mean.clone() / (mean.clone() * mean).sum_dim(1).sqrt()
    }
}

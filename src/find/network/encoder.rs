//! A pack's sentence encoder: the model, and a vector for each entry.

use burn::tensor::Device;
use serde::{Deserialize, Serialize};

use super::{
    bert::{Bert, Pretrained},
    matrix::Matrix,
};
use crate::{
    container::Container,
    find::{Error, Pack, index::Record, rank::Ranking},
    neural::{
        device::{check, read},
        sequences::Sequences,
    },
};

const CONTAINER: Container = Container { kind: "encoder", magic: *b"SHOWSENT", version: 1 };
/// What `auto` pays for a cosine of 1, in nats of Model 1: where the encoder has only names to read,
/// and where every entry has a summary.
const WEIGHTS: [f32; 2] = [10.0, 40.0];

/// Cosines outweigh Model 1, so each nat of the prior for brief names is worth this much of one too.
const BREVITY: f32 = 0.015;

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Of the pack whose entries these are.
    fingerprint: u32,
    model: Pretrained,
    vectors: Matrix,
}

pub struct Encoder {
    bert: Bert,
    vectors: Matrix,
    weight: f32,
}

/// Phrases are left out: an entry is not to be judged by how much training text it had.
fn text(pack: &Pack, record: &Record) -> String {
    let name =
        record.name().map_or_else(|| pack.index.alphabet.name(record.tokens()), String::from);
    if record.summary.is_empty() { name } else { format!("{name}: {}", record.summary) }
}

impl Encoder {
    /// What is encoded of each entry.
    pub fn texts(pack: &Pack) -> impl Iterator<Item = String> {
        pack.index.records.iter().map(|record| text(pack, record))
    }

    /// The encoder's file. `vectors` are those of the texts, end to end.
    pub fn seal(pack: &Pack, model: Pretrained, vectors: &[f32]) -> Vec<u8> {
        let vectors = Matrix::new(vectors, vectors.len() / pack.len());
        CONTAINER.seal(&Stored { fingerprint: pack.fingerprint(), model, vectors })
    }

    pub async fn load(bytes: &[u8], pack: &Pack, device: &Device) -> Result<Self, Error> {
        let Stored { fingerprint, model, vectors } = CONTAINER.open(bytes)?;
        if fingerprint != pack.fingerprint() {
            return Err(Error::OtherPack(CONTAINER.kind));
        }
        let fits = |bert: &Bert| vectors.shape() == Some([pack.len(), bert.size()]);
        let bert = Bert::new(&model, device).filter(fits).ok_or(CONTAINER.damaged())?;
        let summaries = pack.index.records.iter().filter(|own| !own.summary.is_empty()).count();
        let weight = WEIGHTS[0] + (WEIGHTS[1] - WEIGHTS[0]) * summaries as f32 / pack.len() as f32;
        let encoder = Self { bert, vectors, weight };
        // The first entry's vector is the known answer.
        let first = encoder.embed(&text(pack, &pack.index.records[0])).await?;
        check(&[encoder.vectors.dot(0, &Matrix::new(&first, first.len()))], &[1.0])?;
        Ok(encoder)
    }

    pub async fn embed(&self, text: &str) -> Result<Vec<f32>, Error> {
        Ok(read(self.bert.embed(&Sequences(vec![self.bert.tokenise(text)]))).await?)
    }

    /// Adds to each candidate's bonus, and gives the highest cosine.
    pub(super) async fn add(
        &self,
        query: &str,
        ranking: &Ranking<'_>,
        bonus: &mut [f32],
    ) -> Result<f32, Error> {
        let query = Matrix::new(&self.embed(query).await?, self.bert.size());
        let mut nearest = 0.0_f32;
        for at in ranking.candidates() {
            let cosine = self.vectors.dot(at, &query);
            bonus[at] += self.weight * (cosine + BREVITY * ranking.pack.names.priors[at]);
            nearest = nearest.max(cosine);
        }
        Ok(nearest)
    }
}

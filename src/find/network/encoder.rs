//! A pack's sentence encoder: the model, and a vector for each entry.

use burn::tensor::Device;
use serde::{Deserialize, Serialize};

use super::{
    bert::{Bert, Pretrained},
    matrix::Matrix,
};
use crate::{
    container::Container,
    find::{Error, Kind, Pack},
    neural::{
        device::{check, read},
        sequences::Sequences,
    },
};

const CONTAINER: Container = Container { kind: "encoder", magic: *b"SHOWSENT", version: 1 };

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
}

/// Phrases are left out: an entry is not to be judged by how much training text it had.
fn text(pack: &Pack, at: usize) -> String {
    let record = &pack.index.records[at];
    let name = match (pack.details.facts[at].kind, record.name()) {
        (Kind::Guide, _) => format!("{}: {}", pack.details.texts[at].context, record.signature),
        (Kind::Call, Some(name)) => name.into(),
        (Kind::Call, None) => pack.index.alphabet.name(record.tokens()),
    };
    if record.summary.is_empty() { name } else { format!("{name}: {}", record.summary) }
}

impl Encoder {
    /// What is encoded of each entry.
    pub fn texts(pack: &Pack) -> impl Iterator<Item = String> {
        (0..pack.len()).map(|at| text(pack, at))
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
        let encoder = Self { bert, vectors };
        // One entry's vector is the known answer. Every version cuts ASCII into the same pieces.
        let known = Self::texts(pack).position(|text| text.is_ascii()).unwrap_or(0);
        let vector = encoder.embed(&text(pack, known)).await?;
        check(&[encoder.vectors.dot(known, &Matrix::new(&vector, vector.len()))], &[1.0])?;
        Ok(encoder)
    }

    pub async fn embed(&self, text: &str) -> Result<Vec<f32>, Error> {
        Ok(read(self.bert.embed(&Sequences(vec![self.bert.tokenise(text)]))).await?)
    }

    /// Of the query with each entry.
    pub async fn cosines(&self, query: &str) -> Result<Vec<f32>, Error> {
        let query = Matrix::new(&self.embed(query).await?, self.bert.size());
        let [entries, _] = self.vectors.shape().unwrap_or_default();
        Ok((0..entries).map(|at| self.vectors.dot(at, &query)).collect())
    }
}

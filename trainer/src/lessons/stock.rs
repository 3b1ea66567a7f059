//! Steps that were made ahead of time, so that a short turn on a GPU is all spent on training.
//!
//! The file is a series of sealed records, each after its length: the vocabulary, then the steps.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Seek, Write},
    path::Path,
    sync::mpsc,
    thread,
};

use anyhow::{Context, ensure};
use serde::{Serialize, de::DeserializeOwned};
use showtell::{fill::training::Vocabulary, training::Container};

use super::Step;

const CONTAINER: Container = Container { kind: "lessons", magic: *b"SHOWLESS", version: 2 };
/// So many steps are read before they are due.
const READ_AHEAD: usize = 16;

pub fn write_record(file: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    let record = CONTAINER.seal(value);
    file.write_all(&(record.len() as u64).to_le_bytes())?;
    file.write_all(&record)
}

fn read_record<T: DeserializeOwned>(file: &mut impl Read) -> anyhow::Result<T> {
    let (mut length, mut record) = ([0; 8], Vec::new());
    file.read_exact(&mut length).map_err(|_| CONTAINER.damaged())?;
    file.take(u64::from_le_bytes(length)).read_to_end(&mut record)?;
    Ok(CONTAINER.open(&record)?)
}

struct Reader {
    file: BufReader<File>,
    /// Where the steps start.
    start: u64,
    has_come_round: bool,
}

impl Reader {
    fn open(path: &Path, vocabulary: &Vocabulary) -> anyhow::Result<Self> {
        let mut file = BufReader::new(File::open(path)?);
        ensure!(
            read_record::<Vocabulary>(&mut file)? == *vocabulary,
            "these lessons are for a network with other tokens: prepare them again for this one"
        );
        Ok(Self { start: file.stream_position()?, file, has_come_round: false })
    }

    fn step(&mut self) -> anyhow::Result<Step> {
        if self.file.fill_buf()?.is_empty() {
            if !std::mem::replace(&mut self.has_come_round, true) {
                eprintln!("note: the lessons have run out, and will be given again");
            }
            self.file.seek(std::io::SeekFrom::Start(self.start))?;
        }
        read_record(&mut self.file)
    }
}

/// The steps from `first` on, round and round.
pub fn read(
    path: &Path,
    vocabulary: &Vocabulary,
    first: usize,
) -> anyhow::Result<mpsc::IntoIter<anyhow::Result<Step>>> {
    let name = path.display().to_string();
    let mut reader = Reader::open(path, vocabulary).context(name.clone())?;
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD);
    thread::spawn(move || {
        let steps = std::iter::repeat_with(|| reader.step().context(name.clone()));
        steps.skip(first).try_for_each(|step| sender.send(step).ok())
    });
    Ok(receiver.into_iter())
}

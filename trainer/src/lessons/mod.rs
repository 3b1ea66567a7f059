//! What the network learns from: fresh tasks from two generators, and from the user's own.

mod contest;
mod feed;
pub mod stock;
mod taught;

use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::RangedU64ValueParser;
use itertools::Itertools;
use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};
use showtell::fill::{
    Example, Program,
    training::{
        Gaze, Generator, GeneratorSettings, MAX_EXAMPLES, MAX_TOKENS, Places, Variant, Vocabulary,
        alignment, constant, gazes, join, mistype,
    },
};

use self::taught::{Taught, teach};
pub use self::{
    contest::Contest,
    feed::{Step, feed},
};
use crate::{
    columns::{Part, Table, rows},
    tasks,
};

/// A table's programs cost a search each, so it gives many lessons.
const LESSONS_PER_TABLE: usize = 96;
const PIECES_PER_TABLE: usize = 5;
const ROWS_PER_TABLE: usize = 64;

pub fn size(range: std::ops::RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    range.into()
}

/// The tokens that a new network writes.
pub fn vocabulary_of(variant: Variant) -> Vocabulary {
    match variant {
        Variant::Induction => Vocabulary::of_characters(),
        _ => Vocabulary(Generator::vocabulary()),
    }
}

/// How many lessons and contests a step has.
pub fn batch_sizes(lessons: usize, contests: Option<usize>, is_induction: bool) -> [usize; 2] {
    const LESSONS_PER_CONTEST: usize = 16;
    [lessons, if is_induction { 0 } else { contests.unwrap_or(lessons / LESSONS_PER_CONTEST) }]
}

pub fn share(text: &str) -> anyhow::Result<f64> {
    let share = text.parse()?;
    ensure!((0.0..=1.0).contains(&share), "a share is from 0 to 1");
    Ok(share)
}

#[derive(Clone, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Tasks")]
pub struct Mix {
    /// The share of tasks from the paper's uniform generator; the rest look like real columns
    #[arg(long, value_name = "SHARE", value_parser = share, default_value = "0.1", default_value_if("preset", "paper", "1"))]
    pub uniform: f64,
    /// The share of uniform programs that keep to the paper's language
    #[arg(long, value_name = "SHARE", value_parser = share, default_value = "0.6", default_value_if("preset", "paper", "1"))]
    pub paper_share: f64,
    /// In a uniform program
    #[arg(long, value_parser = size(1..=20), default_value = "3", default_value_if("preset", "paper", "10"))]
    pub max_expressions: usize,
    /// Of a uniform task's input or output, in characters
    #[arg(long, value_parser = size(8..=100), default_value = "30", default_value_if("preset", "paper", "100"))]
    pub max_length: usize,
    /// In each task [default: from 1 to 4, as users give]
    #[arg(long, value_parser = size(1..=MAX_EXAMPLES as u64), default_value_if("preset", "paper", "4"))]
    pub examples: Option<usize>,
    /// The share of tasks with three or four examples that get typos in them
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.1)]
    pub noise: f64,
    /// Tasks of your own, in a layout that `trainer eval` reads
    #[arg(long, value_name = "PATH")]
    pub tasks: Option<PathBuf>,
    /// Their share of all tasks
    #[arg(long, value_name = "SHARE", value_parser = share, default_value_t = 0.25, requires = "tasks")]
    pub own_share: f64,
}

/// Examples, and the tokens that the network should write for them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    pub examples: Vec<Example>,
    /// For induction, the input whose output the tokens are.
    pub row: Option<Vec<String>>,
    pub tokens: Vec<usize>,
    /// For each example and token. An example with a typo has none.
    pub gazes: Vec<Vec<Gaze>>,
    /// For each example and character of its output, where that may have been copied from.
    pub sources: Vec<Vec<Places>>,
}

pub struct Source {
    mix: Mix,
    pub vocabulary: Vocabulary,
    is_induction: bool,
    own: Vec<Taught>,
}

impl Default for Mix {
    /// That of a command with no flags.
    fn default() -> Self {
        let command = clap::Command::new("mix").arg(clap::arg!(--preset <NAME>));
        let matches = <Self as clap::Args>::augment_args(command).get_matches_from(["mix"]);
        clap::FromArgMatches::from_arg_matches(&matches).expect("every flag has a default")
    }
}

impl Mix {
    pub fn generator(&self, seed: u64) -> Generator {
        let &Self { max_expressions, max_length, paper_share, .. } = self;
        Generator::new(&GeneratorSettings { max_expressions, max_length, paper_share }, seed)
    }
}

impl Source {
    pub fn new(mix: &Mix, vocabulary: &Vocabulary, is_induction: bool) -> anyhow::Result<Self> {
        let mut source = Self {
            mix: mix.clone(),
            vocabulary: vocabulary.clone(),
            is_induction,
            own: Vec::new(),
        };
        if let Some(path) = &mix.tasks {
            for task in tasks::read(path)? {
                match source.adopt(task.rows) {
                    Some(taught) => source.own.push(taught),
                    None => eprintln!(
                        "note: {} is left out: it needs two rows, and one program without conditions for most rows",
                        task.id
                    ),
                }
            }
            ensure!(!source.own.is_empty(), "{} holds no task to learn from", path.display());
        }
        Ok(source)
    }

    fn adopt(&self, rows: Vec<Example>) -> Option<Taught> {
        let taught = teach(&rows.into_iter().map(Some).collect_vec(), self.is_induction)?;
        let rows = taught.rows.iter().flatten().cloned().collect_vec();
        let rng = &mut rand::SeedableRng::seed_from_u64(0);
        self.lesson(rng, &rows, taught.spellings.first()).map(|_| taught)
    }

    /// Induction needs no program.
    fn lesson(
        &self,
        rng: &mut StdRng,
        rows: &[Example],
        program: Option<&Program>,
    ) -> Option<Lesson> {
        let counts: &[usize] =
            if self.is_induction { &[1, 2, 2, 3, 4, 4] } else { &[1, 1, 1, 2, 2, 3, 4, 4] };
        let count = self.mix.examples.unwrap_or(*counts.choose(rng)?);
        let mut examples =
            rows.sample(rng, count + usize::from(self.is_induction)).cloned().collect_vec();
        let asked = examples.pop_if(|_| self.is_induction);
        let (tokens, mut gazes) = if let Some(asked) = &asked {
            let sources = alignment(&asked.inputs, &asked.output).into_iter();
            let own = sources.map(|read| Gaze { read, written: 0 }).collect_vec();
            (Vocabulary::spell(&asked.output), vec![own; examples.len()])
        } else {
            let program = program?;
            let own = examples.iter().map(|example| gazes(program, &example.inputs));
            (program.tokens().concat(), own.collect())
        };
        if examples.len() > 2 && rng.random_bool(self.mix.noise) {
            for _ in 0..rng.random_range(1..=3) {
                let at = rng.random_range(0..examples.len());
                mistype(&mut examples[at], rng);
                gazes[at].clear();
            }
        }
        let tokens = self.vocabulary.encode(&tokens)?;
        let is_usable = tokens.len() <= MAX_TOKENS && !examples.is_empty();
        let sources = examples.iter().map(|own| alignment(&own.inputs, &own.output)).collect();
        let row = asked.map(|asked| asked.inputs);
        is_usable.then_some(Lesson { examples, row, tokens, gazes, sources })
    }

    /// The pieces of a table are searched for once, and then put together in many ways.
    fn table_lessons(&self, rng: &mut StdRng) -> Vec<Lesson> {
        let table = Table::varied(rng, ROWS_PER_TABLE);
        let drawn = (0..PIECES_PER_TABLE).map(|_| table.piece(rng)).collect_vec();
        let mut known = std::collections::HashMap::new();
        let lesson = |_| {
            let recipe = table.recipe(rng, |rng| drawn[rng.random_range(0..drawn.len())]);
            let (mut spellings, mut is_right) = (Vec::new(), vec![true; ROWS_PER_TABLE]);
            for part in &recipe {
                spellings.extend(match part {
                    Part::Text(text) => Some(constant(text)),
                    Part::Piece(piece) => {
                        let search = || {
                            teach(
                                &rows(&table, &[Part::Piece(*piece)]).collect_vec(),
                                self.is_induction,
                            )
                        };
                        let taught = known.entry(*piece).or_insert_with(search).as_ref()?;
                        is_right
                            .iter_mut()
                            .zip(&taught.rows)
                            .for_each(|(is_right, row)| *is_right &= row.is_some());
                        taught.spelling(rng).cloned()
                    }
                });
            }
            let usable =
                table.rows.iter().zip(is_right).filter(|(_, is_right)| *is_right).collect_vec();
            let rows = usable
                .sample(rng, MAX_EXAMPLES + 1)
                .filter_map(|(row, _)| Some(Example::new(row.cells.clone(), row.write(&recipe)?)));
            let rows = rows.collect_vec();
            let is_idle = rows.iter().all(|row| row.inputs == [&*row.output]);
            self.lesson(rng, &rows, Some(&join(&spellings))).filter(|_| !is_idle)
        };
        (0..LESSONS_PER_TABLE).filter_map(lesson).collect()
    }

    /// In random order.
    pub fn lessons(&self, rng: &mut StdRng, count: usize) -> Vec<Lesson> {
        let own =
            if self.own.is_empty() { 0 } else { (self.mix.own_share * count as f64) as usize };
        let uniform = (self.mix.uniform * (count - own) as f64) as usize;
        let (mut lessons, mut generator) = (Vec::new(), self.mix.generator(rng.random()));
        while lessons.len() < own {
            let taught = &self.own[rng.random_range(0..self.own.len())];
            let (rows, spelling) =
                (taught.rows.iter().flatten().cloned().collect_vec(), taught.spelling(rng));
            lessons.extend(self.lesson(rng, &rows, spelling));
        }
        while lessons.len() < own + uniform {
            let task = generator.task(MAX_EXAMPLES + usize::from(self.is_induction));
            lessons.extend(self.lesson(rng, &task.examples, Some(&task.program)));
        }
        while lessons.len() < count {
            lessons.extend(self.table_lessons(rng));
        }
        lessons.truncate(count);
        lessons.shuffle(rng);
        lessons
    }
}

//! How much of the decoder's attention over the input lies on what each piece reads.

use std::fmt;

use itertools::izip;
use showtell::fill::{Program, Reply, Request, training::gazes};

use super::score::mean;

/// For each token of a piece that reads, in each example.
#[derive(Default)]
pub struct Attended {
    shares: Vec<f64>,
    /// What attention would give that was spread evenly.
    chances: Vec<f64>,
}

impl Attended {
    /// Makes a request give what `record` needs.
    pub fn prepare(request: &mut Request) {
        let columns = request.examples.iter().map(|example| example.inputs.len()).max();
        request.names = (0..columns.unwrap_or(0)).map(|at| format!("column {at}")).collect();
        request.explain = true;
    }

    /// Takes the weights that the pictures show, for an answer without conditions.
    pub fn record(&mut self, request: &Request, reply: &Reply) {
        let attention = reply.explanation.as_ref().and_then(|own| own.attention.as_ref());
        let parse = |text: &String| Program::parse(text, &request.names).ok();
        let program = reply.program.as_ref().and_then(parse);
        let Some((attention, program)) = attention.zip(program) else { return };
        if program.tokens() != [attention.tokens.clone()] {
            return;
        }
        for shown in &attention.examples {
            let row = &request.examples[shown.example].inputs;
            // Only then is a column of the picture one character of the network's.
            if !row.iter().all(|cell| cell.is_ascii() && !cell.contains('\r')) {
                continue;
            }
            for (gaze, weights) in izip!(gazes(&program, row), &shown.input.weights) {
                if gaze.read != 0 {
                    let on_target =
                        weights.iter().enumerate().filter(|(at, _)| gaze.read >> at & 1 == 1);
                    self.shares.push(on_target.map(|(_, &weight)| f64::from(weight)).sum());
                    self.chances.push(f64::from(gaze.read.count_ones()) / weights.len() as f64);
                }
            }
        }
    }
}

impl fmt::Display for Attended {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [share, chance] = [&self.shares, &self.chances].map(|own| 100.0 * mean(own));
        write!(f, "{share:.1}% is on what the piece reads, where chance gives {chance:.1}%")
    }
}

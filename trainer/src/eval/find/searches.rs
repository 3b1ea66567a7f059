//! The exact search beside its two peers, on the same costs, with no API named.

use std::time::{Duration, Instant};

use showtell::find::{
    Pack, Request,
    training::{Estimate, Ranked, Ranking},
};

use super::{Options, Trial};

const QUESTIONS: usize = 300;

/// The costs of what a search found. Its time is added to `total`.
fn timed(total: &mut Duration, search: impl FnOnce() -> Vec<Ranked>) -> Vec<f32> {
    let start = Instant::now();
    let ranked = search();
    *total += start.elapsed();
    ranked.into_iter().map(|own| own.cost).collect()
}

fn agree(a: &[f32], b: &[f32]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-3)
}

pub fn compare(Trial { entries, questions }: &Trial, options: &Options) -> anyhow::Result<()> {
    let pack = Pack::build(entries.clone())?;
    let stride = questions.len().div_ceil(options.limit.unwrap_or(QUESTIONS).max(1));
    let (mut times, mut count, mut differ) = ([Duration::ZERO; 4], 0, [0; 3]);
    for question in questions.iter().step_by(stride) {
        let mut request = Request::new(&question.query);
        request.k = options.k;
        let ranking = Ranking::new(&pack, &request).ok();
        let Some(ranking) = ranking.filter(|own| !own.query.words.is_empty()) else { continue };
        // Each time includes making the translations and the bonuses.
        let translations = |estimate| ranking.translations(estimate);
        let exact = timed(&mut times[0], || {
            ranking.exact(&translations(Estimate::Smoothed), &ranking.bonus(), options.k)
        });
        let all = timed(&mut times[1], || {
            ranking.scan(
                0..pack.len(),
                &translations(Estimate::Smoothed),
                &ranking.bonus(),
                options.k,
            )
        });
        let plain = timed(&mut times[2], || {
            ranking.exact(&translations(Estimate::Plain), &vec![0.0; pack.len()], options.k)
        });
        let yen = timed(&mut times[3], || ranking.lexical(&translations(Estimate::Plain)).0);
        let same = [agree(&exact, &all), agree(&plain[..1], &yen[..1]), agree(&plain, &yen)];
        differ = std::array::from_fn(|at| differ[at] + u32::from(!same[at]));
        count += 1;
    }
    let [exact, all, plain, yen] = times.map(|time| 1000.0 * time.as_secs_f64() / f64::from(count));
    println!("{count} questions, {} signatures, k = {}; mean times", pack.len(), options.k);
    println!(
        "auto's costs: exact {exact:.2} ms, scoring all {all:.2} ms, ratio {:.1}; {} lists differ",
        all / exact,
        differ[0]
    );
    println!(
        "lexical's costs: exact {plain:.2} ms, Yen {yen:.2} ms; {} first results and {} lists differ",
        differ[1], differ[2]
    );
    Ok(())
}

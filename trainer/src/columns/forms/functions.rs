//! What a form may call. `trainer/forms/README.md` describes each.

use jiff::{SignedDuration, Timestamp, civil::date, tz::TimeZone};
use minijinja::{Environment, Error, ErrorKind, State, Value, context, value::Rest};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::columns::{amounts, dice::Dice, moments, words::*};

/// The variables from which one row's choices follow.
pub fn seeds(dice: &mut Dice) -> Value {
    context! { _column => dice.column, _row => dice.rng.random::<u64>() }
}

fn dice<'a>(state: &'a mut State) -> Dice<'a> {
    let seed = |name| state.lookup(name).and_then(|seed| u64::try_from(seed).ok()).unwrap_or(0);
    let (column, row) = (seed("_column"), seed("_row"));
    Dice { rng: state.get_or_insert_extension_with(|| StdRng::seed_from_u64(row)), column }
}

fn invalid(cause: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, cause.to_string())
}

fn pick(state: &mut State, options: Rest<Value>) -> Value {
    dice(state).pick(&Vec::from_iter(options.iter())).clone()
}

fn rule(state: &mut State, options: Rest<Value>) -> Value {
    dice(state).rule(&options.0, &Vec::from_iter(options.iter())).clone()
}

fn between(state: &mut State, least: i64, most: i64) -> i64 {
    dice(state).rng.random_range(least..=most)
}

fn decimal(state: &mut State, least: f64, most: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (dice(state).rng.random_range(least..=most) * scale).round() / scale
}

fn list(name: &str) -> Result<&'static List, Error> {
    Ok(match name {
        "first" => &FIRST_NAMES,
        "last" => &LAST_NAMES,
        "awkward" => &AWKWARD_NAMES,
        "word" => &WORDS,
        "filler" => &FILLER,
        "city" => &CITIES,
        "street" => &STREETS,
        "label" => &LABELS,
        "extension" => &EXTENSIONS,
        "domain" => &DOMAINS,
        "unit" => &UNITS,
        _ => return Err(invalid(format!("there is no list {name:?}"))),
    })
}

fn words(state: &mut State, name: &str, least: usize, most: usize) -> Result<Vec<String>, Error> {
    Ok(dice(state).words(list(name)?, least..=most))
}

/// In seconds since 1970, so that a form can add to it.
fn moment(state: &mut State, first_year: i16, last_year: i16) -> i64 {
    let start = |year| date(year, 1, 1).duration_since(date(1970, 1, 1));
    let [first, end] =
        [first_year, last_year + 1].map(start).map(|own| SignedDuration::as_secs(&own));
    dice(state).rng.random_range(first..end)
}

fn time(seconds: i64, layout: &str) -> Result<String, Error> {
    let moment = Timestamp::from_second(seconds).map_err(invalid)?;
    Ok(moments::write(TimeZone::UTC.to_datetime(moment), layout))
}

pub fn add_to(environment: &mut Environment) {
    environment.add_function("pick", pick);
    environment.add_function("rule", rule);
    environment.add_function("chance", |state: &mut State, share: f64| dice(state).chance(share));
    environment.add_function("between", between);
    environment.add_function("decimal", decimal);
    environment.add_function("mask", |state: &mut State, mask: &str| dice(state).mask(mask));
    environment.add_function("word", |state: &mut State, name: &str| {
        list(name).map(|list| dice(state).word(list))
    });
    environment.add_function("listed", |state: &mut State, name: &str| {
        list(name).map(|list| dice(state).pick(list))
    });
    environment.add_function("words", words);
    environment.add_function("moment", moment);
    environment.add_filter("time", time);
    environment.add_filter("fixed", |number, places| amounts::rounded(number, places, false));
    environment.add_filter("grouped", |number, places| amounts::rounded(number, places, true));
    environment.add_filter("plain", amounts::shortest);
}

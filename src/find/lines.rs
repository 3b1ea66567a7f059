//! A pack from a file that has an entry on each line. Errors name the line.

use super::{Entry, Error, Pack};

/// A line's number, and its entry or the reason why it holds none.
pub type Line = (u32, Result<Entry, String>);

pub fn build(lines: impl IntoIterator<Item = Line>) -> Result<Pack, String> {
    let (mut numbers, mut entries) = (Vec::new(), Vec::new());
    for (number, entry) in lines {
        entries.push(entry.map_err(|why| format!("line {number}: {why}"))?);
        numbers.push(number);
    }
    Pack::build(entries).map_err(|error| match error {
        Error::BlankField { entry, .. } | Error::DuplicateId { entry, .. } => {
            format!("line {}: {error}", numbers[entry])
        }
        _ => error.to_string(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(number: u32, id: &str, signature: &str) -> Line {
        (number, Ok(Entry::new("os", id, signature)))
    }

    #[test]
    fn an_error_names_the_line_and_not_the_place_in_the_list() {
        let after_mkdir = |line| build([call(2, "mkdir", "mkdir(path)"), line]);
        assert_eq!(after_mkdir(call(5, "unlink", "unlink(path)")).unwrap().apis(), ["os"]);
        for (line, message) in [
            (call(5, "unlink", ""), "line 5: an entry has a blank `signature`"),
            (call(7, "mkdir", "mkdir()"), "line 7: the id `mkdir` is used twice in the API `os`"),
            ((9, Err("missing field `id`".into())), "line 9: missing field `id`"),
        ] {
            assert_eq!(after_mkdir(line).unwrap_err(), message);
        }
        assert_eq!(build([]).unwrap_err(), Error::NoEntries.to_string());
    }
}

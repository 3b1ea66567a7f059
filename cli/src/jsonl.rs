//! The JSON Lines protocol: each line in gets one line out, flushed.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, ensure};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

const MAX_LINE_MIB: u64 = 256;

pub fn serve<T: Serialize>(
    mut answer: impl FnMut(Value) -> anyhow::Result<T>,
) -> anyhow::Result<()> {
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    while input.by_ref().take(MAX_LINE_MIB << 20).read_until(b'\n', &mut line)? > 0 {
        let is_cut = line.len() as u64 == MAX_LINE_MIB << 20 && !line.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let mut reply = || {
            ensure!(!is_cut, "a request may be at most {MAX_LINE_MIB} MiB");
            let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            let request = serde_json::from_slice(text).context("this line is not JSON")?;
            Ok(serde_json::to_string(&answer(request)?)?)
        };
        writeln!(
            output,
            "{}",
            reply().unwrap_or_else(|error| json!({"error": format!("{error:#}")}).to_string())
        )?;
        output.flush()?;
        line.clear();
    }
    Ok(())
}

/// The flags fill in the keys that a request leaves out.
pub fn with_flags<T: DeserializeOwned>(
    mut request: Value,
    flags: impl IntoIterator<Item = (&'static str, Value)>,
) -> anyhow::Result<T> {
    ensure!(request.is_object(), "a request must be a JSON object");
    for (key, flag) in flags {
        if request[key].is_null() {
            request[key] = flag;
        }
    }
    Ok(serde_json::from_value(request)?)
}

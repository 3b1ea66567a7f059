//! Opens delimited text: decodes it, and settles its dialect.

use std::io::{BufReader, Chain, Cursor, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Error, Options, Row, delimiter, layout::Dialect, limits, records::Records};

/// A reader with the bytes that were taken from it put back in front.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;
pub type Text<R> = Records<BufReader<Rewound<DecodeReaderBytes<Rewound<R>, Vec<u8>>>>>;

/// Opens the text that begins with `start` and goes on in `rest`.
pub fn open<R: Read>(
    mut start: Vec<u8>,
    rest: R,
    options: &Options,
) -> Result<(Text<R>, Dialect), Error> {
    let chosen = options.encoding.as_deref().map(encoding_named).transpose()?;
    let (encoding, bom_length) = Encoding::for_bom(&start).unwrap_or((chosen.unwrap_or(UTF_8), 0));
    start.drain(..bom_length);
    // UTF-8 passes through as it is, and is checked line by line.
    let mut text = DecodeReaderBytesBuilder::new()
        .encoding((encoding != UTF_8).then_some(encoding))
        .bom_sniffing(false)
        .build(Cursor::new(start).chain(rest));

    let mut sample = Vec::new();
    text.by_ref().take(limits::SAMPLE_BYTES).read_to_end(&mut sample)?;
    let declared = take_sep_line(&mut sample);
    let given = options.delimiter.or(declared).map(delimiter_byte).transpose()?;
    let delimiter = given.or_else(|| delimiter::detect(&sample, options.header));

    let mut first = Records::new(sample.as_slice(), encoding, delimiter);
    let ended = first.read(&mut Row::default()).is_ok() && !first.ending.is_empty();
    let dialect = Dialect {
        delimiter: delimiter.unwrap_or(b','),
        sep_line: declared.is_some(),
        encoding,
        bom: bom_length > 0,
        ending: if ended { first.ending } else { "\n" },
    };
    let input = BufReader::with_capacity(64 << 10, Cursor::new(sample).chain(text));
    Ok((Records::new(input, encoding, delimiter), dialect))
}

fn encoding_named(label: &str) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::UnknownEncoding(label.to_owned()))
}

fn delimiter_byte(delimiter: char) -> Result<u8, Error> {
    let usable = delimiter.is_ascii() && !matches!(delimiter, '"' | '\r' | '\n' | '\0');
    if usable { Ok(delimiter as u8) } else { Err(Error::BadDelimiter(delimiter)) }
}

/// Removes a first line such as `sep=;` or `"sep=;"`, which a spreadsheet obeys and does not show.
fn take_sep_line(sample: &mut Vec<u8>) -> Option<char> {
    let end = sample.iter().position(|byte| matches!(byte, b'\r' | b'\n'))?;
    let (&[b's', b'e', b'p', b'=', delimiter] | &[b'"', b's', b'e', b'p', b'=', delimiter, b'"']) =
        &sample[..end]
    else {
        return None;
    };
    let ending = if sample[end..].starts_with(b"\r\n") { 2 } else { 1 };
    sample.drain(..end + ending);
    Some(char::from(delimiter))
}

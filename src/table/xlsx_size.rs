//! The size of a zip archive once unpacked, which calamine neither tells nor limits.

/// The sum of the sizes in the archive's directory, or none if it has no directory.
pub fn inflated(zip: &[u8]) -> Option<u64> {
    let end = zip.windows(4).rposition(|window| window == b"PK\x05\x06")?;
    // In Zip64, a record of 56 bytes and its locator of 20 come before the end.
    let offset = match end.checked_sub(76).filter(|&at| zip[at..].starts_with(b"PK\x06\x06")) {
        Some(at) => number(zip, at + 48, 8)?,
        None => number(zip, end + 16, 4)?,
    };
    let mut entry = zip.get(usize::try_from(offset).ok()?..)?;
    let mut total = None;
    while entry.starts_with(b"PK\x01\x02") {
        let extra = 46 + length(entry, 28)?;
        let size = match number(entry, 24, 4)? {
            0xFFFF_FFFF => zip64_size(entry.get(extra..)?)?,
            size => size,
        };
        total = Some(size.saturating_add(total.unwrap_or(0)));
        entry = entry.get(extra + length(entry, 30)? + length(entry, 32)?..)?;
    }
    total
}

fn zip64_size(mut fields: &[u8]) -> Option<u64> {
    while number(fields, 0, 2)? != 1 {
        fields = fields.get(4 + length(fields, 2)?..)?;
    }
    number(fields, 4, 8)
}

fn length(bytes: &[u8], at: usize) -> Option<usize> {
    usize::try_from(number(bytes, at, 2)?).ok()
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<u64> {
    Some(
        bytes
            .get(at..at + size)?
            .iter()
            .rfold(0, |value: u64, &byte| (value << 8) | u64::from(byte)),
    )
}

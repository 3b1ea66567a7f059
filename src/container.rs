//! The envelope of weights and packs: eight magic bytes, a version, a CRC-32, then postcard.

use serde::{Serialize, de::DeserializeOwned};

use crate::FormatError;

pub struct Container {
    pub kind: &'static str,
    pub magic: [u8; 8],
    pub version: u32,
}

impl Container {
    pub fn seal(&self, value: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_allocvec(value).expect("plain data serialises");
        let checksum = crc32fast::hash(&body);
        [&self.magic[..], &self.version.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, FormatError> {
        let rest = bytes.strip_prefix(&self.magic).ok_or(FormatError::Foreign(self.kind))?;
        let (version, rest) = rest.split_first_chunk().ok_or(self.damaged())?;
        let (checksum, body) = rest.split_first_chunk().ok_or(self.damaged())?;
        let found = u32::from_le_bytes(*version);
        if found != self.version {
            return Err(FormatError::Version { kind: self.kind, found, known: self.version });
        }
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(self.damaged());
        }
        postcard::from_bytes(body).map_err(|_| self.damaged())
    }

    pub fn damaged(&self) -> FormatError {
        FormatError::Damaged(self.kind)
    }
}

//! Reads a file from a place of its own, so that several can read it at once.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    rc::Rc,
};

#[derive(Clone)]
pub(super) struct FileReader {
    file: Rc<File>,
    offset: u64,
}

impl FileReader {
    pub fn from_start(file: File) -> Self {
        Self { file: Rc::new(file), offset: 0 }
    }
}

impl Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&*self.file).seek(SeekFrom::Start(self.offset))?;
        let length = (&*self.file).read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}

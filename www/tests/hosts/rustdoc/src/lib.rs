/// A folder on the disk.
pub struct Folder;

impl Folder {
    /// Create a directory and its parents.
    pub fn make(&self) {}

    /// Delete a file from the disk.
    pub fn unlink(&self, _name: &str) {}
}

/// Why stored weights or a pack cannot be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// The bytes are not a file of this kind.
    #[error("this is not a Showtell {0} file")]
    Foreign(&'static str),
    /// The file is in a version of the format that this release does not read.
    #[error(
        "this {kind} file has format version {found}, and this Showtell reads {known}: update Showtell"
    )]
    Version { kind: &'static str, found: u32, known: u32 },
    /// A file of this kind is cut off or changed.
    #[error("this {0} file is damaged or cut off: make it or fetch it again")]
    Damaged(&'static str),
}

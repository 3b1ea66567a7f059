//! How numbers are written, for the steps, the trees and the guards that read or write one.

pub mod format;
pub mod read;

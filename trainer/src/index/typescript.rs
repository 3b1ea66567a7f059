//! TypeScript declarations. All files of a run are read before any entry is made, because an
//! interface may be spread over many, and the variable that gives it a name may be in another.

mod declarations;
mod jsdoc;
mod listing;
mod syntax;

pub use self::{declarations::Declarations, listing::entries, syntax::read};

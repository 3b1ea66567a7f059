//! The limits of a request. `Request` publishes them, and `Error` quotes them.

pub const MAX_K: usize = 1000;
pub const MAX_QUERY_CHARS: usize = 1000;

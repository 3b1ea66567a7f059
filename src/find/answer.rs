//! From a request to its reply, with no network: read the query, search, and word the results.

use super::{Error, Pack, Reply, Request, score::ranking::Ranking};

impl Pack {
    /// Ranks the entries for a query, with no network. One with no known word has no results.
    ///
    /// ```
    /// # use showtell::find::{Entry, Pack, Request};
    /// # let pack = Pack::build(vec![
    /// #     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
    /// #     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
    /// # ])?;
    /// // A question, a name, an unfinished word and a slip all find the same call.
    /// for query in ["how do I create a directory?", "mkdir()", "direc", "driectory"] {
    ///     assert_eq!(pack.find(&Request::new(query))?.results[0].id, "mkdir");
    /// }
    /// assert!(pack.find(&Request::new("zebra"))?.results.is_empty());
    /// # Ok::<(), showtell::find::Error>(())
    /// ```
    pub fn find(&self, request: &Request) -> Result<Reply, Error> {
        Ranking::new(self, request)?.answer(request)
    }
}

impl Ranking<'_> {
    /// By any engine that needs no network.
    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        Ok(self.search(request.engine)?.reply(request, self))
    }
}

//! Names for values that an expression needs twice, in targets that can bind them.

use std::cell::RefCell;

pub struct Variables {
    prefix: &'static str,
    /// Code that is a name already, and that no variable may hide.
    columns: Vec<String>,
    names: RefCell<Vec<String>>,
    /// Those of the innermost scope, with their values.
    bound: RefCell<Vec<(String, String)>>,
}

impl Variables {
    pub fn new(prefix: &'static str, columns: Vec<String>) -> Self {
        Self { prefix, columns, names: RefCell::default(), bound: RefCell::default() }
    }

    pub fn fresh(&self) -> String {
        let mut names = self.names.borrow_mut();
        let mut name = format!("{}{}", self.prefix, names.len() + 1);
        while self.columns.iter().any(|column| column.trim_matches('"').eq_ignore_ascii_case(&name))
        {
            name.push('_');
        }
        names.push(name.clone());
        name
    }

    pub fn bind(&self, value: &str) -> String {
        if self.columns.iter().chain(self.names.borrow().iter()).any(|name| name == value) {
            return value.to_owned();
        }
        if let Some((name, _)) = self.bound.borrow().iter().find(|known| known.1 == value) {
            return name.clone();
        }
        let name = self.fresh();
        self.bound.borrow_mut().push((name.clone(), value.to_owned()));
        name
    }

    /// `wrap` takes a name, its value and the code that uses it.
    pub fn scope(
        &self,
        body: &dyn Fn() -> Option<String>,
        wrap: fn(&str, &str, &str) -> String,
    ) -> Option<String> {
        let outer = self.take();
        let code = body();
        let bound = self.bound.replace(outer);
        Some(bound.into_iter().rev().fold(code?, |code, (name, value)| wrap(&name, &value, &code)))
    }

    /// Ends the innermost scope, and gives its names with their values.
    pub fn take(&self) -> Vec<(String, String)> {
        self.bound.take()
    }

    pub fn count(&self) -> usize {
        self.names.borrow().len()
    }
}

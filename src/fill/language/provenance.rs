//! Which characters of a row each piece of a program read, and which it wrote.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use super::program::{Branch, Program, cell};
use crate::fill::text::character_bounds;

/// What one piece did on one row. Places are in UTF-16 units, as a page counts them, and never part
/// what a reader sees as one character.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Touch {
    /// As the readable form's phrases count them.
    pub piece: usize,
    /// Of a constant, none.
    pub column: Option<usize>,
    pub read: Vec<[usize; 2]>,
    pub written: Option<[usize; 2]>,
}

/// A text's characters: where each starts in bytes, and in UTF-16 units.
struct Places(Vec<(usize, usize)>);

impl Places {
    fn new(text: &str) -> Self {
        let ends = character_bounds(text).into_iter().tuple_windows().scan(0, |units, (a, b)| {
            *units += text[a..b].encode_utf16().count();
            Some((b, *units))
        });
        Self([(0, 0)].into_iter().chain(ends).collect())
    }

    fn widen(&self, range: Range<usize>) -> Option<[usize; 2]> {
        let start = self.0.partition_point(|place| place.0 <= range.start) - 1;
        let end = self.0.partition_point(|place| place.0 < range.end);
        (!range.is_empty()).then(|| [self.0[start].1, self.0[end].1])
    }
}

impl Program {
    /// Of the guard and the expressions of the branch that ran.
    pub(crate) fn touches(&self, row: &[String]) -> Vec<Touch> {
        let (mut touches, mut pieces) = (Vec::new(), 0..);
        let (Some(route), Some(output)) = (self.route(row), self.run(row)) else { return touches };
        let (output, mut end) = (Places::new(&output), 0);
        let mut touch = |piece, column: Option<usize>, read: Vec<Range<usize>>, written| {
            let input = Places::new(column.map_or("", |column| cell(row, column)));
            let read = read.into_iter().filter_map(|range| input.widen(range)).collect();
            touches.push(Touch { piece, column, read, written: output.widen(written) });
        };
        for (at, Branch { guard, concat }) in self.branches[..=route].iter().enumerate() {
            for (guard, piece) in guard.iter().zip(&mut pieces).filter(|_| at == route) {
                touch(
                    piece,
                    Some(guard.column),
                    std::iter::once(0..cell(row, guard.column).len()).collect(),
                    0..0,
                );
            }
            for (expr, piece) in concat.iter().zip(&mut pieces).filter(|_| at == route) {
                let start = end;
                end += expr.value(row).map_or(0, |value| value.len());
                // A tree may read several columns, and gets a touch for each.
                let is_own = expr.own_value(row).is_some_and(|value| !value.is_empty());
                let readings = expr
                    .readings()
                    .into_iter()
                    .filter(|_| is_own)
                    .sorted_by_key(|reading| reading.column);
                let mut is_constant = true;
                for (column, readings) in &readings.chunk_by(|reading| reading.column) {
                    let read = readings.flat_map(|reading| reading.places(cell(row, column)));
                    touch(
                        piece,
                        Some(column),
                        read.sorted_by_key(|range| range.start).dedup().collect(),
                        start..end,
                    );
                    is_constant = false;
                }
                if is_constant {
                    touch(piece, None, Vec::new(), start..end);
                }
            }
        }
        touches
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each piece that ran: its number, what it read and what it wrote.
    fn lit(program: &str, text: &str) -> Vec<String> {
        let (program, row) = (Program::parse(program, &["A".into()]).unwrap(), [text.to_owned()]);
        let cut = |text: &str, [start, end]: [usize; 2]| {
            String::from_utf16(&text.encode_utf16().collect_vec()[start..end]).unwrap()
        };
        let output = program.run(&row).unwrap();
        let describe = |Touch { piece, read, written, .. }| {
            let read = read.into_iter().map(|range| cut(text, range)).join("|");
            format!("{piece}:{read}>{}", written.map(|at| cut(&output, at)).unwrap_or_default())
        };
        program.touches(&row).into_iter().map(describe).collect()
    }

    #[test]
    fn pieces_own_what_they_read_and_wrote() {
        let program = r#"[A].take(last word).upper() + "😀" + [A].take(first character)"#;
        assert_eq!(lit(program, "👩‍🔬 Zoe\u{308}"), ["0:Zoe\u{308}>ZOE\u{308}", "1:>😀", "2:👩‍🔬>👩‍🔬"]);
        let program = r#"[A].each(word).take(first character).join(".")"#;
        assert_eq!(lit(program, "שלום עולם"), ["0:ש|ע>ש.ע"]);
        let program = r#"[A].number(last).write("0.0") + [A].date("d MMM").write("MM")"#;
        assert_eq!(lit(program, "on 3 May, 12 kg"), ["0:12>12.0", "1:3 May>05"]);
        let program = r#"([A].number(first) * [A].number(last)).write("0")"#;
        assert_eq!(lit(program, "3 by 14 m"), ["0:3|14>42"]);
    }

    #[test]
    fn only_the_branch_that_ran_is_lit() {
        let program = r#"if [A] has a digit: "n" + [A] otherwise: [A].take(9th word).or("-")"#;
        assert_eq!(lit(program, "a1"), ["0:a1>", "1:>n", "2:a1>a1"]);
        assert_eq!(lit(program, "a"), ["3:>-"]);
    }
}

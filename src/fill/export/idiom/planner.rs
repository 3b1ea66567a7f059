//! Chooses a spelling for each operator of a program, by running both on the table.

use std::cell::RefCell;

use rust_decimal::Decimal;

use super::{
    Arm, Binding, Fallback, Part, Style, conditions,
    numbers::{self, Number},
    patterns::plainer,
    run::Value,
    spellings::{self, Spelling, chained},
    step::{Miss, Step},
    tight, times,
};
use crate::fill::{
    export::{Target, classes::Alphabet, job::Column},
    language::{
        self, Op,
        dates::{Reader, moment::DAY},
        guard::Guard,
        operators::{date::Date, to_case::ToCase},
        pattern::Pattern,
        program::{Branch, Expr},
        round::{Mode, Round},
        term::{
            self, Function, Source, Term, Type, arithmetic::Sign, read_number::ReadNumber,
            read_time::ReadTime, rounding::Rounding, split::Split,
        },
    },
};

/// In bytes, of one expression.
const MAX_CODE: usize = 4_000;
const TRIAL_ROWS: usize = 100;

/// What some code gives for each row. `None` is a failure.
type Values = Vec<Option<Value>>;

/// Code, with its values.
#[derive(Clone)]
struct Draft {
    code: String,
    values: Values,
    /// Whether it fails in a way that can be caught.
    may_fail: bool,
    /// The input that it is, if no step has changed that.
    input: Option<usize>,
}

impl Draft {
    /// What `change` makes of each text.
    fn expect(&self, change: &dyn Fn(&str) -> Option<Value>) -> Values {
        self.values.iter().map(|value| change(value.as_ref()?.text()?)).collect()
    }
}

/// How many names had been bound, and how many asked for, before a spelling was tried.
#[derive(Clone, Copy)]
struct Checkpoint {
    bound: usize,
    asked: usize,
}

/// For one expression, on the rows that it serves.
struct Planner<'a> {
    style: &'a dyn Style,
    rows: Vec<&'a [String]>,
    /// Those in which Unicode classes are spelled, to be tried in turn. `None` leaves them as they are.
    alphabets: &'a [Option<Alphabet>],
    bindings: &'a RefCell<Vec<Binding>>,
    /// Whether each step must fail where it has no value, even if no row shows that.
    is_strict: bool,
}

/// The program's branches in short code, if there is some that gives its value on every row.
pub fn plan(style: &dyn Style, column: &Column) -> Option<Vec<Arm>> {
    let knows_classes =
        matches!(style.target(), Target::Sql | Target::Formula | Target::Calc | Target::Polars);
    let wide = (!knows_classes).then(|| Alphabet::latin().with(&column.rows));
    let alphabets = [Some(Alphabet::ascii()), wide];
    let mut rows: Vec<&[String]> = column.rows.iter().map(Vec::as_slice).collect();
    let (mut arms, bindings) = (Vec::new(), RefCell::default());
    for branch in &column.saved.program.branches {
        let planner =
            Planner { style, rows, alphabets: &alphabets, bindings: &bindings, is_strict: false };
        let test = match &branch.guard {
            Some(guard) => Some(planner.test(guard)?),
            None => None,
        };
        let is_taken = |row: &[String]| branch.guard.as_ref().is_none_or(|guard| guard.holds(row));
        arms.push(Arm { test, ..planner.on(&is_taken, false).arm(branch)? });
        rows = planner.on(&|row| !is_taken(row), false).rows;
    }
    arms.last()?.test.is_none().then_some(arms)
}

fn inputs_of(exprs: &mut dyn Iterator<Item = &Expr>) -> Vec<usize> {
    let mut inputs = Vec::new();
    for reading in exprs.flat_map(Expr::readings) {
        if !inputs.contains(&reading.column) {
            inputs.push(reading.column);
        }
    }
    inputs
}

fn are_filled(row: &[String], inputs: &[usize]) -> bool {
    inputs.iter().all(|&input| !row[input].is_empty())
}

fn whole_seconds(amount: Decimal) -> Option<i64> {
    i32::try_from(amount).ok().filter(|_| amount.is_integer()).map(i64::from)
}

impl Planner<'_> {
    fn on(&self, keeps: &dyn Fn(&[String]) -> bool, is_strict: bool) -> Self {
        let rows = self.rows.iter().copied().filter(|row| keeps(row)).collect();
        Self { rows, is_strict, ..*self }
    }

    fn each_row(&self, value: &dyn Fn(&[String]) -> Option<Value>) -> Values {
        self.rows.iter().map(|row| value(row)).collect()
    }

    fn blankable(&self, mut inputs: Vec<usize>) -> Vec<usize> {
        inputs.retain(|&input| self.style.inputs()[input].may_be_blank);
        inputs
    }

    fn test(&self, guard: &Guard) -> Option<String> {
        let code = self.style.inputs()[guard.column].text_or_blank.clone();
        let cell = Draft { code, ..self.cell(guard.column) };
        let negation = Vec::from_iter(guard.negated.then_some(Step::Not));
        let wanted = self.each_row(&|row| Some(Value::Truth(guard.holds(row))));
        let spellings = chained(&conditions::of_test(&guard.test), &[negation]);
        let test = self.first(&cell, &spellings, &wanted)?;
        self.bindings.borrow().is_empty().then_some(test.code)
    }

    fn arm(&self, branch: &Branch) -> Option<Arm> {
        let needs = inputs_of(&mut branch.concat.iter().filter(|expr| expr.default().is_none()));
        let planner = self.on(&|row| are_filled(row, &needs), false);
        // Code that has given no value has not been checked.
        if !branch.is_constant() && planner.rows.iter().all(|row| branch.run(row).is_none()) {
            return None;
        }
        let (mut codes, mut may_fail) = (Vec::new(), false);
        for expr in &branch.concat {
            codes.push(match (expr, expr.default()) {
                (Expr::Const(_), _) => String::new(),
                (_, Some(default)) => planner.with_default(expr, default, &needs)?,
                _ => {
                    let draft = planner.expression(expr)?;
                    may_fail |= draft.may_fail;
                    draft.code
                }
            });
        }
        let parts = branch.concat.iter().zip(&codes).map(|(expr, code)| match expr {
            Expr::Const(text) => Part::Text(text),
            _ => Part::Code(code),
        });
        let value = self.style.concat(&parts.collect::<Vec<_>>());
        let (needs, bindings) = (self.blankable(needs), self.bindings.take());
        Some(Arm { test: None, needs, bindings, value, may_fail })
    }

    fn with_default(&self, expr: &Expr, text: &str, needs: &[usize]) -> Option<String> {
        let mut inputs = inputs_of(&mut std::iter::once(expr));
        let bound = self.bindings.borrow().len();
        let draft = self.on(&|row| are_filled(row, &inputs), true).expression(expr)?;
        draft.values.iter().flatten().next()?;
        inputs.retain(|input| !needs.contains(input));
        let is_empty = |value: &Value| value.text() == Some("");
        let on_empty = !text.is_empty() && draft.values.iter().flatten().any(is_empty);
        let blanks = &self.blankable(inputs);
        let mut fallback = Fallback { text, blanks, on_failure: draft.may_fail, on_empty };
        if self.style.target() != Target::Python {
            return self.style.or_default(&draft.code, &fallback);
        }
        // Python catches a failure by a statement, which must hold all that can fail.
        (self.bindings.borrow().len() == bound).then_some(())?;
        fallback.on_failure = false;
        let code = self.style.or_default(&draft.code, &fallback)?;
        let rescue = draft.may_fail.then(|| self.style.concat(&[Part::Text(text)]));
        Some(if rescue.is_some() { self.bind("part", code, rescue) } else { code })
    }

    /// Before any default.
    fn expression(&self, expr: &Expr) -> Option<Draft> {
        let draft = match expr {
            Expr::Const(_) => None,
            Expr::Read { column, ops, .. } => self.pipeline(*column, ops),
            Expr::Compute { term, .. } => self.term(term),
        }?;
        let wanted = self.each_row(&|row| Some(Value::Text(expr.own_value(row)?.into())));
        (draft.values == wanted).then_some(draft)
    }

    fn cell(&self, input: usize) -> Draft {
        Draft {
            code: self.style.inputs()[input].text.clone(),
            values: self.each_row(&|row| Some(Value::Text(row[input].clone()))),
            may_fail: false,
            input: Some(input),
        }
    }

    fn pipeline(&self, input: usize, ops: &[Op]) -> Option<Draft> {
        ops.iter().try_fold(self.cell(input), |draft, op| self.op(&draft, op))
    }

    fn op(&self, draft: &Draft, op: &Op) -> Option<Draft> {
        let wanted = draft.expect(&|text| Some(Value::Text(op.apply(text)?.into())));
        let is_initial = |value: &Value| value.text().is_some_and(|text| text.chars().count() == 1);
        match op {
            Op::Number(own) => self.number(draft, own, &wanted),
            Op::Date(own) => self.date(draft, own, &wanted),
            Op::ToCase(ToCase::Proper | ToCase::Sentence)
                if draft.input.is_none() && draft.values.iter().flatten().all(is_initial) =>
            {
                self.first(draft, &[vec![Step::Case(ToCase::AllCaps)]], &wanted)
            }
            _ => self.first(draft, &spellings::of_op(op), &wanted),
        }
    }

    fn read_number(&self, draft: &Draft, reader: ReadNumber) -> Option<Draft> {
        let wanted = draft.expect(&|text| Some(Value::Number(Number::new(reader.read(text)?))));
        self.first(draft, &numbers::readings(reader), &wanted)
    }

    fn number(
        &self,
        draft: &Draft,
        op: &language::operators::number::Number,
        wanted: &Values,
    ) -> Option<Draft> {
        let reader = ReadNumber { index: op.index, point: op.point };
        let mut steps = Vec::new();
        if op.power != 0 {
            let factor = Decimal::from(10_i64.checked_pow(op.power.unsigned_abs().into())?);
            steps.push(Step::Compute(if op.power > 0 { Sign::Times } else { Sign::Over }, factor));
        }
        let mut is_closed = false;
        if let Some(Round { mode, step, offset }) = op.round {
            let decimals = op.format.decimals.unwrap_or(0);
            is_closed = step.normalize().scale().max(offset.normalize().scale()) <= decimals.into();
            let is_by_mask = numbers::decimals_of(step) == Some(decimals.into())
                && mode == Mode::Nearest
                && offset.is_zero()
                && op.until.is_none()
                && self.style.target().is_formula();
            let moved = |sign| (!offset.is_zero()).then_some(Step::Compute(sign, offset));
            steps.extend(moved(Sign::Minus));
            steps.extend((!is_by_mask).then_some(Step::Round(mode, step)));
            steps.extend(moved(Sign::Plus));
        }
        let is_copied = steps.is_empty()
            && op.until.is_none()
            && op.format == language::numbers::format::NumberFormat::PLAIN;
        if is_copied && let Some(own) = self.first(draft, &numbers::numerals(reader)[2..], wanted) {
            return Some(own);
        }
        let number = self.chain(&self.read_number(draft, reader)?, &steps, None)?;
        let end = op
            .until
            .as_ref()
            .map(|until| (until.separator.as_str(), Step::Compute(Sign::Plus, until.length)));
        self.write(&number, end, &numbers::writings(&op.format, is_closed), wanted)
    }

    fn read_time(&self, draft: &Draft, reader: &Reader) -> Option<Draft> {
        let wanted = draft.expect(&|text| Some(Value::Time(reader.read(text)?.1.timestamp()?)));
        let mut is_used = vec![false; reader.layouts.len()];
        for text in draft.values.iter().flatten().filter_map(Value::text) {
            if let Some((layout, _)) = reader.read(text) {
                is_used[reader.layouts.iter().position(|own| own == layout)?] = true;
            }
        }
        let used = reader.layouts.iter().zip(is_used).filter(|pair| pair.1);
        let used: Vec<_> = used.map(|pair| pair.0.format.clone()).collect();
        let spellings = times::readings(reader, &used);
        // A real date stands for its text only where the program reads that text as the date.
        let reads_alike = |(text, read): (&Option<Value>, &Option<Value>)| {
            let real = text.as_ref().and_then(Value::text).and_then(times::real_seconds);
            real.is_none_or(|real| {
                let time = real.rem_euclid(DAY);
                [real, time, real - time].iter().any(|&own| *read == Some(Value::Time(own)))
            })
        };
        let dated = draft.input.and_then(|input| self.style.inputs()[input].dated.as_ref());
        let Some(cell) = dated.filter(|_| draft.values.iter().zip(&wanted).all(reads_alike)) else {
            return self.first(draft, &spellings, &wanted);
        };
        let mut read =
            self.first(&Draft { code: cell.clone(), ..draft.clone() }, &spellings, &wanted)?;
        read.code = self.style.real_time_or(cell, &read.code);
        Some(read)
    }

    fn date(&self, draft: &Draft, op: &Date, wanted: &Values) -> Option<Draft> {
        let mut steps = Vec::new();
        if let Some(Round { mode, step, offset }) = op.round {
            let (step, offset) = (whole_seconds(step)?, whole_seconds(offset)?);
            let ahead = match mode {
                Mode::Nearest => step / 2,
                Mode::Up => step - 1,
                Mode::Down | Mode::TowardZero => 0,
            };
            steps.extend((ahead != offset).then_some(Step::AddTime(ahead - offset)));
            steps.push(Step::FloorTime(step));
            steps.extend((offset != 0).then_some(Step::AddTime(offset)));
        }
        let end = match &op.until {
            Some(until) => {
                Some((until.separator.as_str(), Step::AddTime(whole_seconds(until.length)?)))
            }
            None => None,
        };
        let moment = self.chain(&self.read_time(draft, &op.reader)?, &steps, None)?;
        self.write(&moment, end, &times::writings(&op.format), wanted)
    }

    /// A number or a time, or the range from it to where `end` takes it.
    fn write(
        &self,
        start: &Draft,
        end: Option<(&str, Step)>,
        writings: &[Spelling],
        wanted: &Values,
    ) -> Option<Draft> {
        let Some((separator, step)) = end else { return self.first(start, writings, wanted) };
        let start = self.named(start);
        let end = self.step(&start, &step)?;
        let range = |writing: &Spelling| {
            let (start, end) =
                (self.chain(&start, writing, None)?, self.chain(&end, writing, None)?);
            let join = |(start, end): (&Option<Value>, &Option<Value>)| {
                let texts = [start.as_ref()?.text()?, end.as_ref()?.text()?];
                Some(Value::Text(texts.join(separator)))
            };
            let parts = [Part::Code(&start.code), Part::Text(separator), Part::Code(&end.code)];
            let values = start.values.iter().zip(&end.values).map(join).collect();
            Some(Draft { code: self.style.concat(&parts), values, ..end })
        };
        writings.iter().find_map(|writing| self.attempt(&|| range(writing), wanted))
    }

    fn term(&self, term: &Term) -> Option<Draft> {
        let (function, arguments) = match term {
            Term::Source(Source { column, ops }) => return self.pipeline(*column, ops),
            Term::Constant(constant) => return self.constant(*constant),
            Term::Cells(_) => return None,
            Term::Call(function, arguments) => (function, arguments),
        };
        let written = || self.each_row(&|row| term.write(row).map(Value::Text));
        if let (Function::Join(join), Term::Call(Function::Split(split), texts)) =
            (function, &arguments[0])
        {
            let pattern = match split {
                Split::At(delimiter) => Pattern::Field(delimiter.clone()),
                Split::Matches(pattern) => pattern.clone(),
                Split::Chunks(_) => return None,
            };
            let mut spellings = spellings::each(&pattern, &[], &join.0);
            spellings.extend(spellings::each(
                &pattern,
                &[language::operators::trim::Trim.into()],
                &join.0,
            ));
            return self.first(&self.term(&texts[0])?, &spellings, &written());
        }
        let value = self.term(&arguments[0])?;
        match function {
            Function::Step(term::step::Step(op)) => self.op(&value, op),
            Function::ReadNumber(reader) => self.read_number(&value, *reader),
            Function::ReadTime(ReadTime::Moment(reader)) => self.read_time(&value, reader),
            Function::Arithmetic(own) if function.types().1 == Type::Number => {
                self.combine(&value, own.sign, &self.term(&arguments[1])?)
            }
            Function::Rounding(Rounding::Step(mode, step)) => {
                self.step(&value, &Step::Round(*mode, *step))
            }
            Function::WriteNumber(own) if own.style.is_none() => {
                let step = Decimal::try_new(1, own.decimals().into()).ok()?;
                let rounds = !own.is_open && !self.style.target().is_formula();
                let rounding = Vec::from_iter(rounds.then_some(Step::Round(Mode::Nearest, step)));
                let writings = numbers::writings(&own.format, !own.is_open);
                self.first(&value, &chained(&[rounding], &writings), &written())
            }
            Function::WriteTime(own) if own.of == Type::Moment => {
                self.first(&value, &times::writings(&own.format), &written())
            }
            _ => None,
        }
    }

    fn constant(&self, constant: Decimal) -> Option<Draft> {
        let values = vec![Some(Value::Number(Number::new(constant))); self.rows.len()];
        Some(Draft { code: self.style.number(constant)?, values, may_fail: false, input: None })
    }

    fn combine(&self, left: &Draft, sign: Sign, right: &Draft) -> Option<Draft> {
        let mut values = Vec::new();
        for pair in left.values.iter().zip(&right.values) {
            values.push(match pair {
                (Some(Value::Number(left)), Some(Value::Number(right))) => {
                    Some(Value::Number(left.combine(sign, *right)?))
                }
                (Some(_), Some(_)) => return None,
                _ => None,
            });
        }
        let target = self.style.target();
        let space = if target.is_formula() { "" } else { " " };
        let operands =
            [tight(&left.code, target), sign.symbol().into(), tight(&right.code, target)];
        let may_fail = left.may_fail || right.may_fail;
        Some(Draft { code: operands.join(space), values, may_fail, input: None })
    }

    /// The first spelling that gives the wanted values.
    fn first(&self, draft: &Draft, spellings: &[Spelling], wanted: &Values) -> Option<Draft> {
        // Most spellings are wrong on the first few rows already.
        let trial = wanted.get(..TRIAL_ROWS).map(|wanted| {
            let values = draft.values[..TRIAL_ROWS].into();
            (Draft { code: draft.code.clone(), values, ..*draft }, wanted)
        });
        let has_class =
            |step: &Step| step.clone().regex_mut().is_some_and(|own| own.contains(r"\p"));
        for spelling in spellings {
            let count = if spelling.iter().any(has_class) { self.alphabets.len() } else { 1 };
            for alphabet in &self.alphabets[..count] {
                let build = |draft: &Draft| self.chain(draft, spelling, alphabet.as_ref());
                let before = self.checkpoint();
                let is_promising = trial.as_ref().is_none_or(|(start, wanted)| {
                    build(start).is_some_and(|own| own.values == *wanted)
                });
                self.rewind(before);
                if is_promising && let Some(found) = self.attempt(&|| build(draft), wanted) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// One that comes to nothing leaves no names behind.
    fn attempt(&self, build: &dyn Fn() -> Option<Draft>, wanted: &Values) -> Option<Draft> {
        let before = self.checkpoint();
        let draft = build().filter(|draft| draft.values == *wanted);
        if draft.is_none() {
            self.rewind(before);
        }
        draft
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { bound: self.bindings.borrow().len(), asked: self.style.asked() }
    }

    fn rewind(&self, to: Checkpoint) {
        self.bindings.borrow_mut().truncate(to.bound);
        self.style.keep_asked(to.asked);
    }

    fn chain(&self, draft: &Draft, steps: &[Step], alphabet: Option<&Alphabet>) -> Option<Draft> {
        let mut changed = None;
        for step in steps {
            let mut step = step.clone();
            if let Some(regex) = step.regex_mut() {
                *regex = plainer(regex)?;
                if let Some(alphabet) = alphabet {
                    *regex = alphabet.spell(regex)?;
                }
            }
            changed = Some(self.step(changed.as_ref().unwrap_or(draft), &step)?);
        }
        changed.or_else(|| Some(draft.clone()))
    }

    fn step(&self, draft: &Draft, step: &Step) -> Option<Draft> {
        if let Step::Compute(sign, amount) = *step {
            return self.combine(draft, sign, &self.constant(amount)?);
        }
        let mut may_fail = self.is_strict && step.can_fail();
        let mut values = Vec::with_capacity(draft.values.len());
        for value in &draft.values {
            values.push(match value.as_ref().map(|value| step.run(value, self.style.target())) {
                None => None,
                Some(Ok(value)) => Some(value),
                Some(Err(Miss::Unsure)) => return None,
                Some(Err(Miss::Fails)) => {
                    may_fail = true;
                    None
                }
            });
        }
        let value =
            if self.style.repeats(step) { self.named(draft).code } else { draft.code.clone() };
        let code = match step {
            Step::Around(before, after) => {
                let parts = [Part::Text(before), Part::Code(&value), Part::Text(after)];
                let is_needed = |part: &Part| !matches!(part, Part::Text(""));
                self.style.concat(&parts.into_iter().filter(is_needed).collect::<Vec<_>>())
            }
            _ => self.style.step(&value, step, may_fail)?,
        };
        // A target with no names repeats code, which must not grow without end.
        (code.len() <= MAX_CODE).then_some(())?;
        Some(Draft { code, values, may_fail: may_fail || draft.may_fail, input: None })
    }

    /// The same value by a name, if the target has names.
    fn named(&self, draft: &Draft) -> Draft {
        let is_name = draft.code.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let noun = match draft.values.iter().flatten().next() {
            _ if is_name || !self.style.binds() => return draft.clone(),
            Some(Value::Time(_)) => "moment",
            Some(Value::Number(_)) => "number",
            _ => "part",
        };
        Draft { code: self.bind(noun, draft.code.clone(), None), ..draft.clone() }
    }

    fn bind(&self, noun: &str, code: String, rescue: Option<String>) -> String {
        let mut bindings = self.bindings.borrow_mut();
        let count = bindings.iter().filter(|known| known.name.starts_with(noun)).count();
        let name = if count == 0 { noun.to_owned() } else { format!("{noun}{}", count + 1) };
        bindings.push(Binding { name: name.clone(), code, rescue });
        name
    }
}

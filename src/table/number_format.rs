//! The little that must be known of a spreadsheet's number formats, such as `00000` or `d/m/yy h:mm`.

pub const GENERAL: &str = "General";
pub const TEXT: &str = "@";
/// A spreadsheet keeps no more of a number.
pub const DIGITS: usize = 15;

#[derive(PartialEq)]
enum Token {
    /// `0` pads, and `#` does not.
    Digit {
        pads: bool,
    },
    Literal(char),
    /// Any other character with a meaning, in lower case.
    Code(char),
    /// A colour, a condition, a locale, or elapsed time.
    Bracket(String),
}

pub struct NumberFormat {
    /// What semicolons part. There is at least one.
    sections: Vec<Vec<Token>>,
}

impl NumberFormat {
    pub fn new(code: &str) -> Self {
        let (mut sections, mut tokens) = (Vec::new(), Vec::new());
        let mut chars = code.chars();
        while let Some(next) = chars.next() {
            match next {
                ';' => sections.push(std::mem::take(&mut tokens)),
                '"' => tokens.extend(chars.by_ref().take_while(|&c| c != '"').map(Token::Literal)),
                '\\' => tokens.extend(chars.next().map(Token::Literal)),
                '[' => {
                    tokens.push(Token::Bracket(chars.by_ref().take_while(|&c| c != ']').collect()))
                }
                // These only make room.
                '_' | '*' => _ = chars.next(),
                '0' | '#' => tokens.push(Token::Digit { pads: next == '0' }),
                ' ' | '-' | '+' | '(' | ')' | ':' | '\u{80}'.. => tokens.push(Token::Literal(next)),
                _ => tokens.push(Token::Code(next.to_ascii_lowercase())),
            }
        }
        sections.push(tokens);
        Self { sections }
    }

    fn has_code(&self, codes: &str) -> bool {
        self.sections[0].iter().any(|token| matches!(token, Token::Code(c) if codes.contains(*c)))
    }

    /// Whether it is for dates, times or durations.
    pub fn is_time(&self) -> bool {
        self.has_code("ymdhs")
    }

    pub fn shows_day(&self) -> bool {
        self.has_code("yd")
    }

    pub fn shows_clock(&self) -> bool {
        self.has_code("hs")
    }

    /// A whole number as it is shown, if this format makes a code of it, as of a postcode or a phone number.
    pub fn code(&self, value: f64) -> Option<String> {
        let section = self.sections.iter().find(|section| applies(section, value))?;
        let is_whole = value.fract() == 0.0 && (0.0..10_f64.powi(DIGITS as i32)).contains(&value);
        (is_whole && lays_out_digits(section)).then(|| laid_out(section, value as u64))
    }
}

/// Whether the value meets the section's condition, such as `[<=9999999]`, if it has one.
fn applies(section: &[Token], value: f64) -> bool {
    section.iter().all(|token| {
        let Token::Bracket(text) = token else { return true };
        let limit = text.trim_start_matches(['<', '>', '=']);
        let sign = match limit.parse().ok().and_then(|limit: f64| value.partial_cmp(&limit)) {
            Some(std::cmp::Ordering::Less) => '<',
            Some(std::cmp::Ordering::Equal) => '=',
            Some(std::cmp::Ordering::Greater) => '>',
            None => return true,
        };
        text.contains(sign)
    })
}

fn is_digit(token: &Token) -> bool {
    matches!(token, Token::Digit { .. })
}

/// Whether it pads with zeros or puts signs among the digits. Thousands that are set apart make no code.
fn lays_out_digits(section: &[Token]) -> bool {
    let zeros = section.iter().filter(|token| **token == Token::Digit { pads: true }).count();
    let groups: Vec<_> =
        section.split(|token| !is_digit(token)).filter(|run| !run.is_empty()).collect();
    let is_amount = matches!(
        groups[..],
        [
            ..,
            [
                Token::Digit { pads: false },
                Token::Digit { pads: false },
                Token::Digit { pads: true }
            ]
        ]
    );
    !section.iter().any(|token| matches!(token, Token::Code(_)))
        && (zeros > 1 || groups.len() > 1 && !is_amount)
}

/// Digits take their places from the right, and the first place takes all that are left.
fn laid_out(section: &[Token], value: u64) -> String {
    let digits = if value == 0 { String::new() } else { value.to_string() };
    let (mut digits, mut backwards) = (digits.chars().rev(), Vec::new());
    let first = section.iter().position(is_digit);
    for (at, token) in section.iter().enumerate().rev() {
        match token {
            Token::Digit { pads } => backwards.extend(digits.next().or(pads.then_some('0'))),
            Token::Literal(literal) => backwards.push(*literal),
            Token::Code(_) | Token::Bracket(_) => {}
        }
        if Some(at) == first {
            backwards.extend(digits.by_ref());
        }
    }
    backwards.iter().rev().collect::<String>().trim().to_owned()
}

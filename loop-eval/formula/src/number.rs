//! Numbers as people and pages write them: `1,165.50`, `1.165,50 €`, `₹1,00,000`, `−3`, `12 %`.

/// A number with the currency sign or `%` that was written beside it.
#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    pub value: f64,
    pub unit: Option<char>,
}

/// A number found in a text.
#[derive(Debug, Clone, PartialEq)]
pub struct FoundNumber {
    pub quantity: Quantity,
    /// The bytes that it takes, with its sign and unit.
    pub span: std::ops::Range<usize>,
    /// How many digits follow its decimal mark.
    pub decimals: usize,
}

impl Quantity {
    /// Whether they could measure the same thing: neither has a unit that the other contradicts.
    pub fn unit_agrees(&self, other: &Self) -> bool {
        self.unit.is_none() || other.unit.is_none() || self.unit == other.unit
    }
}

/// Whether two values are the same but for the error of binary fractions.
pub fn same(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs()).max(1.0)
}

pub fn is_currency(c: char) -> bool {
    matches!(c, '$' | '¢' | '£' | '¥' | '฿' | '\u{20a0}'..='\u{20c0}')
}

fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–')
}

fn is_thin_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{202f}' | '\u{2009}')
}

/// Reads a text that is one number and nothing else.
pub fn parse(text: &str) -> Option<Quantity> {
    let text = text.trim();
    let found = find_all(text).into_iter().next()?;
    (found.span == (0..text.len())).then_some(found.quantity)
}

/// Finds the numbers in a text. A lone `,` or `.` before exactly three digits groups thousands if
/// it is a comma (`1,200`) or a euro sign follows (`1.200 €`), and is otherwise a decimal mark.
pub fn find_all(text: &str) -> Vec<FoundNumber> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(offset) = text[from..].find(|c: char| c.is_ascii_digit()) {
        let start = from + offset;
        let end = start + digits_length(&text[start..]);
        let (start_with_marks, negative, leading) = marks_before(text, from, start);
        let (end_with_unit, trailing) = match leading {
            None => unit_after(text, end),
            Some(_) => (end, None),
        };
        if let Some((value, decimals)) = value_of(&text[start..end], trailing == Some('€')) {
            found.push(FoundNumber {
                quantity: Quantity {
                    value: if negative { -value } else { value },
                    unit: leading.or(trailing),
                },
                span: start_with_marks..end_with_unit,
                decimals,
            });
        }
        from = end_with_unit;
    }
    found
}

/// The length of the digits at the start of `text`, with the separators between them.
fn digits_length(text: &str) -> usize {
    let run = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = run(text);
    let mut may_group = end <= 3;
    while let Some(separator) = text[end..].chars().next() {
        let digits = run(&text[end + separator.len_utf8()..]);
        let joins = match separator {
            '.' | ',' => digits > 0,
            '\'' | '’' => may_group && digits == 3,
            ' ' => may_group && digits == 3 && is_spaced_amount(&text[end..]),
            other => is_thin_space(other) && may_group && digits == 3,
        };
        if !joins {
            break;
        }
        may_group &= !matches!(separator, '.' | ',');
        end += separator.len_utf8() + digits;
    }
    end
}

/// Whether groups that follow a plain space end as `1 165,50` and `1 200 €` do. Otherwise they
/// are more likely a number of their own, as in a quantity beside a price.
fn is_spaced_amount(text: &str) -> bool {
    let rest =
        text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ' || is_thin_space(c));
    let mut chars = rest.chars();
    match (chars.next(), chars.next()) {
        (Some(','), Some(next)) => next.is_ascii_digit(),
        (Some(sign), next) => is_currency(sign) && !next.is_some_and(char::is_alphanumeric),
        (None, _) => false,
    }
}

/// The sign and currency before the digits at `start`: where they begin, and what they are.
fn marks_before(text: &str, floor: usize, start: usize) -> (usize, bool, Option<char>) {
    let (mut begin, mut negative, mut unit) = (start, false, None);
    loop {
        let before = &text[floor..begin];
        let spaced = before.strip_suffix(|c| c == ' ' || is_thin_space(c));
        if let Some(rest) = before.strip_suffix(is_minus).filter(|_| !negative) {
            // A hyphen after a letter or digit joins, as in `PX-204` or `3-5`.
            if text[..floor + rest.len()].ends_with(char::is_alphanumeric) {
                break;
            }
            (begin, negative) = (floor + rest.len(), true);
        } else if let Some(rest) = spaced.unwrap_or(before).strip_suffix(is_currency) {
            if unit.is_some() {
                break;
            }
            begin = floor + rest.len();
            unit = text[begin..].chars().next();
        } else {
            break;
        }
    }
    (begin, negative, unit)
}

/// The currency or `%` after the digits that end at `end`, unless it starts the next number.
fn unit_after(text: &str, end: usize) -> (usize, Option<char>) {
    let after = &text[end..];
    let rest = after.strip_prefix(|c| c == ' ' || is_thin_space(c)).unwrap_or(after);
    let Some(unit) = rest.chars().next().filter(|c| *c == '%' || is_currency(*c)) else {
        return (end, None);
    };
    let rest = &rest[unit.len_utf8()..];
    if unit != '%' && rest.starts_with(|c: char| c.is_alphanumeric() || is_minus(c)) {
        return (end, None);
    }
    (text.len() - rest.len(), Some(unit))
}

/// The value and the number of decimals, or nothing for a date or a version such as `1.2.3`.
fn value_of(digits: &str, european: bool) -> Option<(f64, usize)> {
    let marks: Vec<(usize, &str)> = digits.match_indices(['.', ',']).collect();
    let decimal_at = marks.last().and_then(|&(at, mark)| {
        let repeated = marks.iter().filter(|(_, other)| *other == mark).count() > 1;
        let lone = !digits[..at].contains(|c: char| !c.is_ascii_digit());
        let could_group = digits.len() - at == 4 && at <= 3 && !digits.starts_with('0');
        let groups = repeated || (lone && could_group && (mark == "," || european));
        (!groups).then_some(at)
    });
    let (whole, fraction) =
        decimal_at.map_or((digits, ""), |at| (&digits[..at], &digits[at + 1..]));
    let groups: Vec<&str> = whole.split(|c: char| !c.is_ascii_digit()).collect();
    let well_grouped = match groups.as_slice() {
        [first, middle @ .., last] => {
            first.len() <= 3 && last.len() == 3 && middle.iter().all(|g| matches!(g.len(), 2 | 3))
        }
        _ => true,
    };
    let value: f64 = format!("{}.{fraction}0", groups.concat()).parse().ok()?;
    (well_grouped && value.is_finite()).then_some((value, fraction.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_ways_that_numbers_are_written() {
        for (text, value, unit) in [
            ("1,165.50", 1165.5, None),
            ("1.165,50\u{a0}€", 1165.5, Some('€')),
            ("1 165,50 €", 1165.5, Some('€')),
            ("1.200 €", 1200.0, Some('€')),
            ("₹1,00,000", 100_000.0, Some('₹')),
            ("−3", -3.0, None),
            ("-$5.00", -5.0, Some('$')),
            ("$-5", -5.0, Some('$')),
            ("12,5 %", 12.5, Some('%')),
            ("0,125", 0.125, None),
            ("1'250.00", 1250.0, None),
        ] {
            assert_eq!(parse(text), Some(Quantity { value, unit }), "{text}");
        }
    }

    #[test]
    fn hyphens_and_dates_are_not_signs_and_numbers() {
        let values = |text| find_all(text).iter().map(|f| f.quantity.value).collect::<Vec<_>>();
        assert_eq!(values("PX-204, 3-5"), [204.0, 3.0, 5.0]);
        assert_eq!(values("2 $5.00"), [2.0, 5.0]);
        assert!(values("25.12.2026").is_empty());
    }
}

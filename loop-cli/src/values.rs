//! Parsers for the values of arguments.

use std::path::Path;
use std::time::Duration;

use loop_core::Input;

/// Criteria or a script, as an argument names them.
#[derive(Debug, Clone)]
pub(crate) enum Text {
    Given(Input),
    Stdin,
}

/// The words themselves, `@file`, or `-`. They may start with a dash, as a bulleted list does.
pub(crate) fn criteria(value: &str) -> Result<Text, String> {
    if value.starts_with("--") && !value.contains(char::is_whitespace) {
        return Err("this is not a flag of the command, and not criteria".to_owned());
    }
    Ok(match value.strip_prefix('@') {
        Some(path) => Text::Given(Path::new(path).into()),
        None if value == "-" => Text::Stdin,
        None => Text::Given(value.into()),
    })
}

/// Like [`criteria`], but a path needs no `@`.
pub(crate) fn script(value: &str) -> Result<Text, String> {
    match value == "-" || value.starts_with('@') {
        true => criteria(value),
        false => Ok(Text::Given(Input::script_or_path(value))),
    }
}

/// A length of time, in milliseconds if it has no unit.
pub(crate) fn milliseconds(value: &str) -> Result<Duration, String> {
    duration(value, "ms").ok_or_else(|| "expected milliseconds, such as 800".to_owned())
}

/// A length of time, in seconds if it has no unit.
pub(crate) fn seconds(value: &str) -> Result<Duration, String> {
    duration(value, "s").ok_or_else(|| "expected seconds, such as 8 or 2.5".to_owned())
}

/// A length of time, in days if it has no unit.
pub(crate) fn days(value: &str) -> Result<Duration, String> {
    duration(value, "d").ok_or_else(|| "expected an age such as 7d, 12h or 30m".to_owned())
}

fn duration(value: &str, default_unit: &str) -> Option<Duration> {
    let (number, unit) = value.split_at(value.find(char::is_alphabetic).unwrap_or(value.len()));
    let seconds = match if unit.is_empty() { default_unit } else { unit } {
        "ms" => 0.001,
        "s" => 1.0,
        "m" | "min" => 60.0,
        "h" => 3600.0,
        "d" => 86_400.0,
        "w" => 7.0 * 86_400.0,
        _ => return None,
    };
    Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * seconds).ok()
}

/// A width and a height: `390x844`.
pub(crate) fn viewport(value: &str) -> Result<(u32, u32), String> {
    let sides = value.split_once(['x', 'X', '×', ',']);
    sides
        .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
        .ok_or_else(|| "expected WIDTHxHEIGHT, such as 390x844".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_a_default_unit() {
        assert_eq!(seconds("2.5"), Ok(Duration::from_millis(2500)));
        assert_eq!(seconds("500ms"), Ok(Duration::from_millis(500)));
        assert_eq!(days("2"), days("48h"));
        for wrong in ["", "-1", "NaN", "inf", "1e99", "3 fortnights"] {
            assert!(seconds(wrong).is_err(), "{wrong:?}");
        }
    }
}

//! Text that was read from pixels, where some letters cannot be told from others.

use std::ops::Range;

/// Letters that look alike. Any other difference is a difference.
const ALIKE: &[&[&str]] = &[
    &["O", "0"],
    &["o", "0"],
    &["l", "I", "1", "|"],
    &["S", "$"],
    &["m", "rn"],
    &["w", "vv"],
    &["Q", "QO"],
    // Tesseract's English has none of these signs.
    &["²", "2", "?"],
    &["³", "3", "?"],
    &["×", "x"],
    &["−", "–", "—", "-"],
    &["’", "'"],
];
/// What is looked for whatever the criteria say, in this very case.
const GARBAGE: &[&str] =
    &["$NaN", "undefined", "null", "Infinity", "Invalid Date", "[object Object]"];
/// The signs of a template, which are so narrow that a space is read between them.
const SPACED: [(&str, &str); 3] = [("{ {", "{{"), ("} }", "}}"), ("$ {", "${")];

/// A line with its ambiguous letters and lost spaces settled in favour of the texts that criteria
/// quote, of garbage, and of numbers.
pub(crate) fn mend(line: &str, quoted: &[String]) -> String {
    let words: Vec<&str> = line.split(' ').collect();
    let is_value = |index: usize| index + 1 == words.len() && line.contains(": ");
    let mended = words.iter().enumerate().map(|(index, word)| mend_word(word, is_value(index)));
    let mut mended = mended.collect::<Vec<_>>().join(" ");
    for (spaced, signs) in SPACED {
        mended = mended.replace(spaced, signs);
    }
    for garbage in GARBAGE {
        mended = settle(mended, garbage, false);
    }
    quoted.iter().fold(mended, |line, text| settle(line, text.trim(), true))
}

/// Whether a line that was not read for sure is close enough to a text to have been it.
pub(crate) fn resembles(line: &str, text: &str) -> bool {
    let letters = |text: &str| -> String {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    let (wanted, words) = (letters(text), line.split([' ', ':']).map(letters).collect::<Vec<_>>());
    let runs = (1..=text.split(' ').count() + 1).flat_map(|length| words.windows(length));
    runs.into_iter().any(|run| strsim::normalized_levenshtein(&run.concat(), &wanted) >= 0.6)
}

/// The same for any garbage.
pub(crate) fn resembles_garbage(line: &str) -> bool {
    GARBAGE.iter().any(|garbage| resembles(line, garbage))
}

/// Reads `1O0` as a number, and `ScoreNaN` as two words. `is_value` is for what follows a label.
fn mend_word(word: &str, is_value: bool) -> String {
    if let Some((label, rest)) = word.split_once("NaN")
        && label.len() > 2
        && label.ends_with(char::is_lowercase)
        && !rest.starts_with(char::is_alphabetic)
    {
        return format!("{label} NaN{rest}");
    }
    let (sign, amount) = match word.strip_prefix('S') {
        Some(amount) if amount.trim_end_matches(['.', ',']).contains(['.', ',']) => ("$", amount),
        _ => ("", word),
    };
    let as_digit = |c: char| match c {
        'O' => '0',
        'l' | 'I' => '1',
        other => other,
    };
    let number: String = amount.chars().map(as_digit).collect();
    // `O2` and `I95` are names, and `2l` is a volume.
    let is_number = amount.trim_start_matches(['$', '€', '£', '-']).starts_with(char::is_numeric)
        && !amount.ends_with('l')
        && !number.contains(char::is_alphabetic);
    if is_number || (is_value && word == "O") { format!("{sign}{number}") } else { word.to_owned() }
}

/// Puts a text in each place where the line could be read as it.
fn settle(mut line: String, text: &str, in_any_case: bool) -> String {
    let mut from = 0;
    while let Some(place) = find(&line, from, text, in_any_case) {
        from = place.start + text.len();
        if line[place.clone()].to_lowercase() == text.to_lowercase() {
            from = place.end;
        } else {
            line.replace_range(place, text);
        }
    }
    line
}

/// The first run of whole words from a byte on that could be a text.
fn find(line: &str, from: usize, text: &str, in_any_case: bool) -> Option<Range<usize>> {
    let is_inside_word = |at: usize| {
        line[..at].ends_with(char::is_alphanumeric) && line[at..].starts_with(char::is_alphanumeric)
    };
    let starts = line[from..].char_indices().filter(|(_, c)| *c != ' ').map(|(at, _)| from + at);
    starts.filter(|start| !is_inside_word(*start)).find_map(|start| {
        let place = start..start + length(line, start, text, in_any_case)?;
        // A lone `I` in a sentence is not the `1` that is looked for.
        let is_telling = text.chars().count() > 1 || place.len() == line.len();
        (is_telling && !place.is_empty() && !is_inside_word(place.end)).then_some(place)
    })
}

/// How many bytes of the line from `start` on spell a text.
fn length(line: &str, start: usize, text: &str, in_any_case: bool) -> Option<usize> {
    let (mut at, mut wanted) = (start, text);
    while let Some(letter) = wanted.chars().next() {
        let seen = line[at..].chars().next()?;
        // A space between digits makes two numbers of one.
        let parts_digits = |next: &str| {
            line[..at].ends_with(char::is_numeric)
                && next.trim_start().starts_with(char::is_numeric)
        };
        let (used, matched) = match (seen, letter) {
            _ if seen == letter => (seen.len_utf8(), letter.len_utf8()),
            _ if in_any_case && seen.to_lowercase().eq(letter.to_lowercase()) => {
                (seen.len_utf8(), letter.len_utf8())
            }
            (_, ' ') if !parts_digits(wanted) => (0, 1),
            (' ', _) if !parts_digits(&line[at..]) && is_letter_spaced(line, at) => (1, 0),
            _ => look_alike(line, at, wanted, in_any_case)?,
        };
        (at, wanted) = (at + used, &wanted[matched..]);
    }
    Some(at - start)
}

/// Whether a space has a lone letter or a sign beside it, as where letters are set wide apart.
fn is_letter_spaced(line: &str, at: usize) -> bool {
    let beside = [line[..at].rsplit(' ').next(), line[at + 1..].split(' ').next()];
    beside.into_iter().flatten().any(|word| word.chars().count() == 1)
}

/// The lengths of a piece of the line and of the wanted text that look alike. The wanted one is
/// taken in the case that the line is written in there, so that `fall` never stands for `fail`.
fn look_alike(line: &str, at: usize, wanted: &str, in_any_case: bool) -> Option<(usize, usize)> {
    let start = line[..at].rfind(' ').map_or(0, |space| space + 1);
    let word = line[start..].split(' ').next()?;
    let count = |is_case: fn(&char) -> bool| word.chars().filter(is_case).count();
    let is_capitals = count(char::is_ascii_uppercase) > count(char::is_ascii_lowercase);
    let next: String = wanted.chars().take(2).collect();
    let (upper, lower) = (next.to_ascii_uppercase(), next.to_ascii_lowercase());
    let wanted = match () {
        // A short word, such as `Al`, does not show which case it is in.
        () if !in_any_case || at == start || word.len() <= 2 => &next,
        () if is_capitals => &upper,
        () => &lower,
    };
    ALIKE.iter().find_map(|group| {
        let seen = group.iter().find(|form| line[at..].starts_with(**form))?;
        let meant = group.iter().find(|form| wanted.starts_with(**form))?;
        Some((seen.len(), meant.len()))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn mended(line: &str, quoted: &str) -> String {
        mend(line, &[quoted.to_owned()])
    }

    #[test]
    fn look_alikes_and_lost_spaces_are_forgiven() {
        for (line, quoted) in [
            ("0cean Currents", "Ocean Currents"),
            ("OceanCurrents", "Ocean Currents"),
            ("Level l", "Level 1"),
            ("Al Weekly", "AI Weekly"),
            ("TlTLE", "title"),
            ("Surnmer Sa1e", "Summer Sale"),
            ("S5 off", "$5 off"),
            ("S A L E", "SALE"),
        ] {
            assert_eq!(mended(line, quoted), quoted);
        }
    }

    #[test]
    fn a_misspelling_stays_one() {
        for (line, quoted) in [
            ("Ocean Curents", "Ocean Currents"),
            ("Ocean Currants", "Ocean Currents"),
            ("Tests fall", "TESTS FAIL"),
            ("TESTS FAIL", "tests fall"),
            ("Step 1 2", "Step 12"),
            ("Step 12", "Step 1 2"),
            ("not able", "notable"),
            ("Here I am", "1"),
            ("Unsaved", "saved"),
        ] {
            assert_eq!(mended(line, quoted), line);
        }
    }

    #[test]
    fn garbage_and_numbers_are_mended_unasked() {
        for (line, meant) in [
            ("Total SNaN", "Total $NaN"),
            ("ScoreNaN", "Score NaN"),
            ("Hi nuII, lnfinity", "Hi null, Infinity"),
            ("S12.5O for 1O0", "$12.50 for 100"),
            ("Hi { {name} }", "Hi {{name}}"),
            ("Lives: O", "Lives: 0"),
        ] {
            assert_eq!(mend(line, &[]), meant);
        }
        for line in ["Nancy's banana", "O2 in S3, 2l", "Null Island", "NaNoWriMo"] {
            assert_eq!(mend(line, &[]), line);
        }
    }

    #[test]
    fn only_what_is_close_resembles() {
        assert!(resembles("the 0cem Cnrrents", "Ocean Currents") && resembles_garbage("Sum:NeN"));
        assert!(!resembles("Summer Sale", "Ocean Currents") && !resembles_garbage("Ocean Cur"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_line_can_be_mended(line in "[ O0lI1S$rnm.é完İ]{0,12}", text in "[ O0li1Smé完İ]{0,4}") {
            prop_assert!(mended(&line, &text).len() <= 4 * line.len() + text.len());
        }
    }
}

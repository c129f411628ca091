//! Finds the line that a JSX compiler's note stands for. For hot reloading, Vite indents a file anew
//! and puts lines before its own, and the compiler counts those too.

/// The most lines that a dev server is taken to add.
const MAX_SHIFT: u32 = 50;

/// The line of `source` that has the tag which was `noted` on a line. `compiled` is what the dev
/// server makes of the file, or empty.
pub(super) fn line_of(source: &str, compiled: &str, name: &str, noted: u32) -> Option<u32> {
    let lines: Vec<_> = source.lines().collect();
    let tags_on = |line: u32, shift: u32| {
        let text = line.checked_sub(shift + 1).and_then(|index| lines.get(index as usize));
        tags(text.copied().unwrap_or_default())
    };
    let notes = notes(compiled);
    if !notes.contains(&noted) {
        return tags_on(noted, 0).any(|it| it == name).then_some(noted);
    }
    let fits = |shift: &u32| notes.iter().all(|line| tags_on(*line, *shift).next().is_some());
    let mut shifts = (0..=MAX_SHIFT).filter(fits);
    Some(noted - shifts.next().filter(|_| shifts.next().is_none())?)
}

/// The names in the start tags of a line. A fragment's is empty.
pub(super) fn tags(line: &str) -> impl Iterator<Item = &str> {
    let starts = line.split('<').skip(1);
    let starts = starts.filter(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '>'));
    starts.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '.').next())
}

/// The line in each `lineNumber: 7, columnNumber: 5`.
fn notes(compiled: &str) -> Vec<u32> {
    let line = |note: &str| note.split_once(',')?.0.trim().parse().ok();
    compiled.split("lineNumber:").skip(1).filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_counts_only_where_the_file_has_its_tag() {
        let source = "<ul>\n  <li />\n  <li />\n  <link />\n</ul>";
        let compiled = |lines: &[u32]| -> String {
            let notes = lines.iter().map(|it| format!("{{ lineNumber: {it}, columnNumber: 1 }}"));
            notes.collect::<Vec<_>>().concat()
        };
        assert_eq!(line_of(source, "", "li", 3), Some(3));
        assert_eq!(line_of(source, "", "li", 4), None);
        assert_eq!(line_of(source, &compiled(&[2, 3, 4, 5]), "li", 3), Some(2));
        assert_eq!(line_of(source, &compiled(&[3, 4]), "li", 3), None);
        assert_eq!(line_of("<ul />", &compiled(&[2, 3, 4, 5]), "li", 3), None);
    }
}

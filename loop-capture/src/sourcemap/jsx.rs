//! Finds the tag that a JSX compiler's note stands for. Vite puts lines before a file's own for hot
//! reloading, and the compiler counts them too.

/// The most lines that a dev server is taken to add.
const MAX_SHIFT: u32 = 50;

/// A line and a column, from 1.
type Place = (u32, u32);

/// The line of `source` that has the tag which was noted at a place. `compiled` is what the dev
/// server makes of the file, or empty.
pub(super) fn line_of(source: &str, compiled: &str, name: &str, noted: Place) -> Option<u32> {
    let lines: Vec<_> = source.lines().collect();
    let tag_at = |(line, column): Place, shift: u32| {
        let text = lines.get(line.checked_sub(shift + 1)? as usize)?;
        let (start, _) = text.char_indices().nth(column.checked_sub(1)? as usize)?;
        text[start..].strip_prefix('<')?.split(|c: char| !c.is_alphanumeric() && c != '.').next()
    };
    let notes = notes(compiled);
    let shift = if notes.contains(&noted) {
        (0..=MAX_SHIFT).find(|shift| notes.iter().all(|note| tag_at(*note, *shift).is_some()))?
    } else {
        (tag_at(noted, 0)? == name).then_some(0)?
    };
    Some(noted.0 - shift)
}

/// Each `lineNumber: 7, columnNumber: 5`.
fn notes(compiled: &str) -> Vec<Place> {
    let place = |note: &str| {
        let (line, rest) = note.split_once(',')?;
        let column = rest.trim_start().strip_prefix("columnNumber:")?.split([',', '}']).next()?;
        Some((line.trim().parse().ok()?, column.trim().parse().ok()?))
    };
    compiled.split("lineNumber:").skip(1).filter_map(place).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_counts_only_where_the_file_has_its_tag() {
        let source = "<ul>\n  <li />\n  <li />\n  <link />";
        assert_eq!(line_of(source, "", "li", (3, 3)), Some(3));
        assert_eq!(line_of(source, "", "li", (4, 3)), None);
        let note = |(line, column)| format!("{{ lineNumber: {line},\n columnNumber: {column} }}");
        let shifted = [(2, 1), (3, 3), (4, 3), (5, 3)].map(note).concat();
        assert_eq!(line_of(source, &shifted, "li", (3, 3)), Some(2));
        assert_eq!(line_of("<ul />", &shifted, "li", (3, 3)), None);
    }
}

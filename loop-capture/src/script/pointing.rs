//! Shows a place in a script's text.

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 50;

/// The line and column of an offset, then that line with a caret under the place.
pub(super) fn point(source: &str, at: usize) -> String {
    let (before, after) = source.split_at(at);
    let line = before.matches('\n').count() + 1;
    let before: Vec<char> = before.rsplit('\n').next().unwrap_or_default().chars().collect();
    let after: Vec<char> = after.chars().take_while(|c| *c != '\n').collect();
    let shown = |part: &[char]| -> String {
        part.iter().map(|c| if c.is_control() { ' ' } else { *c }).collect()
    };
    let cut = before.len().saturating_sub(CONTEXT);
    let left = format!("{}{}", if cut > 0 { "…" } else { "" }, shown(&before[cut..]));
    let right = shown(&after[..after.len().min(CONTEXT)]);
    let more = if after.len() > CONTEXT { "…" } else { "" };
    let indent = " ".repeat(left.chars().count());
    format!(" (line {line}, column {})\n  {left}{right}{more}\n  {indent}^", before.len() + 1)
}

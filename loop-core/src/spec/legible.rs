//! Keeps a page's words from steering how a file or a prompt is read.

/// Spells out, as `\u{202e}`, the characters that are not seen and that reorder, hide or break
/// the text around them. Tabs and line ends stay.
pub(crate) fn legible(text: &str) -> String {
    let mut legible = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        let is_direction = matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
        );
        // A model reads tag characters as letters.
        let is_hidden = matches!(
            character,
            '\u{2028}' | '\u{2029}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}'
        );
        if is_direction || is_hidden || (character.is_control() && !"\n\t".contains(character)) {
            legible.extend(character.escape_unicode());
        } else {
            legible.push(character);
        }
    }
    legible
}

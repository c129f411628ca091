//! Playwright's names for keys, as X11 keysyms.

pub(super) const SHIFT: u32 = 0xffe1;
const RETURN: u32 = 0xff0d;
const TAB: u32 = 0xff09;
const F1: u32 = 0xffbe;
const KEYPAD_0: u32 = 0xffb0;
/// Added to a code point beyond Latin-1.
const UNICODE: u32 = 0x0100_0000;

/// Each keysym, and its names in lower case.
const NAMED: [(u32, &str); 37] = [
    (0xff08, "backspace"),
    (TAB, "tab"),
    (RETURN, "enter return"),
    (0xff13, "pause"),
    (0xff1b, "escape esc"),
    (0xff50, "home"),
    (0xff51, "arrowleft left"),
    (0xff52, "arrowup up"),
    (0xff53, "arrowright right"),
    (0xff54, "arrowdown down"),
    (0xff55, "pageup"),
    (0xff56, "pagedown"),
    (0xff57, "end"),
    (0xff63, "insert"),
    (0xff8d, "numpadenter"),
    (0xffff, "delete"),
    (SHIFT, "shift shiftleft"),
    (0xffe2, "shiftright"),
    (0xffe3, "control controlleft controlormeta ctrl"),
    (0xffe4, "controlright"),
    (0xffe5, "capslock"),
    (0xffe9, "alt altleft"),
    (0xffea, "altright"),
    (0xffeb, "meta metaleft"),
    (0xffec, "metaright"),
    (b' ' as u32, "space"),
    (b'`' as u32, "backquote"),
    (b'-' as u32, "minus"),
    (b'=' as u32, "equal"),
    (b'[' as u32, "bracketleft"),
    (b']' as u32, "bracketright"),
    (b'\\' as u32, "backslash"),
    (b';' as u32, "semicolon"),
    (b'\'' as u32, "quote"),
    (b',' as u32, "comma"),
    (b'.' as u32, "period"),
    (b'/' as u32, "slash"),
];

pub(super) fn of_character(character: char) -> u32 {
    match character {
        '\n' | '\r' => RETURN,
        '\t' => TAB,
        ..='\u{ff}' => character.into(),
        _ => UNICODE + u32::from(character),
    }
}

/// The keys of a combination such as `Control+A`, in the order in which they go down.
pub(super) fn of_combination(combination: &str) -> Option<Vec<u32>> {
    match combination.split_once('+').filter(|(first, _)| !first.is_empty()) {
        // As in a browser, `Control+A` is without Shift.
        Some((first, rest)) => {
            Some([vec![of_name(first)?], of_combination(&rest.to_lowercase())?].concat())
        }
        None => Some(vec![of_name(combination)?]),
    }
}

fn of_name(name: &str) -> Option<u32> {
    let single = |text: &str| text.parse().ok().map(of_character);
    let lower = name.to_lowercase();
    let numbered = |prefix, range: std::ops::RangeInclusive<u32>| {
        lower.strip_prefix(prefix)?.parse().ok().filter(|number| range.contains(number))
    };
    let named = NAMED.iter().find(|(_, names)| names.split(' ').any(|it| it == lower));
    (single(name).or(named.map(|(keysym, _)| *keysym)))
        .or_else(|| single(lower.strip_prefix("key").or(lower.strip_prefix("digit"))?))
        .or_else(|| Some(F1 + numbered("f", 1..=12)? - 1))
        .or_else(|| Some(KEYPAD_0 + numbered("numpad", 0..=9)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_names_that_a_page_would() {
        assert_eq!(of_combination("KeyW"), Some(vec![0x77]));
        assert_eq!(of_combination("Control+A"), Some(vec![0xffe3, 0x61]));
        assert_eq!(of_combination("Control+Shift++"), Some(vec![0xffe3, SHIFT, 0x2b]));
        assert_eq!(of_combination("F12"), Some(vec![0xffc9]));
        assert_eq!(of_combination("€"), Some(vec![0x0100_20ac]));
        for unknown in ["Jump", "F0", "Control+", "Keypad"] {
            assert_eq!(of_combination(unknown), None, "{unknown}");
        }
    }
}

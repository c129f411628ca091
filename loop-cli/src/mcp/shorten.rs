//! Cutting a report down to a size. Lists and texts get shorter, so it still fits its schema.

use serde_json::Value;

/// The most bytes of JSON: about 3,000 tokens. A reply has them twice, as text and as structure.
const BUDGET: usize = 9_000;

/// Ever harder cuts: the bytes of a text, and the entries of a list.
const CUTS: [(usize, usize); 12] = [
    (2000, 50),
    (600, 30),
    (400, 20),
    (300, 14),
    (300, 10),
    (300, 8),
    (240, 6),
    (240, 5),
    (200, 4),
    (200, 3),
    (160, 2),
    (100, 1),
];

/// The lists that hold the answer. The others get a third of the room.
const ANSWERS: [&str; 7] =
    ["matches", "issues", "clauses", "requirements", "changes", "drafts", "blockers"];
/// The further bytes that a look's outline gets, since it is the answer.
const OUTLINE: usize = 6_000;
/// Lists of a few bytes an entry, which get more.
const IDS: [&str; 4] = ["fixed", "unchanged", "new", "unverified"];
/// Texts that are of no use unless they are whole.
const PATHS: [&str; 11] = [
    "findings",
    "path",
    "screenshot",
    "video",
    "mp4",
    "gif",
    "json",
    "markdown",
    "events",
    "packet",
    "project",
];

/// The report within the budget, and a line for each thing that was cut. Nothing if it fits.
pub(super) fn shorten(report: &Value) -> Option<(Value, Vec<String>)> {
    let fits = |report: &Value| report.to_string().len() <= BUDGET;
    if fits(report) {
        return None;
    }
    let mut shortest = None;
    for (bytes, entries) in CUTS {
        let mut cut = Cut { bytes, entries, lists: Vec::new(), texts: 0, passed: 0 };
        let short = cut.apply("", report);
        let is_enough = fits(&short);
        shortest = Some((short, cut.describe()));
        if is_enough {
            break;
        }
    }
    shortest
}

/// The start of a text, in at most so many bytes of JSON and an ellipsis.
pub(super) fn clip(text: &str, bytes: usize) -> String {
    let mut used = 0;
    let mut characters = text.char_indices();
    let end = characters.find(|(_, character)| {
        used += match character {
            '"' | '\\' | '\n' => 2,
            '\0'..' ' => 6,
            _ => character.len_utf8(),
        };
        used > bytes
    });
    end.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// How soon an entry of a list should be read: what is wrong comes first, the worst of it foremost.
pub(super) fn urgency(entry: &Value) -> u8 {
    let word = ["severity", "state", "verdict"].into_iter().find_map(|key| entry[key].as_str());
    match word {
        Some("critical" | "failed" | "fail") => 0,
        Some("major" | "inconclusive" | "uncovered") => 1,
        _ if entry["understood"] == false || entry["weakens"] == true => 1,
        _ if entry["failure"].is_string() => 1,
        _ => 2,
    }
}

struct Cut {
    bytes: usize,
    entries: usize,
    /// For each name of a list, how many entries were dropped.
    lists: Vec<(String, usize)>,
    texts: usize,
    passed: usize,
}

impl Cut {
    fn apply(&mut self, name: &str, value: &Value) -> Value {
        match value {
            Value::String(text) if !PATHS.contains(&name) => {
                let short = clip(text, self.bytes + if name == "outline" { OUTLINE } else { 0 });
                self.texts += usize::from(short != *text);
                short.into()
            }
            // A pair of numbers is a size, and not a list.
            Value::Array(pair) if pair.len() == 2 && pair[0].is_number() => value.clone(),
            // A finding's steps are of no use unless they are all there.
            Value::Array(steps)
                if name == "steps"
                    && steps.iter().all(Value::is_string)
                    && steps.len() <= 4 * self.entries =>
            {
                value.clone()
            }
            Value::Array(entries) => self.list(name, entries),
            Value::Object(fields) => {
                let is_passed = name == "requirements" && value["state"] == "passed";
                self.passed += usize::from(is_passed);
                let fields = fields.iter().map(|(name, value)| match value {
                    Value::Array(_) if is_passed => (name.clone(), Value::Array(Vec::new())),
                    _ if is_passed && ["flow", "recording"].contains(&name.as_str()) => {
                        (name.clone(), Value::Null)
                    }
                    _ => (name.clone(), self.apply(name, value)),
                });
                Value::Object(fields.collect())
            }
            _ => value.clone(),
        }
    }

    /// The most urgent entries, in the order that they had.
    fn list(&mut self, name: &str, entries: &[Value]) -> Value {
        let room = match name {
            _ if ANSWERS.contains(&name) => self.entries,
            _ if IDS.contains(&name) => self.entries * 3,
            _ => self.entries.div_ceil(3),
        };
        let mut kept: Vec<usize> = (0..entries.len()).collect();
        kept.sort_by_key(|index| urgency(&entries[*index]));
        kept.truncate(room);
        kept.sort_unstable();
        let dropped = entries.len() - kept.len();
        match self.lists.iter_mut().find(|(known, _)| known == name) {
            Some((_, count)) => *count += dropped,
            None if dropped > 0 => self.lists.push((name.to_owned(), dropped)),
            None => {}
        }
        kept.into_iter().map(|index| self.apply(name, &entries[index])).collect()
    }

    fn describe(self) -> Vec<String> {
        let lists = self.lists.into_iter().map(|(name, count)| format!("{name}: {count} more"));
        let others =
            [("texts cut short", self.texts), ("passed requirements without details", self.passed)];
        let others = others.into_iter().filter(|(_, count)| *count > 0);
        lists.chain(others.map(|(what, count)| format!("{what}: {count}"))).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_long_outline_gets_most_of_the_room() {
        let words = "the \"Add\" button\n".repeat(2000);
        let (short, _) = shorten(&json!({ "outline": words, "text": words })).unwrap();
        assert!(short.to_string().len() <= BUDGET);
        assert!(short["outline"].to_string().len() > BUDGET / 2);
    }

    #[test]
    fn the_one_failure_of_a_huge_check_is_kept() {
        let noise = "\u{1}界".repeat(2000);
        let issue = |severity| {
            json!({ "severity": severity, "message": noise, "observed": noise, "viewports": [[390, 844]],
                    "screenshot": format!("/{}.png", "d".repeat(400)) })
        };
        let mut issues = vec![issue("minor"); 60];
        issues.push(issue("critical"));
        let passed =
            json!({ "state": "passed", "text": noise, "flow": {}, "warnings": [issue("minor")] });
        let mut requirements = vec![passed; 199];
        requirements.push(json!({ "state": "failed", "issues": issues }));

        let (short, parts) = shorten(&json!({ "requirements": requirements })).unwrap();

        assert!(short.to_string().len() <= BUDGET);
        let kept = short["requirements"].as_array().unwrap();
        let worst = kept.last().unwrap()["issues"].as_array().unwrap().last().unwrap();
        assert_eq!(worst["severity"], "critical");
        assert_eq!(worst["screenshot"], issue("critical")["screenshot"]);
        assert_eq!(worst["viewports"], json!([[390, 844]]));
        assert_eq!(parts[0], format!("requirements: {} more", 200 - kept.len()));
    }
}

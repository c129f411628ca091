//! Turns a monitor's condition into a clause that fails exactly when the monitor should trigger.
//!
//! People name either an event ("NaN appears") or a rule ("the total is never NaN"). A rule fails
//! when it is broken, as it stands. An event becomes the rule that it never happens.

use loop_formula::Tone;
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Description, Pattern, Predicate, RequestOutcome, Rule,
    Subject,
};
use loop_formula::{Clause, Formula, Misreading};

/// Words with which people say what must hold.
const RULE_WORDS: &str = "never always should shouldn must mustn shall ought ensure sure verify \
    no none nothing neither without stay stays remain remains keep keeps throughout only";
/// Phrases in which those words state no rule.
const EXCEPTIONS: [&str; 3] = ["no longer", "no more", "keeps on"];
const QUOTES: [char; 4] = ['"', '“', '”', '`'];

/// The clause that fails when this one, read as a monitor's condition, is triggered.
#[must_use]
pub fn alarm(clause: &Clause) -> Clause {
    let Ok(formula) = &clause.reading else { return clause.clone() };
    let (words, claim) = (unquoted_words(&clause.text), formula.claims()[0]);
    if states_rule(&words) || forbids_fault(&claim.rule) {
        return clause.clone();
    }
    // Of several readings, the first is the one that any frame can meet.
    let is_plain = matches!(formula, Formula::Claim(_) | Formula::Readings(_));
    let alarm = forbidding(claim, words.iter().any(|word| word == "end")).filter(|_| is_plain);
    // Only what its sentence parses back to can be stored and shown.
    let reading =
        alarm.and_then(|alarm| Formula::parse(&alarm.to_string())).ok_or_else(|| Misreading {
            span: 0..clause.text.len(),
            reason: "it is not an event that a monitor can watch for".to_owned(),
            suggestion: "Name what would be seen, as in \"an error toast appears\", or say \
                     with \"must\" what has to hold."
                .to_owned(),
        });
    Clause { reading, ..clause.clone() }
}

fn unquoted_words(text: &str) -> Vec<String> {
    let mut outside = text.split(QUOTES).step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    for phrase in EXCEPTIONS {
        outside = outside.replace(&format!("{phrase} than"), "no").replace(phrase, "");
    }
    // An apostrophe opens a quotation only at the start of a word.
    outside.insert(0, ' ');
    let parts = outside.split(" '").enumerate();
    let parts =
        parts.map(|(n, part)| part.split_once('\'').filter(|_| n > 0).map_or(part, |it| it.1));
    parts.flat_map(|part| part.split(|c: char| !c.is_alphanumeric())).map(str::to_owned).collect()
}

fn states_rule(words: &[String]) -> bool {
    RULE_WORDS.split_whitespace().any(|marker| words.iter().any(|word| word == marker))
}

/// Nobody waits for "the total is not NaN" or "the game doesn't freeze" to happen.
fn forbids_fault(rule: &Rule) -> bool {
    match rule {
        Rule::Never(condition) => is_fault(condition),
        Rule::Always(Condition::Not(condition)) | Rule::AtEnd(Condition::Not(condition)) => {
            is_fault(condition)
        }
        Rule::AtMost(..) => true,
        _ => false,
    }
}

fn is_fault(condition: &Condition) -> bool {
    let is_junk = |pattern: &Pattern| matches!(pattern, Pattern::Garbage(_) | Pattern::Placeholder);
    match condition {
        Condition::Any(all) | Condition::All(all) => all.iter().any(is_fault),
        Condition::Not(_) | Condition::Every(..) => false,
        Condition::Is(Subject::Thing(thing), Predicate::Visible) => match &thing.what {
            Description::Text(pattern) => is_junk(pattern),
            Description::Named(named) => named.tone == Some(Tone::Error),
            Description::Selector(_) | Description::Page(_) | Description::It => false,
        },
        Condition::Is(_, Predicate::Text(_, pattern)) => is_junk(pattern),
        Condition::Is(_, Predicate::Requests(filter)) => filter.outcome == RequestOutcome::Fails,
        Condition::Is(_, predicate) => matches!(
            predicate,
            Predicate::Black
                | Predicate::Blank
                | Predicate::Flickers(_)
                | Predicate::Frozen
                | Predicate::Vanishes
                | Predicate::Logs(..)
                | Predicate::Crashes
        ),
    }
}

/// The claim that an event does not happen. `names_end` is whether "at the end" was said, and is
/// not just the default for a value.
fn forbidding(event: &Claim, names_end: bool) -> Option<Claim> {
    let never = |condition: &Condition| match condition {
        Condition::Not(inner) => Rule::Always((**inner).clone()),
        condition => Rule::Never(condition.clone()),
    };
    let not = |condition: &Condition| match condition {
        Condition::Not(inner) => (**inner).clone(),
        condition => Condition::Not(Box::new(condition.clone())),
    };
    let mut window = event.window.clone();
    let rule = match &event.rule {
        Rule::AtEnd(it) if names_end => Rule::AtEnd(not(it)),
        Rule::AtStart(it) => Rule::AtStart(not(it)),
        Rule::Sometime(it)
        | Rule::Newly(it)
        | Rule::AtEnd(it)
        | Rule::Captioned(it)
        | Rule::Always(it) => never(it),
        Rule::Never(it) => never(&not(it)),
        Rule::Within(seconds, it) if window.after.is_none() && window.before.is_none() => {
            window.before = Some(Anchor::Time(*seconds));
            never(it)
        }
        Rule::AtLeast(seconds, it) => Rule::AtMost(*seconds, it.clone()),
        Rule::Times(Comparison::More, times, it) => {
            Rule::Times(Comparison::AtMost, *times, it.clone())
        }
        Rule::Times(Comparison::AtLeast | Comparison::Equal, times, it) => {
            Rule::Times(Comparison::AtMost, times.checked_sub(1)?, it.clone())
        }
        _ => return None,
    };
    Some(Claim { window, rule })
}

#[cfg(test)]
mod tests {
    fn reading(text: &str, alarm: bool) -> Vec<Option<String>> {
        let clauses = crate::parse(text).unwrap().into_iter();
        clauses.map(|it| if alarm { super::alarm(&it) } else { it }.reads_as()).collect()
    }

    fn wrong(pairs: &[(&str, &str)]) -> Vec<String> {
        let check = |(condition, rule): &(&str, &str)| {
            let (found, wanted) = (reading(condition, true), reading(rule, false));
            (found != wanted || found.contains(&None))
                .then(|| format!("{condition}: {found:?}, not {wanted:?}"))
        };
        pairs.iter().filter_map(check).collect()
    }

    #[test]
    fn an_event_becomes_the_rule_that_it_never_happens() {
        let wrong = wrong(&[
            ("an error toast appears", "an error toast never appears"),
            ("NaN appears", "NaN never appears"),
            ("the screen is black", "the screen is never black"),
            ("the screen goes black", "the screen is never black"),
            ("a black frame appears", "no black frames"),
            ("the game freezes", "the game never freezes"),
            ("the total is over 100", "the total is never over 100"),
            ("the total is NaN", "the total is never NaN"),
            ("the score drops", "the score never drops"),
            ("there is a console error", "no console errors"),
            ("a request fails", "no request fails"),
            ("the logo is not visible", "the logo is always visible"),
            ("the logo is missing", "the logo is always visible"),
            ("\"No seats left\" appears", "\"No seats left\" never appears"),
            ("'Never again' appears", "\"Never again\" never appears"),
            ("the spinner is visible for more than 3 s", "the spinner is visible for at most 3 s"),
        ]);
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn a_rule_is_left_to_be_broken() {
        let rules = [
            "no black frames",
            "the total is never NaN",
            "the total is not NaN",
            "the game doesn't freeze",
            "the logo is always visible",
            "the total should be under 100",
            "there are no console errors",
        ];
        let wrong = wrong(&rules.map(|rule| (rule, rule)));
        assert!(wrong.is_empty(), "{wrong:#?}");
    }

    #[test]
    fn what_has_no_opposite_is_not_understood() {
        assert_eq!(reading("the checkout completes", true), [None]);
    }
}

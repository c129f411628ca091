//! Tells a verdict that changed with the app from one that changed by itself.

use crate::Report;
use crate::store::{Circumstances, Loads};

/// The note for an answer that is not that of `when`.
pub(crate) fn note(when: &str) -> String {
    format!(
        "The answer differs from that of {when}, and Loop saw no change in the source or in the \
         code that the page loaded. The fault may be flaky, unless a server or data has changed."
    )
}

/// The note for the same, where the only change may be one that a server makes by itself.
pub(crate) fn doubt(now: &Loads, then: &Loads, when: &str) -> Option<String> {
    now.differ_only_in_routes(then).then(|| {
        format!(
            "The answer differs from that of {when}, and Loop saw a change only in the HTML that \
             the server sent. If that is rendered anew each time, the app may be as it was."
        )
    })
}

/// Marks a report whose verdict has changed, or that has lost an issue, for no reason that Loop saw.
pub(crate) fn weigh<'a>(
    report: &mut Report,
    now: &Circumstances,
    earlier: impl DoubleEndedIterator<Item = (&'a Report, &'a Circumstances)>,
) {
    let Some((last, then)) = earlier.rev().find(|(it, _)| it.error.is_none()) else { return };
    let has_lost_issue = last.issues.iter().any(|issue| report.diff.fixed.contains(&issue.id));
    if report.verdict == last.verdict && !has_lost_issue {
        return;
    }
    let when = format!("iteration {}", last.iteration);
    if now.are_as(then) {
        report.flaky = true;
        report.notes.push(note(&when));
    } else if now.are_as_but_for_loads(then) {
        report.notes.extend(doubt(&now.loads, &then.loads, &when));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(sources: &[&str], loaded: &[(&str, &str)]) -> Circumstances {
        let mut loads = Loads::default();
        loaded.iter().for_each(|(address, digest)| loads.add(address, digest));
        let sources = sources.iter().map(|it| it.to_string()).collect();
        Circumstances { sources, loads, wait_limit_s: None }
    }

    #[test]
    fn a_file_is_compared_whatever_its_port_and_its_time() {
        let then = seen(&["a"], &[("http://localhost:3000/app.js?t=1&part=2", "one")]);
        for (address, is_compared) in [
            ("http://localhost:3001/app.js?part=2", true),
            ("http://localhost:3000/app.js?v=9f3a&part=2&1767200000123#top", true),
            ("http://localhost:3000/app.js?part=3", false),
            ("http://localhost:3000/next.js?part=2", false),
        ] {
            assert!(seen(&["a"], &[(address, "one")]).are_as(&then), "{address}");
            assert_eq!(seen(&["a"], &[(address, "two")]).are_as(&then), !is_compared, "{address}");
        }
    }

    #[test]
    fn a_document_that_a_server_renders_is_weaker_evidence() {
        let loads = |page, script| {
            seen(&[], &[("http://shop.test/cart", page), ("http://shop.test/a.js", script)]).loads
        };
        assert!(doubt(&loads("one", "x"), &loads("two", "x"), "then").is_some());
        assert!(doubt(&loads("one", "x"), &loads("two", "y"), "then").is_none());
        let mut varying = loads("one", "x");
        varying.absorb(loads("two", "x"));
        assert!(!varying.differ_from(&loads("three", "x")));
        assert!(varying.differ_from(&loads("three", "y")));
    }

    #[test]
    fn what_the_app_wrote_itself_is_no_change() {
        let then = seen(&["before", "after"], &[]);
        assert!(seen(&["after", "later"], &[]).are_as(&then));
        assert!(!seen(&["edited", "edited"], &[]).are_as(&then));
    }

    #[test]
    fn without_the_source_something_must_have_been_loaded_both_times() {
        let page = [("http://shop.test/", "one")];
        assert!(seen(&[], &page).are_as(&seen(&["a"], &page)));
        assert!(!seen(&[], &page).are_as(&seen(&[], &[])));
        assert!(!seen(&["a"], &page).are_as(&Circumstances::default()));
    }
}

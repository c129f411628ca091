//! Several fields on one line: "log in as ada with password x1", "fill in the form with name Ken
//! and age 30".

use loop_eval::{Quoting, Term};

use super::pattern::length_at;
use super::slots::{Fields, Words};

const LOGS_IN: &str = "log_in|sign_in|login|signin|log_on|log_back_in|sign_back_in";
const FILLS: &str = "fill_in|fill_out|fill|complete";

pub(super) fn read(words: Words<'_>) -> Option<Vec<Fields>> {
    let terms = words.terms;
    let logs_in = length_at(LOGS_IN, terms, 0);
    let form = || {
        let form = terms.iter().take(7).position(|it| it.is_any("form"));
        Some(form.filter(|_| length_at(FILLS, terms, 0).is_some())? + 1)
    };
    // "Enter ada@example.com and the password x1".
    let has_password = terms.get(2).is_some_and(|it| it.is_any("and"))
        && terms[0].is_any("enter type")
        && terms[3..].iter().take(2).any(|it| it.is_any("password"));
    let start = logs_in
        .or_else(form)
        .filter(|at| terms.get(*at).is_some_and(|it| it.is_any("as with using :")));
    let start = start.or(has_password.then_some(0))?;
    let is_joint = |it: &Term| it.is_any("and with using , ; /") && !it.is_name();
    let parts = terms[start + 1..].split(is_joint).filter(|it| !it.is_empty());
    let fill = |(at, terms)| {
        let part = Words { terms, ..words };
        let (label, value) = labelled(part).or_else(|| {
            let label = match at {
                0 if part.raw().contains('@') => "email",
                0 => "username",
                _ => "password",
            };
            let is_one = !part.raw().contains(' ') || terms.len() == 1;
            ((logs_in.is_some() || has_password) && is_one).then_some((label, part))
        })?;
        let mut step = Fields::from_iter([("action".to_owned(), "fill".into())]);
        step.insert("target".to_owned(), format!("the {label}").into());
        step.extend(value.fill("value")?);
        Some(step)
    };
    let mut steps: Vec<Fields> = parts.enumerate().map(fill).collect::<Option<_>>()?;
    if logs_in.is_some() {
        // "Sign in with Google" is a button.
        steps.get_mut(1..)?.last_mut()?.insert("submit".to_owned(), true.into());
    }
    Some(steps).filter(|it| !it.is_empty())
}

/// "Name: Ken", "the phone number 555", "password secret".
fn labelled(words: Words<'_>) -> Option<(&str, Words<'_>)> {
    let words = words.part(usize::from(words.terms.first()?.is_any("the a an"))..);
    let terms = words.terms;
    let mark = terms.iter().position(|it| it.is_any(": ="));
    let name = || (1..terms.len()).find(|at| terms[*at].is_name());
    let quoted = || (1..terms.len()).find(|at| terms[*at].quoting != Quoting::Bare);
    let end = mark.or_else(quoted).or_else(name).or(terms.len().checked_sub(1));
    let end = end.filter(|it| *it > 0)?;
    Some((words.part(..end).raw(), words.part(end + usize::from(mark.is_some())..)))
}

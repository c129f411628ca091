//! Steps in words. A line is read into the same JSON that a script could have given, and only that
//! is kept. What a step acts on stays a phrase, since only the page can tell its names apart.

mod again;
mod forms;
mod keys;
mod pattern;
mod print;
mod slots;
mod wordings;

use loop_eval::{Quoting, Term};
use serde_json::Value;

use self::pattern::{ROWS, is_verb, length_at};
use self::slots::{Fields, Words, number};
use self::wordings::{ACTORS, LEADING, LEADS, OPENERS};
use super::step::Problem;

/// The most words in a line. A quoted text counts as one.
const MAX_TERMS: usize = 120;
const MAX_TIMES: f64 = 100.0;
const EXAMPLES: &str = "Write it like `click Save`, `enter Ada in the Name field`, `pick Large from \
                        the Size dropdown`, `check Terms`, `press Enter`, `go to /cart` or `expect \
                        \"Saved\" appears`.";
/// What a place begins with, where it comes before its step: "In the dialog, click Save".
const PLACES: &str = "in on under inside within from at for next below above beside near";

/// These are never parts of one name, as those of "Terms and Conditions" are.
const DAYS: &str =
    "mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday";

/// The steps of a line that follows a step, or where it is wrong and how.
pub(super) fn read(line: &str, before: Option<&Value>) -> Result<Vec<Value>, (usize, Problem)> {
    let problem = |at, message: &str, hint: &str| (at, Problem::new(None, message, hint));
    let bare = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if bare.is_empty() || bare.starts_with('#') || bare.starts_with("//") {
        return Ok(Vec::new());
    }
    let indent = line.len() - bare.len();
    let terms = Term::split(bare).map_err(|at| {
        problem(
            indent + at,
            "opens a quote that is never closed",
            r#"Close it. Inside quotes, write a quote as \"."#,
        )
    })?;
    let (words, timeout) = trimmed(Words { line: bare, terms: &terms });
    let Some(first) = words.terms.first() else { return Ok(Vec::new()) };
    let at = indent + first.span.start;
    if words.terms.len() > MAX_TERMS && !first.is_any("expect") {
        let message = format!("has more than {MAX_TERMS} words");
        return Err(problem(at, &message, "Put a long text in quotes."));
    }
    let steps = again::likewise(words, before).map(|it| vec![it]).or_else(|| steps(words));
    let mut steps = steps.ok_or_else(|| problem(at, "is not understood", &hint(first)))?;
    again::repeat_values(&mut steps, words, before);
    if let Some(seconds) = timeout {
        steps
            .iter_mut()
            .for_each(|it| _ = it.insert("timeout_ms".to_owned(), (seconds * 1000.0).into()));
    }
    Ok(steps.into_iter().map(Value::Object).collect())
}

fn hint(verb: &Term) -> String {
    let typed: String = verb.text.to_lowercase().chars().take(40).collect();
    let verbs = ROWS.iter().flat_map(|(pattern, _)| pattern.verbs());
    let nearest =
        verbs.map(|it| (strsim::damerau_levenshtein(&typed, it), it)).min_by_key(|it| it.0);
    match nearest.filter(|(distance, it)| (1..=it.len() / 3).contains(distance)) {
        Some((_, verb)) => format!("Did you mean {verb:?}? {EXAMPLES}"),
        None => EXAMPLES.to_owned(),
    }
}

/// A line without its number, its full stop and its `(timeout 5 s)`, which is given too.
fn trimmed(mut words: Words<'_>) -> (Words<'_>, Option<f64>) {
    let start = usize::from(words.terms.first().is_some_and(|it| it.is_any("step")));
    if let [count, mark, ..] = &words.terms[start..]
        && number(count).is_some()
        && mark.is_any(". ) :")
    {
        words = words.part(start + 2..);
    }
    let has_label = words.terms.iter().take(6).any(|it| it.is_any(":"));
    if let [.., before, stop] = words.terms
        && stop.is_any(". ;")
        && !before.is_any(".")
        && (!has_label || before.is_name())
    {
        words = words.part(..words.terms.len() - 1);
    }
    let terms = words.terms;
    let open = terms.iter().rposition(|it| it.is_any("(")).filter(|at| {
        terms.get(at + 1).is_some_and(|it| it.is_any("timeout"))
            && terms[terms.len() - 1].is_any(")")
    });
    let timeout = open.and_then(|at| Some((at, words.part(at + 2..terms.len() - 1).seconds()?)));
    timeout.map_or((words, None), |(at, seconds)| (words.part(..at), Some(seconds)))
}

fn steps(words: Words<'_>) -> Option<Vec<Fields>> {
    let (first, terms) = (words.terms.first()?, words.terms);
    let is_label = terms.get(1).is_some_and(|it| it.is_any(":"));
    let actor = usize::from(first.is_any("the"));
    if first.is_any(OPENERS)
        && !is_label
        && let Some(steps) = steps(words.part(1..))
    {
        // "First name: Ada" is a label.
        let is_named =
            first.is_any("first next given") && terms.iter().take(4).any(|it| it.is_any(":"));
        if !is_named {
            return Some(steps);
        }
    } else if terms.get(actor).is_some_and(|it| it.is_any(ACTORS))
        && let Some(steps) = told(words.part(actor + 1..))
    {
        return Some(steps);
    }
    if let Some((prefix, stem)) =
        first.text.split_once('-').filter(|_| !is_verb(&first.text.to_lowercase()))
        && is_verb(&format!("{prefix}{stem}").to_lowercase())
    {
        // "Un-star" is "unstar".
        let mut terms = terms.to_vec();
        terms[0].text = format!("{prefix}{stem}");
        return steps(Words { terms: &terms, ..words });
    }
    if let Some(lead) = length_at(LEADS, terms, 0) {
        return steps(words.part(lead..));
    } else if let Some(steps) = forms::read(words) {
        return Some(steps);
    }
    let whole = repeated(words);
    let is_final = |it: &Vec<Fields>| {
        matches!(it[0]["action"].as_str(), Some("expect" | "mock"))
            || it[0].contains_key("target")
                && first.is_any("focus open click expand clear empty erase")
                && (it[0].contains_key("key") || it[0].contains_key("value"))
                && !terms.iter().skip(2).any(|it| it.is_any("then"))
    };
    if whole.as_ref().is_some_and(is_final) {
        return whole;
    }
    awaited(words).or_else(|| placed(words)).or_else(|| joined(words)).or(whole)
}

/// "Once it has loaded, click Save".
fn awaited(words: Words<'_>) -> Option<Vec<Fields>> {
    let terms = words.terms;
    let comma = terms.iter().position(|it| it.is_any(",")).filter(|it| *it > 1)?;
    let clause = words.part(1..comma);
    // "After clicking Save" may be a step of its own.
    let is_deed = clause.terms[0].text.ends_with("ing") || clause.terms[0].is_any(ACTORS);
    if !terms[0].is_any("once when after") || is_deed {
        return None;
    }
    let mut wait = clause.fill("seconds").unwrap_or_default();
    wait.insert("action".to_owned(), if wait.is_empty() { "wait_for" } else { "wait" }.into());
    Some([vec![wait], steps(words.part(comma + 1..))?].concat())
}

/// "…clicks Save".
fn told(words: Words<'_>) -> Option<Vec<Fields>> {
    let verb = words.terms.first()?;
    let stems = [Some(&verb.text[..]), verb.text.strip_suffix('s'), verb.text.strip_suffix("es")];
    stems.into_iter().flatten().filter(|it| is_verb(it)).find_map(|stem| {
        let mut terms = words.terms.to_vec();
        terms[0].text = stem.to_owned();
        steps(Words { terms: &terms, ..words })
    })
}

/// "Under Minimum Rating, choose 4 stars".
fn placed(words: Words<'_>) -> Option<Vec<Fields>> {
    let terms = words.terms;
    let verb = (2..terms.len()).find(|at| {
        terms[*at].is_any(LEADING) && !terms[*at].is_name()
            || terms[at - 1].is_any(", :") && is_verb(&terms[*at].text)
    });
    let verb = verb.filter(|_| terms[0].is_any(PLACES))?;
    let place = words.part(1..verb - usize::from(terms[verb - 1].is_any(", :")));
    let tie = terms[0].text.to_lowercase();
    // "In the Name field, type Ada" is all the place that its step has.
    let own = steps(words.part(verb..))?;
    let mut steps = own.clone();
    let picks = length_at("@pick", terms, verb);
    let rest = words.part(verb + picks.unwrap_or(0)..);
    for (at, step) in steps.iter_mut().enumerate() {
        let is_choice = picks.is_some() && step["action"] == "click";
        let (action, value) = match (step.get("text"), step.get("target")) {
            // "Under Sort by, choose Price: lowest first".
            _ if picks.is_some()
                && own.len() == 1
                && rest.terms.iter().any(|it| it.is_any(":")) =>
            {
                ("select", rest.fill("value")?.remove("value")?)
            }
            (Some(text), None) => ("fill", text.clone()),
            (_, Some(Value::String(name))) if is_choice && at == 0 => {
                let terms = Term::split(name).ok()?;
                ("select", Words { line: name, terms: &terms }.fill("value")?.remove("value")?)
            }
            (_, Some(Value::String(name))) if at == 0 || tie != "under" => {
                step["target"] = format!("{name} {tie} {}", place.raw()).into();
                continue;
            }
            _ => continue,
        };
        *step = Fields::from_iter([("action".to_owned(), action.into())]);
        step.extend(place.fill("target")?);
        step.insert("value".to_owned(), value);
    }
    Some(steps)
}

/// Two steps on one line: "type Ada in Name and press Enter", `tick "Sat" and "Sun"`.
fn joined(words: Words<'_>) -> Option<Vec<Fields>> {
    let terms = words.terms;
    let is_joint = |at: usize| terms[at].is_any("and then , ; .") && !terms[at].is_name();
    let joints = (1..terms.len()).filter(|at| is_joint(*at) && !is_joint(at - 1));
    joints.take(8).find_map(|joint| {
        let next = (joint..terms.len()).find(|at| !is_joint(*at))?;
        let (left, right) = (words.part(..joint), words.part(next..));
        let mut first = repeated(left)?;
        let is_marked = terms[joint..next].iter().any(|it| it.is_any("then ; ."));
        let leads = terms[next].is_any(LEADING) && !terms[next].is_name() && right.terms.len() > 1;
        let rest = if leads || is_marked && is_verb(&terms[next].text.to_lowercase()) {
            // "Enter Wash and press shirts as the title" is one text.
            let is_text = first[0].contains_key("text")
                && terms[joint - 1].quoting == Quoting::Bare
                && right.terms.iter().any(|it| it.is_any("as in into"));
            steps(right).filter(|_| !is_text)?
        } else if let Some(one) =
            first[0].get("target").and_then(|it| it.as_str()?.strip_prefix("both "))
        {
            // "Type x in both Password and Confirm".
            first[0]["target"] = one.to_owned().into();
            let mut other = first[0].clone();
            other.extend(right.fill("target")?);
            vec![other]
        } else {
            // The verb serves for both.
            let is_pair = [joint - 1, next]
                .iter()
                .all(|at| terms[*at].quoting == Quoting::Text || terms[*at].is_any(DAYS));
            let is_set = |it: &Fields| it.contains_key("value") && it.contains_key("target");
            let verb = &words.line[terms[0].span.clone()];
            let line = format!("{verb} {}", right.raw());
            let rest = steps(Words { line: &line, terms: &Term::split(&line).ok()? })?;
            let is_alike = rest[0]["action"] == first[0]["action"] && !words.is_aside(joint);
            let is_whole = is_set(&first[0]) && is_set(&rest[0])
                || is_pair && first[0].len() == 2 && first[0].contains_key("target");
            Some(rest).filter(|_| is_alike && is_whole)?
        };
        first.extend(rest);
        Some(first)
    })
}

/// One step, as often as the words say: "click + three times".
fn repeated(words: Words<'_>) -> Option<Vec<Fields>> {
    let terms = words.terms;
    let times = |at: usize| match &terms[at..] {
        [twice, ..] if twice.text == "twice" && twice.is_any("twice") => Some((2.0, 1)),
        [count, times, ..] if times.is_any("times") => Some((number(count)?, 2)),
        [count, more, times, ..] if more.is_any("more") && times.is_any("times") => {
            Some((number(count)?, 3))
        }
        _ => None,
    };
    let often = (2..terms.len()).find_map(|at| Some((at, times(at)?)));
    let often = often.filter(|(_, (count, _))| (1.0..=MAX_TIMES).contains(count));
    let again = often.and_then(|(at, (count, length))| {
        let line = format!("{} {}", words.part(..at).raw(), words.part(at + length..).raw());
        let step = step(Words { line: &line, terms: &Term::split(&line).ok()? })?;
        let is_repeated = matches!(
            step["action"].as_str(),
            Some("click" | "press" | "scroll" | "back" | "reload")
        );
        is_repeated.then(|| vec![step; count as usize])
    });
    again.or_else(|| Some(vec![step(words)?]))
}

fn step(words: Words<'_>) -> Option<Fields> {
    let takes = |slot: &str, range| words.part(range).fill(slot).is_some();
    let (filled, meaning) = ROWS
        .iter()
        .find_map(|(pattern, meaning)| Some((pattern.fit(words.terms, &takes)?, *meaning)))?;
    let mut parts = meaning.split("; ");
    let mut step = Fields::from_iter([("action".to_owned(), parts.next()?.into())]);
    for (slot, range) in filled.iter().rev() {
        step.extend(words.part(range.clone()).fill(slot)?);
    }
    // The verb is no name, though it begins the line.
    let line = format!("{} {}", words.terms[0].text.to_lowercase(), words.part(1..).raw());
    let said = Words { line: &line, terms: &Term::split(&line).ok()? }.fill("target")?;
    for (field, template) in parts.filter_map(|it| it.split_once('=')) {
        let value = match template.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        {
            Some((_, ("line", _))) => said.get("target")?.clone(),
            Some((before, (slot, after))) => {
                let text = format!("{before}{}{after}", step.shift_remove(slot)?.as_str()?);
                if field == "to" { serde_json::json!({ "target": text }) } else { text.into() }
            }
            None => template.parse().unwrap_or_else(|_| template.into()),
        };
        step.insert(field.to_owned(), value);
    }
    let owner =
        filled.iter().find(|(slot, _)| *slot == "owner").map(|(_, it)| words.part(it.clone()));
    if let (Some(owner), Some(Value::String(means))) = (owner, step.get_mut("target")) {
        *means = owned(means, owner, words.terms[0].is_any("open go close switch"));
    }
    Some(step)
}

/// "Delete the Stripe card with its trash icon" is a click on the trash icon of the Stripe card.
/// What `leads` somewhere is no part of where it leads.
fn owned(means: &str, owner: Words<'_>, leads: bool) -> String {
    let terms = Term::split(means).unwrap_or_default();
    let words = Words { line: means, terms: &terms };
    let is_tie = |it: &Term| it.is_any(PLACES) && !it.is_name();
    let name = owner.terms.iter().position(Term::is_name);
    let is_end = |it: &Term| it.is_any("to as from") && !it.is_name();
    let end = name.and_then(|name| Some(name + owner.terms[name..].iter().position(is_end)?));
    let is_bare = !leads && !terms.iter().any(|it| it.is_name() || is_tie(it));
    let thing = match terms.iter().position(|it| it.is_any("its their his her it them that this")) {
        // "Open the cart from the header icon".
        None if terms.len() == 3 && terms[1].is_any("header sidebar toolbar footer navbar") => {
            return format!("{} {} in the {}", owner.raw(), terms[2].text, terms[1].text);
        }
        Some(0) => format!("the {}", words.part(1..).raw()),
        Some(at) => words.part(..terms.iter().position(is_tie).unwrap_or(at)).raw().to_owned(),
        None if name.is_some() && (is_bare || means.ends_with(" icon")) => means.to_owned(),
        None => return means.to_owned(),
    };
    let owner = owner.part(name.unwrap_or(0)..end.unwrap_or(owner.terms.len()));
    if owner.terms[0].is_any("it them") {
        means.to_owned()
    } else {
        format!("{thing} of {}", owner.raw())
    }
}

//! Console messages, requests and crashes.

use super::condition::Stance;
use super::pending::WAIT_LONGER;
use super::reading::{ConditionInput, ConditionReading, PastFrames, Truth};
use crate::observation::{ConsoleLevel, ConsoleMessage, Observation, Request};
use crate::text::excerpt;
use loop_formula::{ConsoleFilter, Predicate, RequestFilter, RequestOutcome, TextOp};

pub(super) fn read(
    predicate: &Predicate,
    stance: Stance,
    input: ConditionInput<'_>,
) -> ConditionReading {
    let event = if let ConditionInput::Event(event) = input { Some(event) } else { None };
    let (reading, otherwise) = match (predicate, event) {
        (Predicate::Logs(level, text), Some(Observation::Console(message)))
            if is_logged(message, *level, text.as_deref()) =>
        {
            return logged(message);
        }
        (Predicate::Crashes, Some(Observation::Console(message)))
            if message.level == ConsoleLevel::Exception =>
        {
            return logged(message);
        }
        (Predicate::Crashes, Some(Observation::Fault(fault))) => {
            return ConditionReading::new(true, fault.kind, &fault.message);
        }
        (Predicate::Requests(filter), Some(Observation::Request(request)))
            if is_addressed(filter, request) =>
        {
            let is_cut = request.body.as_ref().is_some_and(|body| body.ends_with('…'));
            if sends(request, filter.body.as_deref()) {
                return ended(filter.outcome, request);
            } else if is_cut {
                return ConditionReading::unknown(
                    "only the start of a long request's body is kept",
                    "Quote a text near its start.",
                );
            }
            ("missing_request", "there was no such request")
        }
        (Predicate::Downloads(wanted), Some(Observation::Download { name, .. }))
            if has(name, wanted.as_deref()) =>
        {
            return ConditionReading::new(
                true,
                "unexpected_download",
                format!("\"{}\" was downloaded", excerpt(name, 100)),
            )
            .valued(name);
        }
        (Predicate::OpensTab(wanted), Some(Observation::Tab { url, .. }))
            if has(url, wanted.as_deref()) =>
        {
            return ConditionReading::new(
                true,
                "unexpected_tab",
                format!("a new tab opened at {}", excerpt(url, 200)),
            )
            .valued(url);
        }
        (Predicate::Downloads(_), _) => ("missing_download", "there was no such download"),
        (Predicate::OpensTab(_), _) => ("missing_tab", "no such tab opened"),
        (Predicate::Requests(_), _) => ("missing_request", "there was no such request"),
        (Predicate::Crashes, _) => ("console_error", "the page did not crash or throw"),
        _ => ("missing_log", "there was no such message in the console"),
    };
    // "Every request succeeds" is about the requests, and says nothing of the time between them.
    let is_about_each =
        stance.required && !stance.negated && matches!(predicate, Predicate::Requests(_));
    let truth = if is_about_each { Truth::Absent } else { Truth::False };
    ConditionReading::new(truth, reading, otherwise)
}

fn is_logged(message: &ConsoleMessage, level: ConsoleFilter, text: Option<&str>) -> bool {
    let is_of_level = match level {
        ConsoleFilter::Any => true,
        ConsoleFilter::Warning => message.level == ConsoleLevel::Warning,
        ConsoleFilter::Error => {
            matches!(message.level, ConsoleLevel::Error | ConsoleLevel::Exception)
        }
        ConsoleFilter::Exception => message.level == ConsoleLevel::Exception,
    };
    is_of_level && has(&message.text, text)
}

/// Whether a text has a part, in any case, if one is asked for.
fn has(text: &str, part: Option<&str>) -> bool {
    part.is_none_or(|part| text.to_lowercase().contains(&part.to_lowercase()))
}

/// Whether a request's body has a text, as it stands or as a form or JSON would write it.
fn sends(request: &Request, text: Option<&str>) -> bool {
    let Some(text) = text else { return true };
    let body = request.body.as_deref().unwrap_or_default();
    let decoded = form_urlencoded::parse(body.as_bytes()).map(|(key, it)| format!("{key}={it}"));
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    has(body, Some(text))
        || has(body, Some(&escaped))
        || decoded.into_iter().any(|it| has(&it, Some(text)))
}

/// React's first sentence and what differed, without the long list of causes between them.
fn hydration_mismatch(words: &str) -> Option<String> {
    let (advice, tree) = words.split_once("react.dev/link/hydration-mismatch")?;
    let (lead, _) = advice.split_once(". ")?;
    let lines: Vec<_> = tree.lines().collect();
    let first = lines.iter().position(|line| line.starts_with(['+', '-']))?;
    let side = |sign| {
        let differing = lines[first..].iter().take_while(|line| line.starts_with(['+', '-']));
        let own: Vec<_> = differing.filter_map(|line| line.strip_prefix(sign)).collect();
        if own.is_empty() { "nothing".to_owned() } else { excerpt(&own.join(" "), 60) }
    };
    let parent = lines[..first].iter().rfind(|line| line.trim_start().starts_with('<'));
    let place = parent.map(|tag| format!(" in {}", excerpt(tag, 40))).unwrap_or_default();
    Some(format!("{lead}: server {}, client {}{place}", side('-'), side('+')))
}

pub(super) fn logged(message: &ConsoleMessage) -> ConditionReading {
    let words = message.text.split("\n    at ").next().unwrap_or("");
    let text = excerpt(hydration_mismatch(words).as_deref().unwrap_or(words), 300);
    let what = match message.level {
        ConsoleLevel::Exception => super::THREW,
        ConsoleLevel::Error => "the console had the error",
        ConsoleLevel::Warning => "the console had the warning",
        ConsoleLevel::Log => "the console had the message",
    };
    ConditionReading {
        stack: message.stack.clone(),
        ..ConditionReading::new(true, "console_error", format!("{what} \"{text}\"")).valued(text)
    }
}

pub(super) fn requested(request: &Request) -> ConditionReading {
    let result = match (&request.error, request.status) {
        (Some(error), _) => format!("failed with {error}"),
        (None, Some(status)) if request.failed() => format!("failed with status {status}"),
        (None, Some(status)) => format!("was answered with status {status}"),
        (None, None) => "was not answered".to_owned(),
    };
    let told = format!("{} {} {result}", request.method, excerpt(&request.url, 200));
    let reading =
        ConditionReading::new(true, "failed_request", format!("the request {told}")).valued(told);
    match request.status {
        Some(404 | 405) => {
            reading.advised("Check the path and the method against the server's routes.")
        }
        Some(401 | 403) => {
            reading.advised("If the page needs a login, pass it with --storage-state.")
        }
        Some(500..) => reading.advised("The server's log should say why."),
        _ => reading,
    }
}

fn is_addressed(filter: &RequestFilter, request: &Request) -> bool {
    filter.method.as_ref().is_none_or(|method| method.eq_ignore_ascii_case(&request.method))
        && (request.is_fetch || !filter.api)
        && match &filter.url {
            Some(path) if filter.whole_path => address_fits(TextOp::Is, path, &request.url),
            part => has(&request.url, part.as_deref()),
        }
}

/// Whether a request ended in some way. That it was made at all is so from when it was sent.
fn ended(outcome: RequestOutcome, request: &Request) -> ConditionReading {
    let reading = requested(request);
    let holds = match outcome {
        RequestOutcome::Any => {
            let past = request.sent.map(|t| PastFrames { start: t, end: t, frames: 1 });
            return ConditionReading { past, ..reading };
        }
        _ if request.is_open => {
            return ConditionReading::unknown(format!("{} by the end", reading.said), WAIT_LONGER);
        }
        RequestOutcome::Succeeds => request.status.is_some() && !request.failed(),
        RequestOutcome::Fails => request.failed(),
        RequestOutcome::Status(low, high) => {
            request.status.is_some_and(|status| (low..=high).contains(&status))
        }
    };
    ConditionReading { truth: holds.into(), ..reading }
}

pub(super) fn without_origin(url: &str) -> &str {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.find('/').map_or("/", |at| &rest[at..])
}

/// Whether an address is, has, starts with or ends with what someone typed, who may leave out
/// its origin, its query and a last slash.
pub(super) fn address_fits(op: TextOp, wanted: &str, url: &str) -> bool {
    let (wanted, url) = (wanted.to_lowercase().replace(' ', "%20"), url.to_lowercase());
    let hosted = url.split_once("://").map_or(url.as_str(), |(_, rest)| rest);
    let route = url.split_once('#').map(|(_, route)| route).filter(|route| !route.is_empty());
    let forms = [
        Some(url.as_str()),
        Some(hosted),
        Some(without_origin(&url)),
        without_origin(&url).get(1..),
        route,
        url.find('#').map(|at| &url[at..]),
    ];
    let is_whole = |form: &str| {
        let cuts = [Some(form), form.split('#').next(), form.split(['?', '#']).next()];
        cuts.into_iter()
            .flatten()
            .any(|cut| cut.trim_end_matches('/') == wanted.trim_end_matches('/'))
    };
    let ends = |cut: &str| cut.trim_end_matches('/').ends_with(wanted.trim_end_matches('/'));
    match op {
        TextOp::Is => forms.into_iter().flatten().any(is_whole),
        TextOp::Shows => url.contains(&wanted) || url.contains(&wanted.replace("%20", "+")),
        TextOp::StartsWith => forms.into_iter().flatten().any(|form| form.starts_with(&wanted)),
        TextOp::EndsWith => ends(&url) || url.split(['?', '#']).next().is_some_and(ends),
    }
}

/// An address without its query, which a form that merely reloads its page also changes.
pub(super) fn route(url: &str) -> String {
    let path = without_origin(url);
    let fragment =
        path.split_once('#').map(|(_, fragment)| fragment).filter(|fragment| !fragment.is_empty());
    let page = path.split(['?', '#']).next().unwrap_or(path);
    fragment.map_or_else(|| page.to_owned(), |fragment| format!("{page}#{fragment}"))
}

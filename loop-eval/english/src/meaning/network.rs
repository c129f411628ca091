//! What is said of requests, downloads and new tabs.

use loop_formula::{Condition, Pattern, Predicate as P, RequestFilter, RequestOutcome, Subject};

use super::{Aspect, Fact, Mark, Noun, NounRole};
use crate::words::has;

/// Sorts of file that are known by their extension.
const EXTENSIONS: &str =
    "csv pdf json png jpg jpeg gif svg zip txt xlsx xls docx xml ics mp4 md html";

fn path(noun: &Noun) -> Option<String> {
    match &noun.text {
        Some(Pattern::Literal(text)) if text.starts_with('/') || text.starts_with("http") => {
            Some(text.clone())
        }
        _ => None,
    }
}

/// That some requests, narrowed by `more`, end so. A path stands for the requests to it.
pub(super) fn request(noun: &Noun, more: &RequestFilter) -> Option<Vec<Fact>> {
    let (own, all, times) = match &noun.role {
        NounRole::Request { filter, all, times } => (filter.clone(), *all, *times),
        _ => (
            RequestFilter { url: Some(path(noun)?), ..RequestFilter::ending(RequestOutcome::Any) },
            false,
            None,
        ),
    };
    let url = own.url.or(more.url.clone());
    let (method, outcome) = (own.method.or(more.method.clone()), more.outcome);
    // What is ruled out, or asked of all, is asked of everything under the path.
    let is_sweeping = all && noun.plural || noun.denied && outcome != RequestOutcome::Any;
    let is_unnamed = url.is_none() && method.is_none();
    let filter = RequestFilter {
        // The page's own document is no evidence that something was sent.
        api: url.is_none() && own.api
            || is_unnamed
                && !is_sweeping
                && !matches!(outcome, RequestOutcome::Fails | RequestOutcome::Status(400.., _)),
        whole_path: !is_sweeping && url.as_ref().is_some_and(|url| url.starts_with('/')),
        body: own.body.or(more.body.clone()),
        method,
        url,
        outcome,
    };
    let ends = |outcome| P::Requests(RequestFilter { outcome, ..filter.clone() });
    let aspect =
        times.map_or(Aspect::Event, |(how, times)| Aspect::Marked(Mark::Times(how, times)));
    let main = Fact::new(Subject::Network, ends(outcome), false, aspect);
    let others = match outcome {
        RequestOutcome::Succeeds | RequestOutcome::Status(..400, _)
            if all && (outcome == RequestOutcome::Succeeds || !noun.plural) =>
        {
            Some(Fact::never(Subject::Network, ends(RequestOutcome::Fails)))
        }
        RequestOutcome::Status(..) | RequestOutcome::Fails if all && noun.plural => {
            let other = Condition::Not(Box::new(Condition::Is(Subject::Network, ends(outcome))));
            let other = Condition::All(vec![
                Condition::Is(Subject::Network, ends(RequestOutcome::Any)),
                other,
            ]);
            Some(Fact {
                atoms: vec![(other, true)],
                ..Fact::never(Subject::Network, ends(outcome))
            })
        }
        _ => None,
    };
    Some([main].into_iter().chain(others.map(|it| it.beside(false))).collect())
}

/// That a file is downloaded. It is told by its name or its sort, and any other noun is not judged.
pub(super) fn download(noun: &Noun) -> Option<Vec<Fact>> {
    let words =
        noun.as_named().and_then(|named| named.name.clone()).unwrap_or_default().to_lowercase();
    let extension = words.split(' ').find(|word| has(EXTENSIONS, word)).map(|it| format!(".{it}"));
    let name = match noun.text.as_ref().or(noun.as_named().and_then(|named| named.saying.as_ref()))
    {
        Some(Pattern::Literal(name)) => Some(name.to_lowercase())
            .filter(|it| has(EXTENSIONS, it))
            .map_or(Some(name.clone()), |it| Some(format!(".{it}"))),
        Some(_) => return None,
        None => extension,
    };
    let is_file = noun.subject == Subject::Clip
        || words == "file"
        || noun.denied && noun.subject == Subject::Page;
    let is_told = name.is_some() || is_file;
    if !is_told && (noun.as_item().is_none() || noun.kind().is_some()) {
        return None;
    }
    let mut fact = Fact::new(Subject::Page, P::Downloads(name), false, Aspect::Event);
    fact.ignored.extend((!is_told).then(|| noun.span.clone()));
    Some(vec![fact])
}

/// That a tab opens. It is told by its address, and any other noun is not judged.
pub(super) fn new_tab(noun: &Noun) -> Option<Vec<Fact>> {
    let address = path(noun);
    let ignored = Vec::from_iter(
        (address.is_none() && noun.subject != Subject::Page).then(|| noun.span.clone()),
    );
    let fact =
        Fact { ignored, ..Fact::new(Subject::Page, P::OpensTab(address), false, Aspect::Event) };
    (noun.role == NounRole::Plain || noun.role == NounRole::NamedPage).then(|| vec![fact])
}

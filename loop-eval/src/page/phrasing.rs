//! The wordings by which a text reports a fault, complains, or confirms.

use std::ops::Range;

use crate::text::word::pieces;

/// Wording that reports a fault, wherever it stands.
pub(super) const FAULTS: &str = "error|errors|failed|failure|declined|denied|rejected|invalid|\
    incorrect|unable to|could not|couldn t|went wrong|oops|unsuccessful|timed out|try again|\
    not found|unauthorized|unauthorised|forbidden|exception|wrong password|not saved|not sent|\
    wasn t|didn t work|didn t go|bad gateway|bad request|service unavailable|gateway timeout|\
    temporarily unavailable|gateway time out|too many requests|method not allowed|traceback|\
    session expired|session has expired|cannot get|cannot post";
/// Wording that reports a fault where it is red, or in a message.
pub(super) const COMPLAINTS: &str = "required|must|cannot|can t|please enter|please provide|\
    please select|please choose|please fill|please complete|please correct|please fix|\
    enter a valid|not valid|isn t|doesn t|don t match|do not match|does not|too short|too long|\
    too many|already|expired|unavailable|not available|wrong|missing|problem|sorry|insufficient|\
    not allowed|offline|unknown|not recognised|not recognized|refused|lost|incomplete";
/// Wording that asks for something that was left out or was wrong.
pub(super) const DEMANDS: &str =
    "enter|provide|fill|choose|select|pick|add|first|needs|should|has to|at least";

/// Wording that confirms, whatever follows it.
const THANKS: &str = "thank you|thanks|successfully|succeeded|welcome|all set|congratulations|\
    on its way|on the list|you re in|check your inbox|check your email|confirmation number|\
    confirmation code|confirmation email";
/// Wording that confirms as what is said of something, and not in a name such as "Saved items".
const OUTCOMES: &str = "success|successful|confirmed|confirmation|complete|completed|saved|done|\
    signed in|logged in|signed up|signed out|logged out|placed|paid|sent|submitted|received|\
    created|added|updated|booked|reserved|approved|accepted|subscribed|registered|uploaded|\
    imported|exported|finished|applied|deleted|removed|copied|published|receipt";
/// What may follow an outcome.
const SEQUELS: &str = "to|for|in|into|as|with|from|and|your|you|the|a|an|it|all|now|we|ok";
/// What follows an outcome that only dates a record, as in "Created on 5 March", if it comes first.
const BYLINES: &str = "on|at|by";
/// Openings of a sentence that asks for what it names.
const REQUESTS: &str = "please complete|please confirm|please sign|please log|please enter|\
    please fill|please wait|complete|confirm|to|mark|get|stay|keep|last|awaiting|waiting|pending|\
    almost|nearly|you must|you need";
const DENIALS: &str = "no|0|zero|without|not|t|never|nothing|any|if|once|when|be|being|until";

/// Openings that make a text a fault report, as an error page's is.
const FAULT_OPENINGS: &str = "error response|error code|error loading|error while|oops|\
    something went wrong|failed to|could not|couldn t|we could not|we couldn t|unable to|an error|\
    an unexpected error|there was an error|internal server error|server error|network error|\
    http error|page not found|not found|application error|unexpected application error|uncaught|\
    unhandled|traceback|access denied|forbidden|bad gateway|bad request|service unavailable|\
    gateway timeout|cannot get|cannot post";
const SIGN_IN: &str = "sign in|log in|login|signin|log on|session expired|session has expired";

/// How many words of a text tell its tone. A stack trace may follow them.
const MOST_WORDS: usize = 120;

fn lower_words(text: &str) -> Vec<String> {
    pieces(text).take(MOST_WORDS).map(str::to_lowercase).collect()
}

fn is_one_of(word: &str, table: &str) -> bool {
    table.split('|').any(|it| it == word)
}

/// The length of a phrase, if some words start with it.
fn opening(words: &[String], phrase: &str) -> Option<usize> {
    if !phrase.starts_with(words.first()?.as_str()) {
        return None;
    }
    let length = phrase.split(' ').count();
    words.get(..length)?.iter().eq(phrase.split(' ')).then_some(length)
}

fn opens_with(words: &[String], phrases: &str) -> bool {
    phrases.split('|').any(|phrase| opening(words, phrase).is_some())
}

/// Where some words have one of these phrases, other than as in "0 errors", "Errors: 0" or "not saved".
fn places<'a>(words: &'a [String], phrases: &'a str) -> impl Iterator<Item = Range<usize>> {
    let all = phrases.split('|').flat_map(move |phrase| {
        (0..words.len()).filter_map(move |at| Some(at..at + opening(&words[at..], phrase)?))
    });
    all.filter(|place| {
        let denies = |word: &String| is_one_of(word, DENIALS) && (place.len() == 1 || word == "if");
        !words[place.start.saturating_sub(2)..place.start].iter().any(denies)
            && words.get(place.end).is_none_or(|word| word != "0")
    })
}

pub(super) fn says(text: &str, phrases: &str) -> bool {
    places(&lower_words(text), phrases).next().is_some()
}

/// Whether a text says that something was done. Outside a message, "Registered Nurse" and
/// "Updated 2 days ago" do not.
pub(super) fn confirms(text: &str, is_message: bool) -> bool {
    let sentence_confirms = |sentence: &str| {
        let words = lower_words(sentence);
        let is_told = |place: Range<usize>| {
            let is_denied =
                place.start.checked_sub(1).is_some_and(|it| is_one_of(&words[it], DENIALS));
            let has_verb =
                || words[..place.start].iter().any(|it| is_one_of(it, "is|was|were|been"));
            let is_said = words.get(place.end).is_none_or(|next| {
                is_one_of(next, SEQUELS)
                    || has_verb()
                    || (place.start > 0 && is_one_of(next, BYLINES))
                    || (place.start == 0 && words.iter().any(|it| is_one_of(it, "to|from")))
            });
            !is_denied && (is_message || (is_said && !sentence.contains('%')))
        };
        let is_request = words.len() > 1 && opens_with(&words, REQUESTS);
        !sentence.ends_with('?')
            && !is_request
            && (places(&words, THANKS).next().is_some() || places(&words, OUTCOMES).any(is_told))
    };
    let is_count = |text: &str| text.split_once(": ").is_some_and(|it| it.1.parse::<u32>().is_ok());
    (is_message || !is_count(text))
        && text
            .split_inclusive(['.', '!', '?', '\n', ',', ':', '(', '#', '—', '–', '·'])
            .take(12)
            .any(sentence_confirms)
}

/// Whether a text is a fault report by its very first words.
pub(super) fn opens_with_fault(text: &str) -> bool {
    let words: Vec<String> = pieces(text).take(5).map(str::to_lowercase).collect();
    let is_status = words.first().and_then(|it| it.parse().ok()).is_some_and(|it: u16| {
        (400..600).contains(&it) && (words.len() == 1 || says(text, FAULTS))
    });
    let is_numbered =
        matches!(&words[..], [a, b, ..] if a == "error" && b.starts_with(char::is_numeric));
    words == ["error"]
        || is_status
        || is_numbered
        || is_labelled_fault(text)
        || opens_with(&words, FAULT_OPENINGS)
}

/// `Error: …`, `TypeError: …`.
pub(super) fn is_labelled_fault(text: &str) -> bool {
    let label = text.split_once(':').filter(|(label, _)| label.len() <= 32);
    let last = label.and_then(|(label, _)| pieces(label).last());
    last.is_some_and(|it| is_one_of(&it.to_lowercase(), "error|exception"))
}

/// "Payment failed" and "Your card was declined", but not the count "Jobs failed".
pub(super) fn tells_of_failure(text: &str) -> bool {
    let words: Vec<String> = pieces(text).take(6).map(str::to_lowercase).collect();
    let is_one = |word: &String| word == "was" || word == "has" || !word.ends_with('s');
    places(&words, "failed|declined|unsuccessful|timed out")
        .any(|it| it.start > 0 && is_one(&words[it.start - 1]))
}

/// Whether a heading or a button asks the user to sign in.
pub(super) fn asks_to_sign_in(text: &str) -> bool {
    text.len() <= 60 && says(text, SIGN_IN) && !confirms(text, false)
}

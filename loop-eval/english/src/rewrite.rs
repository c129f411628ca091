//! Checks a rewrite of a clause against the user's own words.
//!
//! The original is not understood, so only its words can be compared. Every doubt is a refusal:
//! that leaves a clause inconclusive, where a wrong rewrite would give a wrong verdict.

use super::token::{Token, TokenClass, sentences};
use super::words::{
    FUNCTION_WORDS, NEGATIONS, NUMBER_WORDS, STATES, TASTE, TENS, VERBS, has, is_plain_word,
};
use loop_formula::inflect::singular;
use loop_formula::{Claim, Condition, Description, Predicate, Rule, Subject, Thing};
use loop_formula::{Clause, Formula};

/// Words for exceptions, degrees and impressions, which the language cannot say.
const HEDGES: &str = "unless except hardly barely scarcely rarely seldom instead rather sometimes \
    often usually mostly almost too enough feel feels felt seem seems seemed";
/// Words of taste that also have a plain meaning.
const ALSO_PLAIN: &str = "right overlap";
const DETERMINERS: &str = "the a an every each all any my our your its their no 's";
const LINKING: &str = "is are was were be been look looks stay stays remain remains";
/// Nouns that name no one thing on screen.
const GENERAL: &str = "page screen app application site website ui game video clip picture frame \
    window recording user visitor end start beginning outset time moment point second millisecond \
    minute occasion sign trace";
const GARBAGE: &str = "nan undefined null infinity";

/// If the original has a word of one of these lists, the rewrite must have one of the same.
const KEPT: &[&str] = &[
    "always never ever throughout constantly stay stays remain remains",
    "after afterwards once when following upon then",
    "before prior",
    "until till",
    "while whilst during whenever if",
    "within",
    "or nor",
    "every each all always",
    "only",
    "more greater higher above over exceed exceeds >",
    "less fewer lower below under <",
    "least minimum >=",
    "most maximum <=",
    "left",
    "top",
    "bottom",
];

const TIME_UNITS: &[&str] =
    &["ms millisecond milliseconds", "s sec secs second seconds", "min mins minute minutes"];

/// A piece of a text that can be looked for in another.
#[derive(Debug, Clone, PartialEq)]
enum SearchTerm {
    Quote(String),
    /// Its value with its unit, whichever way it was written.
    Number(String),
    /// In lower case and in the singular.
    Word(String),
}

/// Why no rewrite of a clause can be right, if its words already tell.
pub fn unsayable(original: &str) -> Option<String> {
    let is_taste = |key: &str| has(TASTE, key) && !has(ALSO_PLAIN, key);
    let word = tokens(original).into_iter().find(|it| is_taste(&it.key) || has(HEDGES, &it.key))?;
    Some(format!("no rule can measure \"{}\"", word.text))
}

/// The clause `original`, read as `rewrite`; or what the rewrite loses, adds or turns round.
pub fn rewritten(original: &str, rewrite: &str) -> Result<Clause, String> {
    if let Some(why) = unsayable(original) {
        return Err(why);
    }
    let formula = one_formula(rewrite)?;
    let claim = formula.claims()[0];
    let (before, after) = (tokens(original), tokens(rewrite));
    let canonical = tokens(&claim.to_string());
    adds_nothing(&before, &after, &canonical)?;
    keeps_its_terms(&before, &after)?;
    keeps_its_logic(&before, &after, &canonical)?;
    if is_trivial(claim, &before, &after) {
        return Err("it says less than the clause does".to_owned());
    }
    Ok(Clause::new(original, formula))
}

fn one_formula(rewrite: &str) -> Result<Formula, String> {
    let clauses = super::parse(rewrite).map_err(|_| "it is not a sentence")?;
    let [clause] = <[Clause; 1]>::try_from(clauses).map_err(|_| "it is not one claim")?;
    match clause.reading {
        Ok(_) if !clause.ignored.is_empty() => {
            Err(format!("it leaves \"{}\" unjudged", clause.ignored[0]))
        }
        reading => reading.map_err(|_| "it is not understood either".to_owned()),
    }
}

fn adds_nothing(before: &[Token], after: &[Token], canonical: &[Token]) -> Result<(), String> {
    let (known, written) = (terms(before), terms(after));
    let adds = |token: &Token| Err(format!("it adds \"{}\"", token.text));
    // The formula shows which bare words were taken as text to look for.
    for text in [after, canonical] {
        for (at, token) in text.iter().enumerate().filter(|(_, token)| token.is_quoted()) {
            let names_a_step = at > 0 && text[at - 1].key.ends_with("ing") && {
                !has(VERBS, &text[at - 1].key) && !has("containing reading", &text[at - 1].key)
            };
            if !known.contains(&term(text, at)) && !is_copied(token, before, names_a_step) {
                return adds(token);
            }
        }
        let is_new = |term: SearchTerm| written.contains(&term) && !known.contains(&term);
        if let Some(at) = names(text).into_iter().find(|at| is_new(term(text, *at))) {
            return adds(&text[at]);
        }
    }
    let is_new_value = |at: &usize| match term(after, *at) {
        SearchTerm::Word(word) if !has(GARBAGE, &word) && after[*at].class != TokenClass::Code => {
            false
        }
        SearchTerm::Quote(_) => false,
        value => !known.contains(&value),
    };
    (0..after.len()).find(is_new_value).map_or(Ok(()), |at| adds(&after[at]))
}

/// Whether a quotation only puts marks around words of the original. They must be written as a
/// label is, or else "no cats" could become a search for the word.
fn is_copied(quote: &Token, before: &[Token], names_a_step: bool) -> bool {
    let words = tokens(&quote.text);
    let is_here = |at: usize| {
        let same = |(a, b): (&Token, &Token)| !a.is_quoted() && a.key == b.key;
        let is_label = is_label(before, at) || matches!(before[at].class, TokenClass::Number(_));
        (names_a_step || is_label) && before[at..].iter().zip(&words).all(same)
    };
    !words.is_empty() && (0..(before.len() + 1).saturating_sub(words.len())).any(is_here)
}

/// The quoted texts, the numbers and the names must all be there, and in their order.
fn keeps_its_terms(before: &[Token], after: &[Token]) -> Result<(), String> {
    let known = terms(before);
    let unquoted = |(at, token): (usize, &Token)| match term(after, at) {
        quote @ SearchTerm::Quote(_) if !known.contains(&quote) => terms(&tokens(&token.text)),
        term => vec![term],
    };
    let written: Vec<SearchTerm> = after.iter().enumerate().flat_map(unquoted).collect();
    let (names, mut rest) = (names(before), written.iter());
    for (at, term) in known.iter().enumerate() {
        let is_needed = !matches!(term, SearchTerm::Word(_)) || names.contains(&at);
        if is_needed && !known[..at].contains(term) && !rest.any(|other| other == term) {
            let fault = if written.contains(term) { "moves" } else { "loses" };
            return Err(format!("it {fault} \"{}\"", before[at].text));
        }
    }
    Ok(())
}

fn keeps_its_logic(before: &[Token], after: &[Token], canonical: &[Token]) -> Result<(), String> {
    let denials = |text: &[Token]| {
        let denies = |it: &&Token| has(NEGATIONS, &it.key) || has("free devoid", &it.key);
        text.iter().filter(denies).filter(|it| it.key != "nor").count()
    };
    match denials(after).cmp(&denials(before)) {
        std::cmp::Ordering::Less => return Err("it loses a negation".to_owned()),
        std::cmp::Ordering::Greater => return Err("it adds a negation".to_owned()),
        std::cmp::Ordering::Equal => {}
    }
    let is_lost = |token: &&Token| {
        let is_state = has(STATES, &token.key) || has("visible hidden invisible", &token.key);
        let is_said = |list| after.iter().chain(canonical).any(|it| has(list, &it.key));
        let mut lists = KEPT.iter().copied().filter(|list| has(list, &token.key));
        lists.next().is_some_and(|list| !is_said(list))
            || (is_state && after.iter().all(|it| it.key != token.key))
    };
    before.iter().find(is_lost).map_or(Ok(()), |token| Err(format!("it loses \"{}\"", token.text)))
}

/// Whether a description has become a claim that nearly any page meets.
fn is_trivial(claim: &Claim, before: &[Token], after: &[Token]) -> bool {
    let known = terms(before);
    let is_shared = |at: usize| {
        let token = &after[at];
        let is_general = [FUNCTION_WORDS, NEGATIONS, LINKING].iter().any(|it| has(it, &token.key));
        !is_general && !has(GENERAL, &stem(token)) && known.contains(&term(after, at))
    };
    let has_quote = after.iter().any(Token::is_quoted);
    let describes = before.iter().any(|token| has(LINKING, &token.key));
    let is_only_there = match &claim.rule {
        Rule::Sometime(it)
        | Rule::Always(it)
        | Rule::Stays(it)
        | Rule::AtEnd(it)
        | Rule::Captioned(it) => match it {
            Condition::Is(Subject::Thing(Thing { what: Description::Text(_), .. }), _) => false,
            Condition::Is(_, predicate) => *predicate == Predicate::Visible,
            _ => false,
        },
        _ => false,
    };
    let says_visible = before.iter().any(|token| has("visible shown displayed", &token.key));
    !(has_quote || (0..after.len()).any(is_shared)) || (is_only_there && describes && !says_visible)
}

fn tokens(text: &str) -> Vec<Token> {
    sentences(text).concat()
}

fn terms(text: &[Token]) -> Vec<SearchTerm> {
    (0..text.len()).map(|at| term(text, at)).collect()
}

fn term(text: &[Token], at: usize) -> SearchTerm {
    let token = &text[at];
    let next = text.get(at + 1).map_or("", |next| &next.key);
    let time_unit = TIME_UNITS.iter().position(|unit| has(unit, next));
    match (&token.class, quantity(token)) {
        (TokenClass::Quoted | TokenClass::Backticked, _) => SearchTerm::Quote(token.text.clone()),
        (_, Some(quantity)) => SearchTerm::Number(format!("{quantity} {time_unit:?}")),
        // "Second" after a number is its unit.
        (TokenClass::Ordinal(n), _) if at == 0 || quantity(&text[at - 1]).is_none() => {
            SearchTerm::Number(format!("{n}th"))
        }
        _ => SearchTerm::Word(stem(token)),
    }
}

fn quantity(token: &Token) -> Option<String> {
    let place = |list: &str| list.split_whitespace().position(|word| word == token.key);
    match &token.class {
        TokenClass::Number(it) => Some(format!("{} {:?}", it.value, it.unit)),
        _ => Some(format!("{} None", place(NUMBER_WORDS).or(place(TENS).map(|n| 20 + 10 * n))?)),
    }
}

fn stem(token: &Token) -> String {
    singular(&token.key).unwrap_or_else(|| token.key.clone())
}

/// Whether a token is written as a label or a code is, and not as prose.
fn is_label(text: &[Token], at: usize) -> bool {
    let token = &text[at];
    token.class == TokenClass::Code || (at > 0 && token.is_capitalised() && token.key != "i")
}

/// The places of the words that name things: labels, and the words after a determiner or at the
/// very start, up to the first that looks like a verb.
fn names(text: &[Token]) -> Vec<usize> {
    let mut names = Vec::new();
    let mut run = Some(0);
    for (at, token) in text.iter().enumerate() {
        let key = token.key.as_str();
        let next = text.get(at + 1).map_or("", |next| &next.key);
        let is_before_verb = has(LINKING, next) || has(VERBS, next);
        let looks_like_verb = key.ends_with("ing")
            || (run != Some(0) && (key.ends_with("ed") || singular(key).is_some()));
        let is_noun = token.class == TokenClass::Word
            && is_plain_word(key)
            && (is_before_verb || !looks_like_verb || (at > 0 && run == Some(0)));
        run = match run {
            _ if has(DETERMINERS, key) => Some(0),
            Some(length) if is_noun || token.is_quoted() => Some(length + 1),
            _ => None,
        };
        let is_name = (run.is_some() && is_noun) || has(GARBAGE, key);
        let is_label =
            is_label(text, at) && (token.class == TokenClass::Code || is_plain_word(key));
        if (is_name || is_label) && !has(GENERAL, &stem(token)) {
            names.push(at);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is an original, a rewrite, and the refusal or `ok`.
    #[test]
    fn only_faithful_rewrites_are_taken() {
        let mut wrong = Vec::new();
        for line in include_str!("rewrites.txt").lines().filter(|line| !line.starts_with('#')) {
            let [original, rewrite, wanted] = line.split(" | ").collect::<Vec<_>>()[..] else {
                panic!("malformed: {line}")
            };
            let found = rewritten(original, rewrite).err().unwrap_or_else(|| "ok".to_owned());
            if found != wanted {
                wrong.push(format!("{line}\n    got: {found}"));
            }
        }
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}

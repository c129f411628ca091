//! From sentences to parts of the criteria, each with its claims or with none.

mod spec;

use std::cell::Cell;
use std::ops::Range;

use loop_formula::{Claim, Condition, Description, Formula, Predicate, Rule, Window};

use super::choice::{grammar_wins, mended};
use super::footage::FootageReader;
use super::given::{place, premise};
use super::grammar::Parser;
use super::heading::distribute;
use super::meaning::{brought_about, formula, moved};
use super::sentence::{Context, PieceMeaning, SentencePiece, pieces};
use super::ticket::TicketReader;
use super::token::{Token, TokenizedSentence, sentences};
use super::vocabulary::Vocabulary;
use super::words::{NEGATIONS, has};

/// The share of the fuel that one sentence may use, so that it leaves the others readable.
const FUEL_PER_TOKEN: u64 = 60_000;
const FUEL_PER_SENTENCE: u64 = 3_000_000;
/// The most bytes in a formula that is typed as criteria.
const MAX_EXACT: usize = 2_000;

/// Words that English would take apart, where the exact language means one thing by them.
const EXACT_WORDS: &[&str] = &[
    "as it was before ",
    "the characters ",
    "garbage text",
    "text about ",
    " as its ",
    " showing ",
    "both ",
];

/// A stretch of the criteria, and its claims if it is understood.
#[derive(Default)]
pub(super) struct CriteriaPart {
    pub(super) span: Range<usize>,
    pub(super) claims: Option<Vec<Claim>>,
    /// The formula that it is, word for word.
    pub(super) exact: Option<Formula>,
    /// The bytes that are context.
    pub(super) ignored: Vec<Range<usize>>,
    /// Whether it is not understood because reading it took too long.
    pub(super) is_too_long: bool,
    /// Whether it is an arrival that follows other clauses and ends its sentence.
    is_last_stop: bool,
    /// Whether it tells what the script brings about.
    is_outcome: bool,
    has_script: bool,
    /// Whether it was read by its own words, with none marked as names or left out as context.
    pub(super) is_plain: bool,
    /// The same, but for any context that it ignores.
    pub(super) is_strict: bool,
    /// Its conditions, if it can be followed by "then".
    stages: Option<Vec<Condition>>,
    /// Whether it says what is first, and nothing has followed yet.
    is_first: bool,
}

impl CriteriaPart {
    /// Its formulas, as they will be read back from the store. Nothing if it is not understood.
    pub(super) fn formulas(&self, text: &str) -> Option<Vec<Formula>> {
        let stored = |claim: &Claim| {
            let outcome = self.is_outcome.then(|| brought_about(claim)).flatten();
            let outcome = outcome.or_else(|| self.has_script.then(|| moved(claim, text))?);
            let formula =
                outcome.unwrap_or_else(|| formula(claim.clone(), text, self.is_last_stop));
            Formula::parse(&formula.to_string())
        };
        match &self.exact {
            Some(exact) => Some(vec![exact.clone()]),
            None => self.claims.as_ref()?.iter().map(stored).collect(),
        }
    }
}

/// The bytes of some tokens, with the brackets that close after them.
fn bytes(criteria: &str, tokens: &[Token]) -> Range<usize> {
    let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
    let open = tokens.iter().filter(|it| it.text == "(").count();
    let closed = criteria[span.clone()].matches(')').count();
    let closing = criteria[span.end..].bytes().take_while(|it| *it == b')').count();
    span.start..span.end + closing.min(open.saturating_sub(closed))
}

/// Reads criteria, spending at most the fuel that is left.
pub(super) fn read(
    criteria: &str,
    lines: Vec<TokenizedSentence>,
    vocabulary: &Vocabulary,
    fuel: &Cell<u64>,
) -> Vec<CriteriaPart> {
    let scenario = lines.iter().flat_map(|line| &line.tokens).any(|token| token.key == "then");
    let mut reader = Reader {
        criteria,
        vocabulary,
        parts: Vec::new(),
        context: Context::default(),
        waiting: None,
        ticket: TicketReader::default(),
        footage: FootageReader::default(),
    };
    let (mut given, mut premises_at) = (false, Vec::new());
    for sentence in distribute(lines) {
        let tokens = vocabulary.quote_titles(&sentence.wordings[0]);
        let share =
            fuel.get().min(FUEL_PER_SENTENCE).min(FUEL_PER_TOKEN * (tokens.len() as u64 + 5));
        let (own, from) = (Cell::new(share), reader.parts.len());
        let first = tokens[0].key.as_str();
        given = scenario
            && (matches!(first, "given" | "scenario" | "feature") || (given && first == "and"));
        let opens = |token: &Token| matches!(token.key.as_str(), "when" | "then");
        let split = if given { tokens.iter().position(opens).unwrap_or(tokens.len()) } else { 0 };
        if matches!(first, "given" | "and") && split > 1 {
            reader.premises(&tokens[1..split], &own);
            premises_at.extend(from..reader.parts.len());
        }
        given &= split == tokens.len();
        match sentence.under_heading {
            Some(span) => reader.line_under_heading(&sentence.wordings, span, &own),
            None if split == 0 => reader.any_way(&tokens, &sentence.wordings[0], &own),
            None if split < tokens.len() => reader.sentence(&tokens[split..], &own),
            None => {}
        }
        reader.parts.iter_mut().skip(from).for_each(|part| part.is_too_long = own.get() == 0);
        fuel.set(fuel.get() - (share - own.get()));
    }
    let Reader { mut parts, waiting, .. } = reader;
    parts.extend(waiting.map(|span| CriteriaPart { span, ..CriteriaPart::default() }));
    // Without what follows it, a "first" would be lost.
    parts.iter_mut().filter(|it| it.is_first).for_each(|it| it.claims = None);
    allow_stated_pauses(&mut parts);
    for at in premises_at {
        if let Some((premise, later)) = parts[at..].split_first_mut() {
            place(premise, later);
        }
    }
    parts
}

struct Reader<'a> {
    criteria: &'a str,
    vocabulary: &'a Vocabulary,
    parts: Vec<CriteriaPart>,
    context: Context,
    /// A step that stood alone, and that no clause has followed yet.
    waiting: Option<Range<usize>>,
    ticket: TicketReader,
    footage: FootageReader,
}

impl Reader<'_> {
    /// Reads a sentence by its grammar or, where that is not sure of it, as a ticket.
    fn either_way(&mut self, tokens: &[Token], raw: &[Token], fuel: &Cell<u64>) {
        let (from, is_free) = (self.parts.len(), self.context.setting.is_empty());
        self.sentence(tokens, fuel);
        let Some(ticket) = self.ticket.read(raw, self.vocabulary) else { return };
        if !is_free || grammar_wins(&self.parts[from..], &ticket, self.vocabulary) {
            return;
        }
        let grammar = self.parts.split_off(from);
        let told = ticket.said.into_iter().map(|it| CriteriaPart {
            span: bytes(self.criteria, &raw[it.tokens]),
            exact: it.formula.and_then(|it| Formula::parse(&it.to_string())),
            ignored: it.ignored.into_iter().map(|it| bytes(self.criteria, &raw[it])).collect(),
            ..CriteriaPart::default()
        });
        self.parts.extend(mended(told.collect(), grammar));
    }

    fn sentence(&mut self, tokens: &[Token], fuel: &Cell<u64>) {
        self.context.end_sentence();
        let span = bytes(self.criteria, tokens);
        let exact = typed(&self.criteria[span.clone()]).filter(|it| has_plain_names(it, fuel));
        let pieces = pieces(tokens, &self.context, self.vocabulary, fuel);
        let is_read =
            pieces.iter().all(|piece| matches!(piece.reading, PieceMeaning::Clause { .. }));
        // English has idioms that the exact language lacks, so it goes first where it can read all
        // of a sentence. It has no brackets, though, and takes an address for a whole path.
        let goes_first = |exact: &Formula| {
            let outside: String = self.criteria[span.clone()].split('"').step_by(2).collect();
            let is_request = |it: &Condition| matches!(it, Condition::Is(_, Predicate::Requests(filter)) if filter.url.is_some());
            let has_request =
                exact.claims().iter().any(|claim| claim.rule.conditions().iter().any(is_request));
            self.context.setting.is_empty()
                && (has_request
                    || outside.replace("[object", "").contains(['(', '['])
                    || EXACT_WORDS.iter().any(|it| outside.contains(it)))
        };
        if let Some(exact) = exact.filter(|it| !is_read || goes_first(it)) {
            self.context = pieces
                .last()
                .filter(|_| is_read)
                .map_or_else(|| self.context.clone(), |it| it.context.clone());
            self.waiting = None;
            return self.parts.push(CriteriaPart {
                span,
                exact: Some(exact),
                ..CriteriaPart::default()
            });
        }
        for piece in pieces {
            let span = bytes(self.criteria, &tokens[piece.tokens.clone()]);
            let follows = piece.then && self.waiting.is_none();

            match piece.reading {
                PieceMeaning::Setting if piece.context.setting == self.context.setting => {}
                PieceMeaning::Setting => self.waiting = Some(span),
                PieceMeaning::Unread => {
                    self.waiting = None;
                    self.parts.push(CriteriaPart { span, ..CriteriaPart::default() });
                }
                PieceMeaning::Clause { claims, stage, retold, is_outcome, .. } => {
                    let mut ignored: Vec<_> = piece
                        .ignored
                        .iter()
                        .chain(&retold)
                        .map(|it| bytes(self.criteria, &tokens[it.clone()]))
                        .collect();
                    ignored.sort_by_key(|it| it.start);
                    ignored.dedup_by(|later, earlier| later.end <= earlier.end);
                    self.waiting = None;
                    let stages = stage.map(|stage| vec![*stage]);
                    let is_last_stop = piece.tokens.start > 0
                        && piece.tokens.end == tokens.len()
                        && piece.context.has_arrived();
                    add(
                        &mut self.parts,
                        CriteriaPart {
                            span,
                            claims: Some(claims),
                            is_plain: piece.is_plain && ignored.is_empty(),
                            is_strict: piece.is_plain,
                            ignored,
                            is_last_stop,
                            is_outcome,
                            has_script: self.vocabulary.has_steps(),
                            stages,
                            is_first: piece.is_first,
                            ..CriteriaPart::default()
                        },
                        follows,
                    );
                }
            }
            self.context = piece.context;
        }
    }

    /// A line with its heading, in the first wording that is one clause.
    fn line_under_heading(
        &mut self,
        wordings: &[Vec<Token>],
        span: Range<usize>,
        fuel: &Cell<u64>,
    ) {
        let context = Context::under(&self.context);
        let read = |tokens: &Vec<Token>| match <[SentencePiece; 1]>::try_from(pieces(
            tokens,
            &context,
            self.vocabulary,
            fuel,
        )) {
            Ok([SentencePiece { reading: PieceMeaning::Clause { claims, .. }, ignored, .. }])
                if ignored.is_empty() =>
            {
                Some(claims)
            }
            _ => None,
        };
        self.waiting = None;
        self.parts.push(CriteriaPart {
            span,
            claims: wordings.iter().find_map(read),
            ..CriteriaPart::default()
        });
    }

    /// The parts of a `Given` that can be checked, or that deny something and so must not go unseen.
    fn premises(&mut self, tokens: &[Token], fuel: &Cell<u64>) {
        let tokens = &tokens
            [..tokens.len() - usize::from(tokens.last().is_some_and(|last| last.key == ","))];
        let part = |piece: SentencePiece| {
            let own = &tokens[piece.tokens];
            let claims: Vec<Claim> = match &piece.reading {
                PieceMeaning::Clause { claims, .. } => claims.iter().filter_map(premise).collect(),
                _ => Vec::new(),
            };
            let denies = own.iter().any(|token| has(NEGATIONS, &token.key));
            let span = own.first()?.span.start..own.last()?.span.end;
            let claims = Some(claims).filter(|claims| !claims.is_empty());
            (claims.is_some() || denies).then(|| CriteriaPart {
                span,
                claims,
                ..CriteriaPart::default()
            })
        };
        let pieces = pieces(tokens, &Context::default(), &Vocabulary::default(), fuel);
        self.parts.extend(pieces.into_iter().filter_map(part));
    }
}

/// The formula that a sentence is, word for word.
fn typed(sentence: &str) -> Option<Formula> {
    Some(sentence).filter(|it| it.len() <= MAX_EXACT).and_then(Formula::parse)
}

/// Whether English takes each name for a name too. To the exact language "the modal" would be one.
fn has_plain_names(formula: &Formula, fuel: &Cell<u64>) -> bool {
    let is_plain = |what: &Description| match what {
        Description::Named(named) if named.name.is_some() && !named.quoted => {
            let bare = Description::Named(loop_formula::Named { saying: None, ..named.clone() });
            let phrase =
                loop_formula::Thing::new(loop_formula::Pick::The, bare.clone()).to_string();
            Parser::new(&sentences(&phrase).concat(), fuel, &Vocabulary::default(), false)
                .names(&bare)
        }
        _ => true,
    };
    formula.claims().iter().flat_map(|claim| claim.things()).all(|it| is_plain(&it.what))
}

/// "Keeps moving" rules out any freeze, unless another clause says how long one may be.
fn allow_stated_pauses(parts: &mut [CriteriaPart]) {
    let exact = parts.iter().flat_map(|part| part.exact.iter().flat_map(Formula::claims));
    let claims = parts.iter().flat_map(|part| part.claims.iter().flatten()).chain(exact);
    let limited: Vec<Rule> = claims
        .filter_map(|claim| match &claim.rule {
            Rule::AtMost(_, frozen @ Condition::Is(_, Predicate::Frozen)) => {
                Some(Rule::Never(frozen.clone()))
            }
            _ => None,
        })
        .collect();
    for claims in parts.iter_mut().filter_map(|part| part.claims.as_mut()) {
        if claims.iter().any(|claim| {
            matches!(claim.rule, Rule::Sometime(Condition::Is(_, Predicate::Moves(_))))
        }) {
            claims.retain(|claim| !limited.contains(&claim.rule));
        }
    }
}

/// Adds a part, as the next stage of the one before if "then" joins them.
fn add(parts: &mut Vec<CriteriaPart>, part: CriteriaPart, then: bool) {
    let window =
        |part: &CriteriaPart| part.claims.iter().flatten().next().map(|claim| claim.window.clone());
    if let (true, Some(last), Some([stage])) = (then, parts.last_mut(), part.stages.as_deref())
        && let (Some(shared), true) = (
            window(last),
            window(last) == window(&part) || window(&part) == Some(Window::default()),
        )
        && let Some(stages) = &mut last.stages
    {
        // That a thing is gone already says that it came first, and also that it stays away.
        let leaves = matches!((stages.last(), stage), (Some(Condition::Is(a, Predicate::Visible)), Condition::Is(b, Predicate::Gone)) if a == b);
        if !leaves || stages.len() > 1 {
            stages.push(stage.clone());
            last.claims = Some(vec![Claim { window: shared, rule: Rule::InOrder(stages.clone()) }]);
            last.span.end = part.span.end;
            last.is_first = false;
            last.ignored.extend(part.ignored);
            return;
        }
    }
    parts.last_mut().into_iter().for_each(|last| last.is_first &= !then);
    parts.push(part);
}

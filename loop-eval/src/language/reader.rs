//! From sentences to clauses: where one ends, and what it takes over from those before it.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;

use super::audit::keeps_everything;
use super::given::{place, premise};
use super::grammar::{Parser, Previous, Shape, Statement};
use super::meaning::{Mark, Noun, claims, stage};
use super::repair::corrections;
use super::token::Token;
use super::words::{NEGATIONS, has, is_plain_word};
use crate::claim::{Claim, Condition, Predicate, Rule, Window};

const SEPARATORS: &str = ",? and/but/yet/plus/so then/later/subsequently?|, where/whereupon|\
    ,? after which|,? then|,/is/and? followed by|should/must be followed by|\
    and is followed by|,|:";
const THEN: &str = ",? and/but? then/later/subsequently|,/is/and? followed by|\
    should/must be followed by|and is followed by|,? and? next|,? and? after that";
/// Words that open a step, where the sentence could also be taken for a claim.
const INSTRUCTIONS: &str = "click|press|tap|type|enter|fill|hover|drag|visit|when|after|thanks";
/// Words that open a clause with no separator.
const OPENERS: &str = "with|without|on a";
/// Words that make the clause beside them conditional.
const CONDITIONS: &str =
    "if|when|whenever|after|before|once|while|unless|except|until|provided|only|or|otherwise";

/// A stretch of the criteria, and its claims if it is understood.
pub(super) struct Part {
    pub(super) span: Range<usize>,
    pub(super) claims: Option<Vec<Claim>>,
    /// Its conditions, if it can be followed by "then".
    stages: Option<Vec<Condition>>,
}

/// What earlier clauses leave for later ones.
#[derive(Clone, Default)]
struct Context {
    previous: Option<Statement>,
    lost: bool,
    /// What a clause earlier in the sentence opened with.
    governing: Vec<Mark>,
    /// A step that stood alone: "When I click Save".
    setting: Vec<Mark>,
}

#[derive(Clone)]
enum Reading {
    Clause { claims: Vec<Claim>, stage: Option<Box<Condition>>, shape: Shape, verbless: bool },
    Setting,
    Unread,
}

#[derive(Clone)]
struct Piece {
    reading: Reading,
    tokens: Range<usize>,
    then: bool,
    context: Context,
}

/// Reads criteria, spending at most the fuel that is left.
pub(super) fn read(sentences: &[Vec<Token>], fuel: &Cell<u64>) -> Vec<Part> {
    let (mut parts, mut context) = (Vec::new(), Context::default());
    let mut waiting: Option<Range<usize>> = None;
    let scenario = sentences.iter().flatten().any(|token| token.key == "then");
    let mut given = false;
    let mut premises_at = Vec::new();
    for sentence in sentences {
        let first = sentence[0].key.as_str();
        given = scenario
            && (matches!(first, "given" | "scenario" | "feature") || (given && first == "and"));
        let opens = |token: &Token| matches!(token.key.as_str(), "when" | "then");
        let split =
            if given { sentence.iter().position(opens).unwrap_or(sentence.len()) } else { 0 };
        let (premised, tokens) = sentence.split_at(split);
        if matches!(first, "given" | "and") && split > 1 {
            let from = parts.len();
            parts.extend(premises(&premised[1..], fuel));
            premises_at.extend(from..parts.len());
        }
        given &= tokens.is_empty();
        context.governing.clear();
        for piece in pieces(tokens, &context, fuel) {
            let span = tokens[piece.tokens.start].span.start..tokens[piece.tokens.end - 1].span.end;
            let follows = piece.then && waiting.is_none();
            match piece.reading {
                Reading::Setting if piece.context.setting == context.setting => {}
                Reading::Setting => waiting = Some(span),
                Reading::Unread => {
                    waiting = None;
                    parts.push(Part { span, claims: None, stages: None });
                }
                Reading::Clause { claims, stage, .. } => {
                    waiting = None;
                    add(
                        &mut parts,
                        Part {
                            span,
                            claims: Some(claims),
                            stages: stage.map(|stage| vec![*stage]),
                        },
                        follows,
                    );
                }
            }
            context = piece.context;
        }
    }
    parts.extend(waiting.map(|span| Part { span, claims: None, stages: None }));
    allow_stated_pauses(&mut parts);
    for at in premises_at {
        if let Some((premise, later)) = parts[at..].split_first_mut() {
            place(premise, later);
        }
    }
    parts
}

/// "Keeps moving" rules out any freeze, unless another clause says how long one may be.
fn allow_stated_pauses(parts: &mut [Part]) {
    let claims = parts.iter().flat_map(|part| part.claims.iter().flatten());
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

/// The parts of a `Given` that can be checked, or that deny something and so must not go unseen.
fn premises(tokens: &[Token], fuel: &Cell<u64>) -> Vec<Part> {
    let tokens =
        &tokens[..tokens.len() - usize::from(tokens.last().is_some_and(|last| last.key == ","))];
    let part = |piece: Piece| {
        let own = &tokens[piece.tokens];
        let claims: Vec<Claim> = match &piece.reading {
            Reading::Clause { claims, .. } => claims.iter().filter_map(premise).collect(),
            _ => Vec::new(),
        };
        let denies = own.iter().any(|token| has(NEGATIONS, &token.key));
        let span = own.first()?.span.start..own.last()?.span.end;
        let claims = Some(claims).filter(|claims| !claims.is_empty());
        (claims.is_some() || denies).then_some(Part { span, claims, stages: None })
    };
    pieces(tokens, &Context::default(), fuel).into_iter().filter_map(part).collect()
}

/// Where a sentence goes on after a label such as "Checkout:".
fn label_end(tokens: &[Token]) -> Option<usize> {
    let colon = tokens.iter().take(4).position(|token| token.key == ":").filter(|at| *at > 0)?;
    let neutral = |token: &Token| {
        is_plain_word(&token.key) && !has("actual current observed wrong", &token.key)
    };
    tokens[..colon].iter().all(neutral).then_some(colon)
}

/// Adds a part, as the next stage of the one before if "then" joins them.
fn add(parts: &mut Vec<Part>, part: Part, then: bool) {
    let window =
        |part: &Part| part.claims.iter().flatten().next().map(|claim| claim.window.clone());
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
            return;
        }
    }
    parts.push(part);
}

/// A sentence's pieces, with typos corrected if that makes all of it readable.
fn pieces(tokens: &[Token], context: &Context, fuel: &Cell<u64>) -> Vec<Piece> {
    let spellings = corrections(tokens);
    for tokens in &spellings {
        let sentence = Sentence { tokens, parser: Parser::new(tokens, fuel) };
        let from = |at| sentence.whole(at, context, &mut HashSet::new());
        let opens_whole = |pieces: &Vec<Piece>| {
            matches!(
                pieces.first(),
                Some(Piece {
                    reading: Reading::Clause { shape: Shape::Whole, .. } | Reading::Setting,
                    ..
                })
            )
        };
        if let Some(pieces) = from(0).or_else(|| from(label_end(tokens)?).filter(opens_whole)) {
            return pieces;
        }
    }
    Sentence { tokens: &spellings[0], parser: Parser::new(&spellings[0], fuel) }.in_part(context)
}

struct Sentence<'a> {
    tokens: &'a [Token],
    parser: Parser<'a>,
}

impl Sentence<'_> {
    fn whole(
        &self,
        at: usize,
        context: &Context,
        dead_ends: &mut HashSet<usize>,
    ) -> Option<Vec<Piece>> {
        if at == self.tokens.len() {
            return Some(Vec::new());
        } else if dead_ends.contains(&at) {
            return None;
        }
        let mut pieces = self.pieces_at(at, context);
        // In "the cart updates and the total is 5", "the cart updates" is no noun of a list.
        let is_whole =
            |piece: &Piece| matches!(piece.reading, Reading::Clause { shape: Shape::Whole, .. });
        let longest = pieces.first().map_or(0, |piece| piece.tokens.end);
        let ends_clause = |piece: &Piece| {
            let verb = matches!(piece.reading, Reading::Clause { verbless: false, shape, .. } if shape != Shape::Noun);
            let end = piece.tokens.end;
            verb && end < longest
                && self.parser.eat(end, ",? and").is_some()
                && self.pieces_at(end, &piece.context).iter().any(is_whole)
        };
        let cut = pieces.iter().rposition(ends_clause);
        if let Some(cut) = cut {
            pieces[..=cut].rotate_right(1);
        }
        for piece in pieces {
            if let Some(rest) = self.whole(piece.tokens.end, &piece.context, dead_ends) {
                return Some([vec![piece], rest].concat());
            }
        }
        dead_ends.insert(at);
        None
    }

    /// Reads what can be read of a sentence that cannot be read whole.
    fn in_part(&self, context: &Context) -> Vec<Piece> {
        let (mut pieces, mut context, mut at) = (Vec::<Piece>::new(), context.clone(), 0);
        let sound = |at: usize, context: &Context| {
            let mut pieces = self.pieces_at(at, context).into_iter();
            pieces.find(|piece| matches!(piece.reading, Reading::Clause { verbless: false, .. }))
        };
        while at < self.tokens.len() {
            let piece = sound(at, &context).unwrap_or_else(|| {
                let context = Context { previous: None, lost: true, ..context.clone() };
                let mut start = self.parser.skip(at, SEPARATORS).min(self.tokens.len() - 1);
                // In "no toast with a frown", what is not understood narrows the noun.
                let narrows = self.parser.eat(at, "with").is_some()
                    && matches!(
                        pieces.last(),
                        Some(Piece { reading: Reading::Clause { shape: Shape::Noun, .. }, .. })
                    );
                let conditional = narrows || self.parser.eat(start, CONDITIONS).is_some();
                let resumes = |at: &usize| {
                    // What has no subject of its own may belong to what was not understood, and to its "not".
                    let denies =
                        self.tokens[start..*at].iter().any(|token| has(NEGATIONS, &token.key));
                    let stands = |piece: Piece| {
                        !denies
                            || !matches!(
                                piece.reading,
                                Reading::Clause { shape: Shape::Subjectless, .. }
                            )
                    };
                    self.parser.eat(*at, SEPARATORS).is_some()
                        && sound(*at, &context).is_some_and(stands)
                };
                let end = (start + 1..self.tokens.len()).find(resumes).filter(|_| !conditional);
                if conditional && let Some(last) = pieces.pop() {
                    start = last.tokens.start;
                }
                Piece {
                    reading: Reading::Unread,
                    tokens: start..end.unwrap_or(self.tokens.len()),
                    then: false,
                    context,
                }
            });
            (at, context) = (piece.tokens.end, piece.context.clone());
            pieces.push(piece);
        }
        pieces
    }

    fn is_boundary(&self, at: usize) -> bool {
        at == self.tokens.len()
            || self.parser.eat(at, SEPARATORS).is_some()
            || self.parser.eat(at, OPENERS).is_some()
    }

    /// The ways to read one piece from here, the longest first.
    fn pieces_at(&self, at: usize, context: &Context) -> Vec<Piece> {
        let start = self.parser.skip(at, SEPARATORS);
        let then = self.parser.eat(at, THEN).is_some();
        let previous = match &context.previous {
            Some(statement) => Previous::Clause(statement),
            None if context.lost => Previous::Unread,
            None => Previous::Nothing,
        };
        let mut pieces: Vec<Piece> = Vec::new();
        let mut statements = self.parser.statements(start, previous);
        // Words are taken for a mere circumstance only if they have no other reading.
        statements.sort_by_key(|(statement, _)| {
            statement.front.iter().chain(&statement.marks).any(|mark| *mark == Mark::Unobservable)
        });
        for (statement, end) in statements {
            if self.is_boundary(end) && pieces.iter().all(|piece| piece.tokens.end != end) {
                pieces.extend(self.clause(statement, start..end, then, context));
            }
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.tokens.end));
        let mut settings = self.parser.fronts(start, &Noun::page());
        settings.retain(|(marks, end)| {
            *end == self.tokens.len()
                && marks.iter().all(|mark| {
                    (!mark.is_adverb() && *mark != Mark::Unobservable) || *mark == Mark::OnLoad
                })
        });
        settings.extend(self.parser.instructions(start).into_iter().rev());
        for (marks, end) in
            settings.into_iter().filter(|(_, end)| self.is_boundary(*end) && *end > start)
        {
            let setting =
                if marks.iter().any(Mark::is_anchor) { marks } else { context.setting.clone() };
            let context = Context { setting, ..Context::default() };
            let plainly = end == self.tokens.len()
                && self.parser.eat(start, INSTRUCTIONS).is_some()
                && !pieces.first().is_some_and(|piece| matches!(piece.reading, Reading::Setting));
            let piece = Piece { reading: Reading::Setting, tokens: start..end, then, context };
            pieces.insert(if plainly { 0 } else { pieces.len() }, piece);
        }
        if self.parser.is_spent() { Vec::new() } else { pieces }
    }

    fn clause(
        &self,
        statement: Statement,
        tokens: Range<usize>,
        then: bool,
        context: &Context,
    ) -> Option<Piece> {
        let own = [statement.front.clone(), statement.marks.clone()].concat();
        let anchored = own.iter().any(Mark::is_anchor);
        let first = context.previous.as_ref().is_some_and(|last| {
            last.front.iter().chain(&last.marks).any(|mark| *mark == Mark::First)
        });
        if own.contains(&Mark::Later) && !first {
            return None;
        }
        let apart = anchored
            && context.previous.as_ref().is_some_and(|last| last.marks.iter().any(Mark::is_anchor));
        let then = (then && !apart)
            || (first && own.iter().any(|mark| matches!(mark, Mark::Later | Mark::AtEnd)));
        let timed = own.iter().any(|mark| mark.is_adverb() && *mark != Mark::Not);
        let mut marks: Vec<Mark> = context
            .governing
            .iter()
            .filter(|mark| {
                if mark.is_adverb() {
                    !timed && !mark.negates() && statement.shape != Shape::Noun
                } else {
                    !anchored
                }
            })
            .cloned()
            .collect();
        let fault = statement.facts.iter().any(|fact| fact.is_fault());
        if !anchored && !fault && !marks.iter().any(Mark::is_anchor) {
            marks.extend(context.setting.iter().cloned());
        }
        // The "not" of `does not fail with "X"` reaches into what follows "with".
        let reached = self.tokens[tokens.start].key == "with"
            && self.parser.eat(tokens.start, "with no/nothing/zero/0").is_none()
            && context.previous.as_ref().is_some_and(|last| last.marks.contains(&Mark::Not));
        if reached || context.governing.iter().any(Mark::negates) {
            return None;
        }
        marks.extend(own.iter().cloned());
        let claims = claims(&marks, &statement.facts).filter(|claims| !claims.is_empty())?;
        if !keeps_everything(self.tokens, tokens.clone(), &own, &claims) {
            return None;
        }
        let verbless = statement.shape != Shape::Whole
            && !statement.subject.is_denied()
            && statement.shape != Shape::Subjectless;
        let (stage, shape) = (stage(&marks, &statement.facts).map(Box::new), statement.shape);
        let opened = statement.front.iter().any(|mark| mark.is_anchor() || mark.is_adverb());
        let governing = if opened { statement.front.clone() } else { context.governing.clone() };
        let context = Context {
            previous: Some(statement),
            lost: false,
            governing,
            setting: context.setting.clone(),
        };
        Some(Piece {
            reading: Reading::Clause { claims, stage, shape, verbless },
            tokens,
            then,
            context,
        })
    }
}

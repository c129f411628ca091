//! From one sentence to clauses: where one ends, and what it takes over from those before it.

mod clause;
mod strain;

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;

use loop_formula::{Anchor, Claim, Condition};

use super::grammar::{ClauseShape, Parser, PreviousClause, Referents, Statement};
use super::meaning::{Mark, Noun, Said};
use super::token::{Token, TokenClass};
use super::typo::corrections;
use super::vocabulary::Vocabulary;
use super::words::{COPULAS, NEGATIONS, NUMBER_WORDS, TASTE, UNSEEN, VERBS, has, is_plain_word};

/// The most words and marks in a sentence that is read.
const MAX_TOKENS: usize = 600;

const SEPARATORS: &str = ",? and/but/yet/plus/so then/later/subsequently?|, where/whereupon|\
    ,? after which|,? then|,/is/and? followed by|should/must be followed by|\
    and is followed by|,|:|, while/whilst|,? whereas|,? and so|,? as well as|,? and also";
/// After a "while" with no comma, these make it a contrast and not a time.
const PERSISTING: &str = "stay stays remain remains keeps keep keeping still unchanged";
const THEN: &str = ",? and/but? then/later/subsequently|,/is/and? followed by|\
    should/must be followed by|and is followed by|,? and? next|,? and? after that";
/// Words that open a step, where the sentence could also be taken for a claim.
const INSTRUCTIONS: &str = "click|press|tap|type|enter|fill|hover|drag|visit|when|after|thanks";
/// Words that open a clause with no separator.
const OPENERS: &str = "with|without|on a|starting/beginning/ending with";
/// Words that make the clause beside them conditional.
const CONDITIONS: &str =
    "if|when|whenever|after|before|once|while|unless|except|until|provided|only|or|otherwise";

/// What earlier clauses leave for later ones.
#[derive(Clone, Default)]
pub(super) struct Context {
    previous: Option<Statement>,
    lost: bool,
    /// Whether the sentence has told of people or of the script, as a ticket does.
    is_ticket: bool,
    /// The place that a clause earlier in the sentence opened with.
    place: Option<Box<Noun>>,
    referents: Referents,
    /// What a clause earlier in the sentence opened with.
    governing: Vec<Mark>,
    /// A step that stood alone: "When I click Save".
    pub(super) setting: Vec<Mark>,
}

impl Context {
    /// Leaves behind what holds for one sentence alone, and the places of its tokens.
    pub(super) fn end_sentence(&mut self) {
        (self.governing, self.place, self.is_ticket) = (Vec::new(), None, false);
        let Referents { one, many, place, .. } = &mut self.referents;
        let subjects = self.previous.iter_mut().flat_map(|statement| {
            for marks in [
                &mut statement.front,
                &mut statement.marks,
                &mut statement.cause,
                &mut statement.inherited,
            ] {
                marks.retain(|it| !matches!(it, Mark::Step(_) | Mark::Ignored(_) | Mark::Told(_)));
            }
            &mut statement.subject.nouns
        });
        for noun in subjects.chain(one).chain(many).chain(place) {
            (noun.span, noun.ignored) = (0..0, Vec::new());
            noun.fresh = noun.fresh.take().map(|_| 0..0);
        }
    }

    /// Whether the last clause told of coming to a page.
    pub(super) fn has_arrived(&self) -> bool {
        self.previous
            .as_ref()
            .is_some_and(|it| matches!(it.said.as_deref(), Some(Said::Arrives(..))))
    }

    /// What a line under a heading starts from: the step that governs it, and no clause before.
    pub(super) fn under(outer: &Self) -> Self {
        Self { setting: outer.setting.clone(), ..Self::default() }
    }
}

#[derive(Clone)]
pub(super) enum PieceMeaning {
    Clause {
        claims: Vec<Claim>,
        stage: Option<Box<Condition>>,
        shape: ClauseShape,
        verbless: bool,
        /// The tokens that describe a step, and that its formula has no need of.
        retold: Vec<Range<usize>>,
        /// Whether it tells what the script brings about, as a ticket does.
        is_outcome: bool,
    },
    Setting,
    Unread,
}

#[derive(Clone)]
pub(super) struct SentencePiece {
    pub(super) reading: PieceMeaning,
    pub(super) tokens: Range<usize>,
    /// The tokens that are context.
    pub(super) ignored: Vec<Range<usize>>,
    pub(super) then: bool,
    /// Whether it says what is first, so that a later clause must say what follows.
    pub(super) is_first: bool,
    /// See [`strain`].
    is_strained: bool,
    /// Whether it is a whole clause that its own words suffice for.
    pub(super) is_plain: bool,
    pub(super) context: Context,
}

/// Where a sentence goes on after a label such as "Checkout:".
fn label_end(tokens: &[Token]) -> Option<usize> {
    let colon =
        tokens.iter().take(5).position(|it| it.key == ":" || it.is_arrow()).filter(|at| *at > 0)?;
    let neutral = |token: &Token| {
        (is_plain_word(&token.key)
            || token.is_quoted()
            || token.is_capitalised() && !has(NEGATIONS, &token.key))
            && !has("actual current observed wrong", &token.key)
    };
    tokens[..colon].iter().all(neutral).then_some(colon)
}

/// A sentence's pieces. It is read by its own words if that makes all of it readable with no strain,
/// else with names marked by capitals and by the vocabulary, else with its likely typos corrected.
pub(super) fn pieces(
    tokens: &[Token],
    context: &Context,
    vocabulary: &Vocabulary,
    fuel: &Cell<u64>,
) -> Vec<SentencePiece> {
    if tokens.len() > MAX_TOKENS {
        fuel.set(0);
        let (context, tokens) =
            (Context { lost: true, ..Context::under(context) }, 0..tokens.len());
        return vec![SentencePiece {
            reading: PieceMeaning::Unread,
            tokens,
            ignored: Vec::new(),
            then: false,
            is_first: false,
            is_strained: false,
            is_plain: false,
            context,
        }];
    }
    let [plain, corrected] = corrections(tokens);
    let tries = [(&plain, false), (&plain, true), (&corrected, false)];
    let tries = &tries[..if corrected == plain { 2 } else { 3 }];
    let sentences: Vec<SentenceReader<'_>> = tries
        .iter()
        .map(|(tokens, is_loose)| SentenceReader {
            tokens,
            parser: Parser::new(tokens, fuel, vocabulary, *is_loose),
        })
        .collect();
    let (strict, loose) = (&sentences[0], &sentences[1]);
    let easy = || loose.rest(0, context, false, &mut HashSet::new());
    let whole = match strict.whole(0, context) {
        Some(pieces) if pieces.iter().any(|it| it.is_strained) => easy().or(Some(pieces)),
        pieces => pieces.or_else(easy),
    };
    let last_resorts = || {
        sentences[1..]
            .iter()
            .find_map(|it| it.whole(0, context))
            .or_else(|| sentences.iter().find_map(|it| it.after_label(context)))
            .or_else(|| sentences[..2].iter().find_map(|it| it.after_summary(context)))
    };
    loose.after_input(context).or(whole).or_else(last_resorts).unwrap_or_else(|| {
        let unread = |pieces: &Vec<SentencePiece>| {
            pieces
                .iter()
                .filter(|it| matches!(it.reading, PieceMeaning::Unread))
                .map(|it| it.tokens.len())
                .sum::<usize>()
        };
        sentences[..2].iter().map(|it| it.in_part(context)).min_by_key(unread).unwrap_or_default()
    })
}

struct SentenceReader<'a> {
    tokens: &'a [Token],
    parser: Parser<'a>,
}

impl SentenceReader<'_> {
    /// The pieces after a label such as "Checkout:", which is context.
    fn after_label(&self, context: &Context) -> Option<Vec<SentencePiece>> {
        // A name of the recording says whose the rest is.
        let is_name = self.parser.is_loose() && self.parser.vocabulary.has_run(&self.tokens[..1]);
        let colon = label_end(self.tokens).filter(|_| !is_name)?;
        let mut pieces = self.whole(colon, context)?;
        let first = pieces.first_mut()?;
        first.ignored.insert(0, 0..colon);
        first.tokens.start = 0;
        let is_loose = self.parser.is_loose()
            && self.tokens[colon + 1..].iter().any(|it| it.is_quoted() || it.is_capitalised());
        (is_loose
            || matches!(
                first.reading,
                PieceMeaning::Clause { shape: ClauseShape::Whole, .. } | PieceMeaning::Setting
            ))
        .then_some(pieces)
    }

    /// The pieces after the input that a note opens with: "Unknown email -> error toast".
    fn after_input(&self, context: &Context) -> Option<Vec<SentencePiece>> {
        let arrow = self.tokens.iter().position(Token::is_arrow).filter(|at| *at > 0)?;
        let is_input = |at: usize| {
            let token = &self.tokens[at];
            !self.parser.is_foreign_to_script(at)
                && token.class != TokenClass::Punctuation
                && (at + 1 < arrow || !token.text.contains(|c: char| c.is_ascii_digit()))
                && (at > 0
                    || !self.parser.vocabulary.shows(&self.tokens[..1])
                    || self.parser.vocabulary.is_in_step(&token.key))
        };
        let is_claim = |it: &SentencePiece| {
            it.tokens.end == arrow
                && matches!(it.reading, PieceMeaning::Clause { .. })
                && self.tokens[..arrow]
                    .iter()
                    .any(|it| it.is_quoted() || has(VERBS, &it.key) || has(COPULAS, &it.key))
        };
        if !self.parser.has_script()
            || !(0..arrow).all(is_input)
            || self.pieces_at(0, context).iter().any(is_claim)
        {
            return None;
        }
        let mut pieces = self.whole(arrow + 1, &Context { previous: None, ..context.clone() })?;
        let first = pieces.first_mut()?;
        first.ignored.insert(0, 0..arrow);
        first.tokens.start = 0;
        Some(pieces)
    }

    /// The pieces after a summary that they spell out: "The search ignores case, so …". The summary
    /// is context, if it is one clause and names nothing that could be looked for.
    fn after_summary(&self, context: &Context) -> Option<Vec<SentencePiece>> {
        let end = (1..self.tokens.len()).find(|at| self.separator(*at).is_some())?;
        let is_vague = |(at, it): (usize, &Token)| {
            it.class == TokenClass::Word
                && (at == 0 || !it.is_capitalised() || it.key == "i")
                && !has(TASTE, &it.key)
                && (it.key == "one" || !has(NUMBER_WORDS, &it.key))
                && !has(UNSEEN, &it.key)
                && !has("actual actually currently bug if unless", &it.key)
        };
        let is_summary = end >= 3
            && self.parser.eat(end, ":|, so").is_some()
            && self.parser.eat(end, ", so that").is_none()
            && self.tokens[..end].iter().enumerate().all(is_vague);
        if !is_summary || self.pieces_at(0, context).iter().any(|it| it.tokens.end == end) {
            return None;
        }
        let mut pieces = self.whole(end, &Context { previous: None, ..context.clone() })?;
        let first = pieces
            .first_mut()
            .filter(|it| matches!(it.reading, PieceMeaning::Clause { verbless: false, .. }))?;
        first.ignored.insert(0, 0..end);
        first.tokens.start = 0;
        Some(pieces)
    }

    /// The end of what parts two clauses here.
    fn separator(&self, at: usize) -> Option<usize> {
        let contrasts = |next: &usize| {
            let rest = &self.tokens[*next..];
            rest.iter().take(10).any(|it| has(PERSISTING, &it.key))
                || rest.last().is_some_and(|it| has("not too well", &it.key))
        };
        // The number of "Past (1)" is a part of that name.
        let is_count =
            at > 1 && self.tokens[at - 1].is_capitalised() && self.parser.is_count_in_brackets(at);
        let is_reported = |_: &usize| self.tokens[..at].iter().any(|it| it.key == "that");
        let is_exception =
            at > 0 && self.parser.eat(at - 1, "all/everything/everyone/nothing/none but").is_some();
        let plain = || {
            self.parser
                .eat(at, SEPARATORS)
                .filter(|_| !is_count && !is_exception && !self.parser.shares_head(at))
        };
        self.parser
            .eat(at, ",? and that")
            .filter(is_reported)
            .or_else(plain)
            .or_else(|| self.parser.eat(at, "while").filter(|next| at > 0 && contrasts(next)))
    }

    /// The first way to read all the rest.
    fn whole(&self, at: usize, context: &Context) -> Option<Vec<SentencePiece>> {
        self.rest(at, context, true, &mut HashSet::new())
    }

    fn rest(
        &self,
        at: usize,
        context: &Context,
        may_strain: bool,
        dead_ends: &mut HashSet<usize>,
    ) -> Option<Vec<SentencePiece>> {
        if at == self.tokens.len() {
            return Some(Vec::new());
        } else if dead_ends.contains(&at) {
            return None;
        }
        let mut pieces = self.pieces_at(at, context);
        pieces.retain(|it| may_strain || !it.is_strained);
        // In "the cart updates and the total is 5", "the cart updates" is no noun of a list.
        let is_whole = |piece: &SentencePiece| {
            matches!(piece.reading, PieceMeaning::Clause { shape: ClauseShape::Whole, .. })
        };
        let longest = pieces.first().map_or(0, |piece| piece.tokens.end);
        let ends_clause = |piece: &SentencePiece| {
            let verb = matches!(piece.reading, PieceMeaning::Clause { verbless: false, shape, .. } if shape != ClauseShape::Noun);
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
            if let Some(rest) = self.rest(piece.tokens.end, &piece.context, may_strain, dead_ends) {
                return Some([vec![piece], rest].concat());
            }
        }
        dead_ends.insert(at);
        None
    }

    /// Reads what can be read of a sentence that cannot be read whole.
    fn in_part(&self, context: &Context) -> Vec<SentencePiece> {
        let (mut pieces, mut context, mut at) = (Vec::<SentencePiece>::new(), context.clone(), 0);
        let sound = |at: usize, context: &Context| {
            let mut pieces = self.pieces_at(at, context).into_iter();
            pieces.find(|piece| matches!(&piece.reading, PieceMeaning::Clause { verbless: false, claims, .. } if !piece.is_strained && !self.names_prose(claims, &piece.tokens)))
        };
        while at < self.tokens.len() {
            let piece = sound(at, &context).unwrap_or_else(|| {
                let referents = Referents::default();
                let context = Context { previous: None, lost: true, referents, ..context.clone() };
                let mut start = self.separator(at).unwrap_or(at).min(self.tokens.len() - 1);
                // In "no toast with a frown", what is not understood narrows the noun.
                let narrows = self.parser.eat(at, "with").is_some()
                    && matches!(
                        pieces.last(),
                        Some(SentencePiece {
                            reading: PieceMeaning::Clause { shape: ClauseShape::Noun, .. },
                            ..
                        })
                    );
                let conditional = narrows || self.parser.eat(start, CONDITIONS).is_some();
                let resumes = |at: &usize| {
                    // What has no subject of its own may belong to what was not understood, and to its "not".
                    let denies =
                        self.tokens[start..*at].iter().any(|token| has(NEGATIONS, &token.key));
                    let stands = |piece: SentencePiece| {
                        !denies
                            || !matches!(
                                piece.reading,
                                PieceMeaning::Clause { shape: ClauseShape::Subjectless, .. }
                            )
                    };
                    self.separator(*at).is_some() && sound(*at, &context).is_some_and(stands)
                };
                let end = (start + 1..self.tokens.len()).find(resumes).filter(|_| !conditional);
                if conditional && let Some(last) = pieces.pop() {
                    start = last.tokens.start;
                }
                SentencePiece {
                    reading: PieceMeaning::Unread,
                    ignored: Vec::new(),
                    tokens: start..end.unwrap_or(self.tokens.len()),
                    then: false,
                    is_first: false,
                    is_strained: false,
                    is_plain: false,
                    context,
                }
            });
            (at, context) = (piece.tokens.end, piece.context.clone());
            pieces.push(piece);
        }
        pieces
    }

    fn is_boundary(&self, at: usize) -> bool {
        // A full stop within quotes may end the sentence too.
        let is_stop = |it: &Token| it.is_quoted() && it.text.ends_with(['.', '!']);
        at == self.tokens.len()
            || self.parser.is_loose()
                && at > 0
                && is_stop(&self.tokens[at - 1])
                && self.tokens[at].is_capitalised()
            || self.separator(at).is_some()
            || self.parser.eat(at, OPENERS).is_some()
    }

    /// The ways to read one piece from here, the longest first.
    fn pieces_at(&self, at: usize, context: &Context) -> Vec<SentencePiece> {
        if self.parser.is_spent() {
            return Vec::new();
        }
        let start = self.separator(at).unwrap_or(at);
        // Neither "next to" nor "next arrow" tells of time.
        let is_name = |next: &usize| {
            self.tokens[next - 1].key == "next"
                && self.tokens.get(*next).is_some_and(|it| {
                    it.key == "to" || is_plain_word(&it.key) && !it.is_capitalised()
                })
        };
        let then = self.parser.eat(at, THEN).is_some_and(|next| !is_name(&next));
        self.parser.refer_to(&context.referents);
        let previous = match &context.previous {
            Some(statement) => PreviousClause::Clause(statement),
            None if context.lost => PreviousClause::Unread,
            None => PreviousClause::Nothing,
        };
        let mut pieces: Vec<SentencePiece> = Vec::new();
        if self.parser.opens_reason(start) && self.tokens[start..].iter().all(|it| it.key != ",") {
            return pieces;
        }
        let mut statements = self.parser.statements(start, previous);
        // Words are taken for a mere circumstance only if they have no other reading.
        statements.sort_by_key(|(statement, _)| {
            let is_context = |mark: &Mark| {
                matches!(mark, Mark::Unobservable | Mark::Afterwards)
                    || matches!(mark, Mark::Ignored(it) if it.len() > 3)
            };
            statement.front.iter().chain(&statement.marks).filter(|it| is_context(it)).count()
        });
        for (statement, end) in statements {
            let rival = pieces.iter().position(|piece| piece.tokens.end == end);
            let is_open = rival.is_none_or(|at| pieces[at].is_strained && self.parser.is_loose());
            let piece = (is_open && self.is_boundary(end))
                .then(|| self.clause(statement, start..end, then, context));
            match (piece.flatten().filter(|it| rival.is_none() || !it.is_strained), rival) {
                (Some(piece), Some(at)) => pieces[at] = piece,
                (piece, _) => pieces.extend(piece),
            }
        }
        // Context must not take in what could be read as a clause of its own.
        let judged = |piece: &SentencePiece| {
            piece
                .ignored
                .iter()
                .find(|it| it.end == piece.tokens.end && it.len() > 3)
                .map_or(piece.tokens.end, |it| it.start - 1)
        };
        pieces.sort_by_key(|piece| (std::cmp::Reverse(judged(piece)), piece.tokens.end));
        let mut settings = self.parser.fronts(start, &Noun::page());
        settings.retain(|(marks, end)| {
            *end == self.tokens.len()
                && marks.iter().all(|mark| {
                    (!mark.is_adverb() && !matches!(mark, Mark::Unobservable | Mark::Ignored(_)))
                        || *mark == Mark::OnLoad
                })
        });
        settings.extend(self.parser.instructions(start).into_iter().rev());
        for (marks, end) in
            settings.into_iter().filter(|(_, end)| self.is_boundary(*end) && *end > start)
        {
            // `After reload "A" is shown` is a step and a claim, and no moment of its own.
            let is_after_step = |it: &SentencePiece| matches!(&it.reading, PieceMeaning::Clause { claims, shape: ClauseShape::Whole, .. } if it.tokens.end == end && matches!(claims[0].window.after, Some(Anchor::Step(_))));
            let is_claim = marks.iter().any(|it| matches!(it, Mark::After(Anchor::Condition(_))))
                && pieces.iter().any(is_after_step);
            let setting =
                if marks.iter().any(Mark::is_anchor) { marks } else { context.setting.clone() };
            let context = Context { setting, ..Context::default() };
            let plainly = end == self.tokens.len()
                && !is_claim
                && self.parser.eat(start, INSTRUCTIONS).is_some()
                && !pieces
                    .first()
                    .is_some_and(|piece| matches!(piece.reading, PieceMeaning::Setting));
            let piece = SentencePiece {
                reading: PieceMeaning::Setting,
                ignored: Vec::new(),
                tokens: start..end,
                then,
                is_first: false,
                is_strained: false,
                is_plain: false,
                context,
            };
            pieces.insert(if plainly { 0 } else { pieces.len() }, piece);
        }
        if self.parser.is_spent() { Vec::new() } else { pieces }
    }
}

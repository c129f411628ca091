//! From a statement to its claims, with what it takes over from the clauses before it.

use super::{Context, PieceMeaning, SentencePiece, SentenceReader};
use crate::audit::{keeps_everything, left_out};
use crate::grammar::COPY;
use crate::grammar::{ClauseShape, Statement};
use crate::meaning::NounRole;
use crate::meaning::{Fact, Mark, as_outcome, claims, stage};
use crate::token::Token;
use crate::words::{UNSEEN, has};
use loop_formula::{Claim, Description, Kind, Rule, Window};
use std::ops::Range;

impl SentenceReader<'_> {
    pub(super) fn clause(
        &self,
        statement: Statement,
        tokens: Range<usize>,
        then: bool,
        context: &Context,
    ) -> Option<SentencePiece> {
        if !self.parser.spend(COPY * (20 + 4 * tokens.len())) {
            return None;
        }
        // "In the dialog, A and B": a message is in no place but its own.
        let is_placeable = |it: &Statement| {
            it.place.is_none() && it.facts.iter().all(|it| it.topic().is_some_and(|(it, _)| it.within.is_none() && !matches!(&it.what, Description::Named(it) if matches!(it.kind, Some(Kind::Toast | Kind::Dialog)))))
        };
        let statement = match &context.place {
            Some(place) if is_placeable(&statement) => statement.within(place)?,
            _ => statement,
        };
        // What a dialog comes "with" is in it.
        let holder = context
            .previous
            .as_ref()
            .filter(|it| !it.is_negated() && self.tokens[tokens.start].key == "with")
            .map(|it| it.subject.referent());
        let statement =
            match holder.filter(|it| matches!(it.kind(), Some(Kind::Dialog | Kind::Menu))) {
                Some(holder)
                    if statement.shape != ClauseShape::Whole
                        && statement.facts.iter().all(|it| it.is_presence() && !it.is_denied())
                        && is_placeable(&statement) =>
                {
                    Statement { place: None, ..statement.within(&holder)? }
                }
                _ => statement,
            };
        // "2 pets: Luna and Max" says which they are.
        let is_heading = matches!(statement.subject.nouns[0].role, NounRole::Counted(_, 2..))
            && self.parser.eat(tokens.end, ":").is_some();
        if is_heading
            && !self.parser.is_loose()
            && self.tokens.get(tokens.end + 1).is_some_and(Token::is_capitalised)
        {
            return None;
        }
        // `A first, B last`, with no quotes and no verb, is about places in a list.
        let is_ranked = statement.marks.iter().any(|it| matches!(it, Mark::First | Mark::Later));
        if is_ranked
            && (statement.shape == ClauseShape::Noun
                || tokens.clone().any(|at| self.parser.eat(at, "come~ first/last").is_some())
                    && statement.facts.iter().all(Fact::is_about_item))
            && (!self.tokens[tokens.clone()].iter().any(Token::has_quotes)
                || self.tokens[tokens.end - 1].key == "first" && tokens.end == self.tokens.len())
        {
            return None;
        }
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
        let then = (then && !apart && !statement.facts.iter().any(Fact::is_rank))
            || (first && own.iter().any(|mark| matches!(mark, Mark::Later | Mark::AtEnd)));
        let timed = own.iter().any(|mark| mark.is_adverb() && *mark != Mark::Not);
        let mut marks: Vec<Mark> = context
            .governing
            .iter()
            .filter(|mark| {
                if matches!(mark, Mark::Ignored(_) | Mark::Told(_)) {
                    false
                } else if mark.is_adverb() {
                    !timed && !mark.negates() && statement.shape != ClauseShape::Noun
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
        let mut claims = claims(&marks, &statement.facts).filter(|claims| !claims.is_empty())?;
        let is_timed = marks.iter().any(|it| it.is_adverb());
        let is_ticket = context.is_ticket
            || self.parser.is_loose()
            // "… and sees Ada" goes on about a person.
            || (1..tokens.end).any(|at| self.parser.eat(at, "and can? see~/find~").is_some())
            || statement.shape == ClauseShape::Noun && self.parser.eat(tokens.end, ":").is_some()
            || own.iter().any(|it| matches!(it, Mark::Ignored(_)));
        // Names that follow a result say what it is.
        let is_naming = statement.shape == ClauseShape::Noun
            && tokens.start > 0
            && statement.subject.nouns.iter().all(|it| it.text.is_some() && !it.denied);
        let is_outcome = (is_ticket || is_naming) && self.parser.has_script() && !is_timed;
        if is_outcome {
            let is_quoted =
                |text: &str| self.tokens.iter().any(|it| it.has_quotes() && it.text == text);
            claims.iter_mut().for_each(|claim| as_outcome(claim, is_quoted));
        }
        if !self.parser.is_loose() && self.parser.opens_with_label(&statement, &claims) {
            return None;
        }
        let mut ignored = statement.ignored();
        ignored.retain(|it| it.end <= tokens.end);
        let is_widened = claims.iter().all(|it| {
            it.window == Window::default()
                && matches!(
                    it.rule,
                    Rule::Always(_) | Rule::Never(_) | Rule::Sometime(_) | Rule::Stays(_)
                )
        });
        let told = own.iter().filter_map(|mark| {
            if let Mark::Told(tokens) = mark { Some(tokens.clone()) } else { None }
        });
        ignored.extend(
            told.filter(|_| is_widened && !own.iter().any(|it| matches!(it, Mark::Alongside(_)))),
        );
        // A retelling of the script names nothing that the script does not.
        let is_judged = |at: usize| {
            claims
                .iter()
                .flat_map(Claim::things)
                .any(|it| it.to_string().contains(&self.tokens[at].text))
        };
        let is_untold = |at: usize| {
            self.parser.is_foreign_to_script(at) && !is_judged(at) || self.tokens[at].key == "still"
        };
        if own.contains(&Mark::Afterwards) && ignored.iter().flat_map(Clone::clone).any(is_untold) {
            return None;
        }
        let judged = || tokens.clone().filter(|at| !ignored.iter().any(|it| it.contains(at)));
        let is_unseen =
            |at: usize| has(UNSEEN, &self.tokens[at].key) && !self.tokens[at].is_capitalised();
        if judged().any(is_unseen) || !keeps_everything(self.tokens, judged(), &own, &claims) {
            return None;
        }
        let steps = own
            .iter()
            .filter_map(|mark| if let Mark::Step(step) = mark { Some(step.clone()) } else { None });
        let retold = steps.flat_map(|step| left_out(self.tokens, step, &claims)).collect();
        // After "2 tours:", names are those two, and not just texts of the page.
        let is_counted =
            context.previous.as_ref().and_then(|it| it.facts.last()?.count()).is_some();
        // In "Heading A & B", the heading has both.
        let is_cut = tokens.start > 0
            && self.tokens[tokens.start - 1].text == "&"
            && context.previous.as_ref().is_some_and(|it| it.subject.nouns[0].kind().is_some());
        let is_strained = is_naming && (is_counted || is_cut) && self.parser.has_script()
            || self.is_strained(&statement, &tokens);
        let is_first = own.contains(&Mark::First);
        let verbless = statement.shape != ClauseShape::Whole
            && !statement.subject.is_denied()
            && statement.shape != ClauseShape::Subjectless;
        let (stage, shape) = (stage(&marks, &statement.facts).map(Box::new), statement.shape);
        let opened = statement
            .front
            .iter()
            .any(|mark| mark.is_anchor() || mark.is_adverb() || *mark == Mark::Afterwards);
        let governing = if opened { statement.front.clone() } else { context.governing.clone() };
        let context = Context {
            referents: context.referents.after(&statement),
            place: statement.place.clone().or(context.place.clone()),
            previous: Some(statement),
            lost: false,
            is_ticket,
            governing,
            setting: context.setting.clone(),
        };
        Some(SentencePiece {
            reading: PieceMeaning::Clause { claims, stage, shape, verbless, retold, is_outcome },
            ignored,
            tokens,
            then,
            is_first,
            is_strained,
            is_plain: !is_strained && !self.parser.is_loose(),
            context,
        })
    }
}

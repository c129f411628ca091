//! Context: words that tell why, or retell the script. They are not judged, and are listed as such.

use super::statement::Statement;
use super::{Parser, Reads};
use crate::meaning::Mark;
use crate::token::TokenClass;
use crate::words::{COPULAS, VERBS, has, is_plain_word};

/// What opens a reason or a concession, which is never the claim.
const REASONS: &str = "because|since|even though/if|although|though|despite|in spite of|due to|owing to|given that?|\
    so that|in order to|as a result of|thanks to|regardless of";

/// What opens a moment or a condition. It is context only where it retells what the script did.
const MOMENTS: &str =
    "after|once|when|if|upon|on|following|with|without|having|back in/on/at|as|for|by";

/// The most tokens of one stretch of context.
const MAX_CONTEXT: usize = 24;

impl Parser<'_> {
    /// Whether there is a script that does something.
    pub(crate) fn has_script(&self) -> bool {
        self.vocabulary.has_steps()
    }

    /// Whether a sentence may be retelling what the script did.
    fn retells(&self) -> bool {
        self.is_loose() && self.has_script()
    }

    /// Whether a token is a name or a figure that no step of the script has.
    pub(crate) fn is_foreign_to_script(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        (token.is_quoted()
            || at > 0 && token.is_capitalised() && token.key != "i"
            || token.text.contains(|c: char| c.is_ascii_digit()))
            && !self.vocabulary.may_have(
                token.text.to_lowercase().trim_start_matches(loop_formula::number::is_currency),
            )
    }

    /// Whether a reason or a concession opens here.
    pub(crate) fn opens_reason(&self, at: usize) -> bool {
        at > 0 && self.eat(at, REASONS).is_some()
    }

    /// Where context must end at the latest: at a comma, or where another clause could begin.
    pub(super) fn context_end(&self, at: usize) -> usize {
        let limit = self.tokens.len().min(at + MAX_CONTEXT);
        let stop = (at..limit).find(|at| {
            let is_dated =
                (at.saturating_sub(2)..*at).any(|from| self.date_end(from) > Some(*at + 1));
            self.tokens[*at].class == TokenClass::Punctuation && !is_dated
        });
        stop.unwrap_or(limit)
    }

    /// The ends of context that follows a clause, the nearest first. It takes in no further clause.
    fn trailing_ends(&self, at: usize) -> Vec<usize> {
        let last = self.context_end(at);
        let is_verb = |at: usize| {
            has(COPULAS, self.key(at))
                || has(VERBS, self.key(at))
                || self.predicate_verb(at).is_some()
                || has("no not has have", self.key(at))
        };
        let mut ends = Vec::new();
        for joint in (at + 1..last)
            .filter(|at| at + 1 < last && has("and but so while yet then", self.key(*at)))
        {
            ends.push(joint);
            if self.key(joint) != "and" || (joint..last).any(is_verb) {
                return ends;
            }
        }
        ends.extend(
            (last > at && (last == self.tokens.len() || self.key(last) == ",")).then_some(last),
        );
        ends
    }

    /// Whether a stretch tells what someone did: "I stop featuring it", "changing my mind".
    fn is_deed(&self, at: usize) -> bool {
        let is_gerund = self.key(at).ends_with("ing")
            && !has("nothing something everything anything", self.key(at));
        is_gerund
            || self.eat(at, "i|we|they|he|she|someone|the/a? user/users/customer/visitor").is_some()
    }

    /// Context after a clause: "because the name is too short", "for a negative amount".
    pub(super) fn trailing_context(&self, at: usize, is_about_message: bool) -> Reads<Vec<Mark>> {
        let from = self.skip(at, ",");
        let stretch = |next: usize, more: &[Mark]| -> Reads<Vec<Mark>> {
            let ends = self.trailing_ends(next).into_iter();
            ends.map(|end| ([&[Mark::Ignored(from..end)], more].concat(), end)).collect()
        };
        // What a thing that is there, or is not, would be for.
        if let Some(end) = self
            .eat(at, "to fill/edit/correct/use/read/pick/click/see in/out/from?")
            .filter(|_| self.follows(at, "there|ready|available"))
        {
            return vec![(vec![Mark::Ignored(at..end)], end)];
        }
        if let Some(next) = self.eat(from, REASONS) {
            return stretch(next, &[]);
        }
        let retells = self.retells();
        match self.eat(from, "after|once|when|if|upon|on|for|as|about|from") {
            // What a message is for can only be told from its words.
            Some(next) if has("for about on from", self.key(from)) => {
                let is_input = self.eat(next, "a/an/the? invalid/empty/blank/negative/duplicate/missing/wrong/past/bad/malformed/incomplete/short/weak/zero").is_some_and(|end| !self.tokens[end - 1].is_capitalised());
                // Whom or what a message is for is a part of the claim, once that has a name.
                let has_name = self.tokens[next..self.context_end(next)]
                    .iter()
                    .take_while(|it| it.key != "and")
                    .any(|it| it.is_quoted() || it.is_capitalised() && it.key != "i");
                let is_about =
                    is_about_message && self.key(from) != "on" && self.duration(next).is_none();
                let is_amount = retells
                    && at > 0
                    && self.quantity(at - 1).is_some()
                    && self.key(from) == "for"
                    && self.whole(next).is_some()
                    && self.duration(next).is_none();
                let is_thanked = self.follows(from, "thanked");
                let words = || {
                    self.tokens[next..self.context_end(next)]
                        .iter()
                        .take_while(|it| it.key != "and")
                        .filter(|it| !has("the a an my their", &it.key))
                };
                let is_in_script = retells
                    && self.key(from) == "for"
                    && !has_name
                    && words()
                        .all(|it| is_plain_word(&it.key) && self.vocabulary.is_in_step(&it.key));
                let mut reads = if is_input
                    || is_amount
                    || is_thanked
                    || is_in_script
                    || self.is_deed(next) && has("for on", self.key(from))
                    || is_about && retells && !has_name
                {
                    stretch(next, &[])
                } else {
                    Vec::new()
                };
                reads.retain(|(_, end)| !is_amount || *end <= next + 3);
                reads
            }
            // "Signed in as Ada" is a part of the claim.
            Some(next) if self.key(from) == "as" && !self.is_deed(next) => Vec::new(),
            Some(next)
                if self.duration(next).is_none()
                    && (is_about_message || retells && self.is_deed(next)) =>
            {
                stretch(next, &[Mark::Afterwards])
            }
            _ => Vec::new(),
        }
    }

    /// Context before a clause: "as the employer", "with everything removed,".
    pub(super) fn leading_context(&self, at: usize) -> Reads<Vec<Mark>> {
        let mut reads = Vec::new();
        let roles = self.eat(at, "as").map_or(Vec::new(), |at| self.person_ends(at));
        reads.extend(roles.into_iter().map(|end| (vec![Mark::Ignored(at..end)], end)));
        reads.extend(self.witnessed(at).into_iter().map(|end| (vec![Mark::Ignored(at..end)], end)));
        let reason = self.eat(at, REASONS);
        let retells = self.retells();
        let opens = at == 0 || self.eat(at, "after|once|when|upon|having|following").is_some();
        let moment =
            self.eat(at, MOMENTS).filter(|next| retells && opens && self.duration(*next).is_none());
        let end = reason
            .or(moment)
            .map(|next| self.context_end(next))
            .filter(|end| self.key(*end) == "," && self.eat(end + 1, "and|but|so|while").is_none())
// What someone sees is a claim, wherever it stands, and so is that there is no fault.
.filter(|end| reason.is_some() || (at..*end).all(|at| self.eat(at, "see|sees").is_none()))
.filter(|end| self.eat(at, "without|with no").is_none() || (at..*end).all(|at| self.events(at).is_empty() && self.patterns(at).is_empty() && self.eat(at, "error/errors/warning/warnings/message/toast/dialog/prompt/confirmation").is_none()));
        let marks = |end| {
            [Mark::Ignored(at..end)].into_iter().chain(moment.map(|_| Mark::Afterwards)).collect()
        };
        reads.extend(end.map(|end| (marks(end), end)));
        reads
    }

    /// What a deed that no step is named like brings about: "Picking a past date gives no warning".
    pub(super) fn brought_about(&self, at: usize) -> Reads<Statement> {
        let retells = self.retells();
        if !(retells && self.key(at).ends_with("ing") && self.is_deed(at)) {
            return Vec::new();
        }
        let mut reads = Vec::new();
        for verb in (at + 1..self.context_end(at))
            .filter(|at| self.key(*at).ends_with('s') || has("should will must", self.key(*at)))
        {
            if (at..verb).any(|at| self.eat(at, "shows/says/reveals that").is_some()) {
                break;
            }
            let cause = [Mark::Ignored(at..verb), Mark::Afterwards];
            reads.extend(self.effects(verb, &cause));
        }
        reads
    }
}

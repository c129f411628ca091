//! Reading a sentence as a line of a video's or a game's spec.

use std::cell::Cell;

use loop_formula::{
    Claim, Condition, Description, Formula, Medium, Named, Pattern, Predicate, Rule, Subject, Thing,
};

use super::{CriteriaPart, Reader, bytes, has_plain_names, typed};
use crate::token::Token;
use crate::words::{VERBS, has};

/// Words that open a clause on which others depend.
const GOVERNING: &str = "if when whenever after before once while unless except until apart other \
    aside outside during only provided";
/// Words that open a clause with no subject of its own.
const SUBJECTLESS: &str = "is are it they never not does do should must has have always";
/// What is heard in a clip, and so shows no text.
const HEARD: &str = "narration narrator voice voiceover voice-over audio sound music soundtrack";

impl Reader<'_> {
    /// Reads a sentence as a line of a spec, where that says more or reads more.
    pub(super) fn any_way(&mut self, tokens: &[Token], raw: &[Token], fuel: &Cell<u64>) {
        let (from, medium) = (self.parts.len(), self.vocabulary.medium);
        let span = bytes(self.criteria, raw);
        let text = &self.criteria[span.clone()];
        let is_free = self.context.setting.is_empty() && !text.contains('[');
        if is_free
            && medium != Medium::Page
            && let Some(exact) = typed(text).filter(|it| goes_before_english(it, medium, fuel))
        {
            self.waiting = None;
            return self.parts.push(CriteriaPart {
                span,
                exact: Some(exact),
                ..CriteriaPart::default()
            });
        }
        let (context, waiting) = (self.context.clone(), self.waiting.clone());
        self.either_way(tokens, raw, fuel);
        self.refuse_pages(from);
        let is_read =
            is_whole(&self.parts[from..]) && (self.waiting.is_none() || self.waiting == waiting);
        if !is_free || medium == Medium::Page && is_read {
            return;
        }
        let Some(said) = self.footage.read(raw, medium) else { return };
        if !said.iter().any(|it| it.is_its_own) && (is_read || medium == Medium::Page) {
            return;
        }
        let grammar = (self.parts.split_off(from), self.context.clone(), self.waiting.take());
        for own in said {
            self.context = context.clone();
            let (span, start) = (bytes(self.criteria, &raw[own.tokens.clone()]), self.parts.len());
            // What has no subject of its own, or opens a condition, cannot be read apart from the rest.
            let first = &raw[own.tokens.start].key;
            let is_dependent = [GOVERNING, SUBJECTLESS, VERBS].iter().any(|it| has(it, first));
            if !own.is_its_own && (!is_dependent || own.tokens == (0..raw.len())) {
                self.sentence(&raw[own.tokens.clone()], fuel);
                self.refuse_pages(start);
            }
            if self.parts.len() == start
                || !own.formulas.is_empty() && !is_whole(&self.parts[start..])
            {
                self.parts.truncate(start);
                let ignored: Vec<_> =
                    own.ignored.iter().map(|it| bytes(self.criteria, &raw[it.clone()])).collect();
                let unread = own.formulas.is_empty().then_some(None);
                let part = |exact| CriteriaPart {
                    span: span.clone(),
                    exact,
                    ignored: ignored.clone(),
                    ..CriteriaPart::default()
                };
                self.parts.extend(own.formulas.into_iter().map(Some).chain(unread).map(part));
            }
        }
        self.waiting = None;
        // A clause that is not understood may govern those that are.
        let governs = |part: &CriteriaPart| {
            raw.iter().any(|word| word.span.start == part.span.start && has(GOVERNING, &word.key))
        };
        let is_governed = self.parts[from..].iter().any(|it| !is_understood(it) && governs(it));
        if !is_whole(&self.parts[from..]) && (is_read || is_governed || medium == Medium::Page) {
            self.parts.truncate(from);
            self.parts.extend(grammar.0);
            (self.context, self.waiting) = (grammar.1, grammar.2);
        }
    }

    /// A clip has no items, fields or sections, so a reading that needs them has taken prose for those.
    fn refuse_pages(&mut self, from: usize) {
        if self.vocabulary.medium == Medium::Clip {
            for part in &mut self.parts[from..] {
                part.claims.take_if(|claims| claims.iter().any(is_of_page));
            }
        }
    }
}

fn is_understood(part: &CriteriaPart) -> bool {
    part.claims.is_some() || part.exact.is_some()
}

fn is_whole(parts: &[CriteriaPart]) -> bool {
    parts.iter().all(is_understood)
}

/// Whether a formula that was typed as it is would be read otherwise by the English of specs.
fn goes_before_english(formula: &Formula, medium: Medium, fuel: &Cell<u64>) -> bool {
    use Predicate as P;
    let says = |is_so: fn(&Predicate) -> bool| {
        let mut all = formula.claims().into_iter().flat_map(|claim| claim.rule.conditions());
        all.any(|it| {
            let it = if let Condition::Not(inner) = &it { &**inner } else { it };
            matches!(it, Condition::Is(_, predicate) if is_so(predicate))
        })
    };
    let is_of_footage = says(|it| {
        matches!(
            it,
            P::BlacksOut | P::Cuts | P::Sounds(_) | P::Exits(_) | P::Enters(_) | P::Travels(..)
        )
    });
    // "Always at the top" is in English also "always there".
    is_of_footage
        || medium == Medium::Clip
            && !says(|it| matches!(it, P::At(_)))
            && has_plain_names(formula, fuel)
}

fn is_of_page(claim: &Claim) -> bool {
    use Predicate as P;
    let is_structural = |it: &Condition| {
        matches!(
            it,
            Condition::Every(..)
                | Condition::Is(_, P::Field(..) | P::Ranks(_) | P::Text(_, Pattern::Gist(_)))
        )
    };
    let is_tinted = |it: &Condition| matches!(it, Condition::Is(Subject::Page, P::Coloured(_)));
    matches!(&claim.rule, Rule::InOrder(all) if all.iter().any(is_tinted))
        || claim.things().into_iter().any(is_prose)
        || claim.rule.conditions().iter().any(is_structural)
}

/// Whether what was taken for a thing on a page is only words about a clip.
fn is_prose(thing: &Thing) -> bool {
    if thing.such_that.is_some() || thing.within.is_some() {
        return true;
    }
    let Description::Named(named @ Named { name: Some(name), .. }) = &thing.what else {
        return false;
    };
    let silent = Thing {
        what: Description::Named(Named { saying: None, ..named.clone() }),
        ..thing.clone()
    };
    has(HEARD, name)
        || named.colour.is_some() && name.contains(' ')
        || named.saying.is_some() && !silent.is_wording()
}

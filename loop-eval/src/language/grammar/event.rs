//! Nouns for what happens rather than what is there: flicker, console errors, requests.

use super::vocabulary::{EVENTS, REQUESTS};
use super::{Parser, Reads, map};
use crate::claim::{Outcome, Predicate, RequestFilter, Subject};
use crate::colour::Colour;
use crate::language::meaning::{Noun, Role};
use crate::language::words::has;

impl Parser<'_> {
    /// Nouns for things that happen: flicker, console errors, requests.
    pub(super) fn events(&self, at: usize) -> Reads<Noun> {
        let at = self.skip(
            at,
            "visible|noticeable|sudden|random|new|brief|unexpected|single|\
            single-frame|one-frame|stray|completely|fully|entirely|totally|long|obvious|\
            continuous|constant|all|solid|pure|full|momentary|quick|weird|visual",
        );
        let event = |subject, predicate| Noun::new(subject, Role::Event(predicate));
        let mut reads =
            map(self.rows(at, EVENTS), |(subject, predicate)| event(subject, predicate));
        if let Some((colour, next)) = self.colour(at) {
            let flash = self.eat(next, "screen/frame? flicker~/flash~/blink~");
            reads.extend(
                flash.map(|end| (event(Subject::Page, Predicate::Flickers(Some(colour))), end)),
            );
            let filled = if colour == Colour::Black {
                Predicate::Black
            } else {
                Predicate::Coloured(colour)
            };
            let frames = self
                .eat(next, "frame/frames/screen/screens/gap/gaps/segment/segments/picture/canvas");
            reads.extend(frames.map(|end| (event(Subject::Page, filled), end)));
        }
        if let Some((colour, end)) =
            self.eat(at, "flash/flashes of/to").and_then(|at| self.colour(at))
        {
            reads.push((event(Subject::Page, Predicate::Flickers(Some(colour))), end));
        }
        if let Some(((low, high), next)) = self.status(self.skip(at, "http")) {
            let noun = self.eat(next, "s|error/errors/response/responses/status/statuses");
            let filter =
                RequestFilter { method: None, url: None, outcome: Outcome::Status(low, high) };
            let end = noun.or((low != high || has("404 500", self.key(at))).then_some(next));
            reads
                .extend(end.map(|end| (event(Subject::Network, Predicate::Requests(filter)), end)));
        }
        reads.extend(self.request(at));
        reads
    }

    /// "404", "5xx".
    pub(super) fn status(&self, at: usize) -> Option<((u16, u16), usize)> {
        let (code, end) = self.whole(at)?;
        let code = u16::try_from(code).ok()?;
        match self.eat(end, "xx") {
            Some(end) => (1..=5).contains(&code).then(|| ((code * 100, code * 100 + 99), end)),
            None => (100..600).contains(&code).then_some(((code, code), end)),
        }
    }

    /// "POST request to /api/save", "API calls", "GET /health".
    fn request(&self, at: usize) -> Option<(Noun, usize)> {
        let verb = self.token(at).filter(|token| has("get post put patch delete", &token.key));
        let path = |at| self.verbatim(at).filter(|(text, _)| text.contains('/'));
        let next = at + usize::from(verb.is_some());
        let (mut url, next) = path(next).map_or((None, next), |(url, end)| (Some(url), end));
        let shouted = verb.is_some_and(|verb| !verb.text.contains(char::is_lowercase));
        let mut end = self.eat(next, REQUESTS).or(shouted.then_some(next))?;
        if let Some((to, next)) = self.eat(end, "to|for|on").and_then(|at| self.verbatim(at)) {
            (url, end) = (Some(to), next);
        }
        let method = verb.map(|verb| verb.key.to_uppercase());
        Some((Noun::new(Subject::Network, Role::Request { method, url, all: false }), end))
    }
}

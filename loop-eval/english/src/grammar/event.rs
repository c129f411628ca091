//! Nouns for what happens rather than what is there: flicker, console errors, requests.

use super::vocabulary::EVENTS;
use super::{Parser, Reads, map};
use crate::meaning::{Noun, NounRole};
use crate::words::has;
use loop_formula::Colour;
use loop_formula::{Predicate, RequestFilter, RequestOutcome, Subject};

impl Parser<'_> {
    /// Nouns for things that happen: flicker, console errors, requests.
    pub(super) fn events(&self, at: usize) -> Reads<Noun> {
        let opened = self.browser_events(at);
        let at = self.skip(
            at,
            "visible|noticeable|sudden|random|new|brief|unexpected|single|\
            single-frame|one-frame|stray|completely|fully|entirely|totally|long|obvious|\
            continuous|constant|all|solid|pure|full|momentary|quick|weird|visual",
        );
        let event = |subject, predicate| Noun::new(subject, NounRole::Event(predicate));
        let mut reads =
            map(self.rows(at, EVENTS), |(subject, predicate)| event(subject, predicate));
        if let Some((colour, next)) = self.colour(at) {
            let flash = self.eat(next, "screen/frame? flicker~/flash~/blink~ frame/frames?");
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
            let filter = RequestFilter::ending(RequestOutcome::Status(low, high));
            let end = noun.or((low != high || has("404 500", self.key(at))).then_some(next));
            reads
                .extend(end.map(|end| (event(Subject::Network, Predicate::Requests(filter)), end)));
        }
        reads.extend(self.requests(at));
        reads.extend(opened);
        reads
    }
}

//! The words that say when: adverbs, auxiliaries, and phrases such as `after clicking "Save"`.

use super::{Parser, Reads, Table, map};
use crate::claim::{Anchor, Comparison};
use crate::language::meaning::{Mark, Noun, condition};

/// What can stand at the start or the end of a clause, or beside its verb.
const ADVERBS: Table<Mark> = &[
    (
        Mark::Never,
        "never|at no point/time/stage|under no circumstances|in no frame|nowhere on/in the page/screen/app/video|not once",
    ),
    (
        Mark::Ever,
        "ever|at any point/time/moment/stage|in/on any frame|anywhere|at all|even once/briefly|nowhere else",
    ),
    (Mark::Always, "always|constantly|continuously|consistently"),
    (
        Mark::Throughout,
        "at all times|all the time|all along|throughout|for/during? the whole/entire/full time/way/duration/video/clip/game/run/session/animation/recording/flow through?|\
         in/on every/each/all single? frame/frames|from start/beginning to finish/end|all the way through|\
         throughout the? whole/entire? video/clip/game/gameplay/run/session/animation/recording/flow/checkout/process/test/playback",
    ),
    (
        Mark::Sometime,
        "eventually|at some point/time/stage|at one point|sooner or later|briefly|at least once|momentarily|temporarily|for a moment/while|after a while/moment|after a short? delay",
    ),
    (Mark::Newly, "newly"),
    (Mark::AtOnce, "at a time|at once"),
    (
        Mark::AtStart,
        "initially|at first|at/in the very? start/beginning/outset|to begin/start with|by default|in/on the first frame",
    ),
    (
        Mark::AtEnd,
        "finally|ultimately|at/in/by the very? end|afterwards|afterward|in/on the last/final frame|when done/finished|after that|now",
    ),
    (Mark::Onwards, "from some point on"),
    (Mark::Still, "still"),
    (Mark::NoLonger, "no longer"),
    (Mark::AnyMore, "any more/longer"),
    (Mark::Only, "only"),
    (Mark::First, "first"),
    (Mark::InOrder, "in that/this? order|in sequence|one after another"),
    (Mark::Within(1.0), "immediately|instantly|right/straight away"),
    (
        Mark::OnLoad,
        "on/upon/at first/initial? page? load/startup/launch|when/once/as/after the page/app/game/site/it first? loads/opens/starts/loaded|when/once/after the page/app has/is loaded|after page? load/loading",
    ),
    (
        Mark::Filler,
        "once/when/after the? results/data/content/list/items have/has/are/is? load/loads/loaded/arrive/arrives/arrived|once/when/after loading finishes/ends/completes",
    ),
    (
        Mark::Meanwhile,
        "while/during loading/saving/fetching/processing/waiting|while/as the? data/page/it/results/request is/are? loads/load/loading/pending",
    ),
    (
        Mark::WholeRun,
        "during the/this? game/gameplay/play/video/clip/playback/checkout/flow/run/session/process/animation/test|while playing|while the game/video is? runs/running/plays/playing",
    ),
    (
        Mark::Filler,
        "also|actually|really|just|simply|clearly|fully|completely|totally|entirely|successfully|properly|automatically|\
         again|too|as well|please|over time|steadily|gradually|somewhere|on its own|by itself|suddenly|randomly|all|both|\
         to the user/player|of the video/clip/game/animation/recording/run/flow/test|as expected|thanks|thank you very much|visibly|\
         not even once/briefly/momentarily|not? even for? a/one single/split? frame/moment/second/instant",
    ),
];

/// What only stands before the verb, and whether it can take the place of "is".
const AUXILIARIES: Table<(Mark, bool)> = &[
    ((Mark::Not, false), "not|neither|nowhere|fail~ to"),
    (
        (Mark::Filler, false),
        "should|must|shall|will|would|do|does|did|can|could|may|has|have|had|to|then|either|ought to|\
         need~/have~/want~/expect~ to|is/are/am/be expected/supposed/meant/able/going to",
    ),
    ((Mark::Filler, true), "is|are|was|were|be|been|being|am"),
    ((Mark::NoLonger, false), "stop~|cease~ to?"),
    ((Mark::Become, true), "become~|turn~|go~|get~"),
    ((Mark::Stay, true), "stay~/remain~ at/as?|keep~ on?|continue~ to be?"),
    ((Mark::AtEnd, true), "end~/wind~ up at/as?|end~/finish~/settle~ at/as/on|end~/finish~"),
    ((Mark::AtStart, true), "start~/begin~ out/off? at/as/from/on?|default~ to"),
];

/// What opens a clause and adds nothing to it.
pub(super) const PREAMBLE: &str = "please|make sure that?|making sure|ensure/verify/check/confirm/assert/validate/test/expect that/whether?|\
    check if|see that/if|i/we expect/want/need that?|i/we would like/expect|can/could you|it is expected that|\
    expected/acceptance/pass/success result/results/behaviour/behavior/outcome/criteria :?|expected|criteria :?|ac :|result :|note :|\
    pass/passes if/when|done when|and|but|also|then|so|plus|that|qa/test/todo/requirement/goal :|it must/should be true that|,|:|\
    alert/tell/notify/warn me if/when/whenever";

/// Makes the mark for a moment.
type Anchoring = fn(Anchor) -> Mark;

const CONJUNCTIONS: Table<Anchoring> = &[
    (Mark::After, "right/just/immediately/shortly/soon? after|once|upon|following|as soon as|on"),
    (Mark::When, "when|whenever|if|each/every time"),
    (Mark::Before, "before|prior to"),
    (Mark::Until, "up? until|till"),
    (Mark::During, "while|whilst|during|for? as long as"),
];

impl Parser<'_> {
    /// An auxiliary or an adverb before the verb, and whether it can take the place of "is".
    pub(super) fn auxiliaries(&self, at: usize) -> Reads<(Mark, bool)> {
        let mut reads = self.rows(at, AUXILIARIES);
        reads.extend(map(self.rows(at, ADVERBS), |mark| (mark, false)));
        reads
    }

    /// One phrase that says when. `it` is what a pronoun in it refers to.
    pub(super) fn adverbials(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        let mut reads = map(self.rows(at, ADVERBS), |mark| vec![mark]);
        reads.extend(self.on_the_page(at).map(|end| (Vec::new(), end)));
        let framing = &[
            (Mark::Always, "it is always true that"),
            (Mark::Never, "it is never true that|fail/fails if/when"),
            (Mark::Newly, "it is newly true that"),
        ];
        reads.extend(map(self.row(at, framing), |mark| vec![mark]));
        reads.extend(self.timed(at, it));
        for (mark, next) in self.rows(at, CONJUNCTIONS) {
            if reads.iter().any(|(marks, end)| *end > next && marks.len() == 1) {
                continue;
            }
            let anchors =
                if self.key(at) == "on" { self.step_anchors(next) } else { self.anchors(next, it) };
            for ((anchor, rest), end) in anchors {
                reads.push(([vec![mark(anchor)], rest].concat(), end));
            }
        }
        reads
    }

    /// Phrases with a length of time or a number of times.
    fn timed(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        let mut reads = Vec::new();
        let duration = |phrases| {
            self.eat(at, phrases)
                .and_then(|at| self.duration(self.skip(at, "about|around|roughly")))
        };
        if let Some((limit, end)) = duration(
            "within at? most?|in|in under|in less than|in at most|in no more than|by|no later than|inside|within/in the first",
        ) {
            let anchors =
                self.eat(end, "of|after|from").map_or(Vec::new(), |next| self.anchors(next, it));
            reads.extend(map(anchors, |(anchor, rest)| {
                [vec![Mark::Within(limit), Mark::After(anchor)], rest].concat()
            }));
            let end = self.skip(end, "or less|max|of/from/after the? page? load/loading/start|of/from/after the page loading");
            reads.push((vec![Mark::Within(limit)], end));
        }
        let first_second = |phrases| self.eat(at, phrases).map(|end| (1.0, end));
        reads.extend(map(first_second("within/in the first second"), |limit| {
            vec![Mark::Within(limit)]
        }));
        let opening = duration("for/during/throughout the first")
            .or_else(|| first_second("for/during the first second"));
        reads.extend(map(opening, |time| vec![Mark::Before(Anchor::Time(time)), Mark::Throughout]));
        if let Some((time, end)) = duration("at the?") {
            reads.push((
                vec![Mark::After(Anchor::Time(time)), Mark::AtStart],
                self.skip(end, "mark|in"),
            ));
        }
        if let Some(start) = self.eat(at, "from|between")
            && let Some((from, next)) =
                self.duration(start).or_else(|| self.quantity(start).map(|(q, end)| (q.value, end)))
            && let Some((to, end)) = self.eat(next, "to|and|until").and_then(|at| self.duration(at))
        {
            let held = if self.key(at) == "from" { Mark::Throughout } else { Mark::Filler };
            reads.push((
                vec![Mark::After(Anchor::Time(from)), Mark::Before(Anchor::Time(to)), held],
                end,
            ));
        }
        let lasting = self.compared_duration(self.skip(at, "for|last~"));
        let lasting = lasting
            .into_iter()
            .filter(|((how, _), _)| *how != Comparison::Equal || self.key(at) == "for");
        reads.extend(lasting.map(|((how, time), end)| {
            (vec![Mark::For(how, time)], self.skip(end, "at a time/stretch|straight"))
        }));
        let times = |at| {
            let counted =
                self.whole(at).and_then(|(n, next)| Some((n, self.eat(next, "time|times")?)));
            counted.or_else(|| self.row(at, &[(1, "once"), (2, "twice")])).into_iter().collect()
        };
        reads.extend(map(self.compared(at, times), |(how, n)| vec![Mark::Times(how, n)]));
        reads
    }

    pub(super) fn step_anchors(&self, at: usize) -> Reads<(Anchor, Vec<Mark>)> {
        let steps = self.steps(at).into_iter();
        steps.map(|(step, end)| ((Anchor::Step(step), vec![Mark::Step(at..end)]), end)).collect()
    }

    /// A moment, with marks that say how it was named.
    fn anchors(&self, at: usize, it: &Noun) -> Reads<(Anchor, Vec<Mark>)> {
        self.nested(|| {
            if let Some((time, end)) =
                self.duration(self.skip(at, "about|around|roughly|the first"))
            {
                return vec![((Anchor::Time(time), Vec::new()), end)];
            }
            let mut reads = self.step_anchors(at);
            let mut clauses = self.cores(at, it);
            clauses.extend(
                self.verb_phrases(at, &it.clone().into(), false)
                    .into_iter()
                    .filter(|_| self.key(at).ends_with("ing")),
            );
            for (statement, end) in clauses {
                if let Some((condition, lasting)) = condition(&statement.marks, &statement.facts) {
                    let marks = if lasting { vec![Mark::Lasting] } else { Vec::new() };
                    reads.push(((Anchor::Condition(condition), marks), end));
                }
            }
            for (noun, end) in self.nouns(at) {
                let seen =
                    noun.as_landmark().filter(|_| noun.text.is_some() || noun.kind().is_some());
                let anchor = seen.map(|thing| Anchor::Condition(Noun::visible(thing)));
                reads.extend(
                    anchor.map(|anchor| ((anchor, vec![Mark::Sequence]), self.skip(end, "does"))),
                );
            }
            reads
        })
    }
}

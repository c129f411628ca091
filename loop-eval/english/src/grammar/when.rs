//! The words that say when: adverbs, auxiliaries, and phrases such as `after clicking "Save"`.

use super::{Parser, Reads, Table, map};
use crate::meaning::{Aspect, Mark, Noun, NounRole, condition, negation, with_slack};
use crate::token::{Token, TokenClass};
use crate::words::{COPULAS, NEGATIONS, TASTE, VERBS, has, is_plain_word};
use loop_formula::Kind;
use loop_formula::{Anchor, Comparison, StepRef, Verb};

/// What can stand at the start or the end of a clause, or beside its verb.
const ADVERBS: Table<Mark> = &[
    (
        Mark::Never,
        "never|at no point/time/stage/moment/step|at no point/time/moment in time|\
         in none of the frames|in none|under no circumstances|in no frame|\
         nowhere on/in the page/screen/app/video|not once|in no case|nowhere",
    ),
    (
        Mark::Ever,
        "ever|at any point/time/moment/stage|in/on any frame|anywhere|at all|even once/briefly|\
         whatsoever|nowhere else|in any moment/place/case|along the way|\
         at any point/time/moment in time|from/in/on any single frame|in between",
    ),
    (
        Mark::Always,
        "always|constantly|continuously|consistently|continually|monotonically|permanently",
    ),
    (
        Mark::Throughout,
        "at all times|all the time|all along|throughout|for/during? the whole/entire/full time/\
         way/duration/video/clip/game/run/session/animation/recording/flow/race/level/round/\
         match/process/checkout/journey through?|\
         in/on/from/across every/each/all the? single? frame/frames|all time|100% of the time|\
         at every moment/point/step|in all the video/clip/game|\
         from the very? first frame to the very? last frame/one?|\
         from the start/beginning to/until the finish/end|start to finish|\
         for/during/throughout the whole/entire/full length/duration of the video/clip/game/run|\
         in the whole/entire video/clip/game|as the game/video goes on|\
         from start/beginning to finish/end|all the way through|throughout the? whole/entire? \
         video/clip/game/gameplay/run/session/animation/recording/flow/checkout/process/test/\
         playback",
    ),
    (
        Mark::Sometime,
        "eventually|at some point/time/stage|at one point|sooner or later|briefly|at least once|\
         momentarily|temporarily|for a moment/while|after a while/moment|after a short? delay|\
         in at least one frame|in some frame|before the video/clip/game/run ends/finishes|\
         before the end|soon|shortly",
    ),
    (Mark::Newly, "newly"),
    (Mark::AtOnce, "at a time|at once"),
    (
        Mark::AtStart,
        "initially|at first|at/in the very? start/beginning/outset|to begin/start with|by default|\
         in/on the very? first frame|at start/beginning|originally|\
         right? from the very? start/beginning/outset|at the outset|from the very? first frame|\
         up front|when/as the video/clip starts/begins|when/as the game/round begins|\
         at the start/beginning of the game/video/clip/run",
    ),
    (
        Mark::AtEnd,
        "finally|ultimately|at/in/by the very? end|afterwards|afterward|\
         in/on the last/final frame|when done/finished|after that|now|at end|by then|when/once/\
         after the video/clip/game/run/script/flow/test/recording/steps ends/finishes/finish/\
         completes|by the time the video/clip/game/run/script/flow/test/recording ends/finishes|\
         when/once/after everything/all/it is/has all? done/finished/over/completed/settled|\
         when/once/after the page has? settles/settled|in the final state|\
         when/once i/we/you am/are done/finished|when/once it is all over|after all that|\
         by the time it/everything is done/finished/over|on/upon/at completion|\
         after the last step|after all the? steps",
    ),
    (Mark::Onwards, "from some point on"),
    (Mark::Stay, "until/till/to/through the very? end|forever|indefinitely|for good"),
    (Mark::Later, "last|second|next|later|after it"),
    (Mark::Again, "once? again|once more"),
    (Mark::Still, "still"),
    (Mark::NoLonger, "no longer"),
    (Mark::AnyMore, "any more/longer"),
    (Mark::Only, "only"),
    (Mark::First, "first"),
    (
        Mark::InOrder,
        "in that/this? exact? order|in sequence|one after another|one after the other|in turn",
    ),
    (Mark::Within(1.0), "immediately|instantly|right/straight away"),
    (
        Mark::OnLoad,
        "on/upon/at first/initial? page? load/startup/launch|\
         when/once/as/after the page/app/game/site/it first? loads/opens/starts/loaded|\
         when/once/after the page/app/it has/is loaded|after page? load/loading",
    ),
    (
        Mark::Filler,
        "once/when/after loading has/is finished/done/complete|once/when/after the? results/data/\
         content/list/items have/has/are/is? load/loads/loaded/arrive/arrives/arrived|\
         once/when/after loading finishes/ends/completes",
    ),
    (
        Mark::Meanwhile("Loading"),
        "while/during/when loading/fetching/waiting|while/as the? data/page/it/results/request/\
         content/list/table/app is/are? still? loads/load/loading/pending/fetching|\
         while the request is in flight/progress|during the request/load",
    ),
    (
        Mark::Meanwhile("Saving"),
        "while/during saving|while it is? saves/saving|during the? save|\
         while the save is in progress/flight",
    ),
    (
        Mark::Meanwhile("Submitting"),
        "while/during submitting|while the? form/it is? submits/submitting|during the? submission|\
         while the form is being submitted",
    ),
    (Mark::Meanwhile("Searching"), "while/during searching"),
    (Mark::Meanwhile("Sending"), "while/during sending"),
    (Mark::Meanwhile("Uploading"), "while/during uploading|during the? upload"),
    (
        Mark::Meanwhile("Processing"),
        "while/during processing|while the? payment/order/it is being? processing/processed",
    ),
    (
        Mark::WholeRun,
        "during the/this? game/gameplay/play/video/clip/playback/checkout/flow/run/session/\
         process/animation/test|while playing|\
         while the game/video is? runs/running/plays/playing",
    ),
    (
        Mark::Unscrolled,
        "without any? scrolling down?|without having/needing to scroll down?|with no scrolling|\
         on the first screen|in/within the visible area",
    ),
    (Mark::Properly, "properly|correctly|as expected"),
    (
        Mark::Filler,
        "also|actually|really|just|simply|clearly|completely|totally|entirely|successfully|altogether|\
         automatically|too|as well|please|over time|steadily|gradually|somewhere|\
         on its own|by itself|suddenly|randomly|all|both|to the user/player|\
         of the video/clip/game/animation/recording/run/flow/test|\
         , only up/down/upwards/downwards|as time passes|by the server/api/backend|\
         over the course of the game/video/run|as the selected value/option|in the meantime|\
         as time goes on/by|with time|as i/you play|in it|of the page|exactly|currently|instead|\
         nicely|neatly|cleanly|prominently|plainly|definitely|certainly|obviously|slowly|\
         reliably|truly|even|already|yet|all the way|right there|in the process|\
         on the way|per page|accordingly|as a result|for me/us|on screen for the user|\
         overall|in total|thanks|thank you very much|visibly|not even once/briefly/momentarily|\
         not? even for? a/one/1 single/split? frame/moment/second/instant|\
         not for a/one single/split? frame/moment/instant|\
         for even? a/one single/split? frame/instant",
    ),
];

/// What only stands before the verb, and whether it can take the place of "is".
const AUXILIARIES: Table<(Mark, bool)> = &[
    (
        (Mark::Not, false),
        "not|neither|nowhere|fail~ to|anything other/else than|anything but|\
         show~/display~/contain~ anything but|show~/display~/contain~ anything other than",
    ),
    (
        (Mark::Filler, false),
        "each|should|must|shall|will|would|do|does|did|can|could|may|has|have|had|to|then|either|\
         ought to|need~/have~/want~/expect~ to|\
         is/are/am/be expected/supposed/meant/able/going to|allowed/permitted to|manage~ to|\
         tend~ to|has/have got to",
    ),
    ((Mark::Filler, true), "is|are|was|were|be|been|being|am|'s|come~/turn~ out"),
    ((Mark::NoLonger, false), "stop~|cease~ to?"),
    ((Mark::Become, true), "become~|turn~|go~|get~"),
    ((Mark::Filler, true), "is/are/be left|is/are/be rendered/drawn/painted"),
    ((Mark::Stay, true), "stay~/remain~ at/as?|keep~ on?|continue~ to be?"),
    ((Mark::Still, true), "retain~/keep~/preserve~ its/the/their value/text of?"),
    ((Mark::Become, true), "transition~/cycle~ through?"),
    (
        (Mark::AtEnd, true),
        "end~/finish~ by|conclude~ at/as/on?|end~/wind~ up at/as?|end~/finish~/settle~ at/as/on|\
         end~/finish~/settle~|land~ at|go~/return~/revert~ back? to being",
    ),
    (
        (Mark::AtStart, true),
        "start~/begin~ out/off? at/as/from/on?|start~/begin~ out/off|default~ to|\
         initialise~/initialize~ to/at/as",
    ),
];

/// What opens a clause and adds nothing to it.
pub(super) const PREAMBLE: &str = "please|make sure that?|making sure|\
    ensure/verify/check/confirm/assert/validate/test/expect that/whether?|check if|see that/if|\
    i/we expect/want/need that?|i/we would like/expect|can/could you|it is expected that|\
    expected/acceptance/pass/success result/results/behaviour/behavior/outcome/criteria :?|\
    expected|criteria :?|ac :|result :|note :|pass/passes if/when|done when|and|but|also|then|\
    so|plus|that|qa/test/todo/requirement/goal :|it must/should be true that|,|:|\
    alert/tell/notify/warn me if/when/whenever|kindly|ideally|hopefully|basically|importantly|\
    let us|just|it would be great/nice/good if|\
    it is important/essential/required/critical/vital that|\
    i/we want/need to be sure/certain that?|i/we want/need to|i/we would like to|be sure that?|\
    i/we hope/think/assume that?|double-check that?|prove that|observe/note that|must :|should :";

/// What denies the whole clause that follows.
const NO_MOMENT: &str = "it is never true that|it never happens that|it is never the case that|\
    it should/must never be the case that|fail/fails if/when";

/// Makes the mark for a moment.
type Anchoring = fn(Anchor) -> Mark;

/// "Unless" is "while not" for a state, and "until" for a step.
fn unless(anchor: Anchor) -> Mark {
    match anchor {
        Anchor::Condition(condition) => Mark::During(Anchor::Condition(negation(condition))),
        other => Mark::Until(other),
    }
}

/// "Each time" is about every step that fits, and like "when" for anything else.
fn each_time(anchor: Anchor) -> Mark {
    match anchor {
        Anchor::Step(step) => Mark::After(Anchor::EachStep(step)),
        other => Mark::When(other),
    }
}

/// Kinds whose coming is a moment: "before the dialog".
const ARRIVING: &[Kind] = &[
    Kind::Dialog,
    Kind::Toast,
    Kind::Message,
    Kind::Spinner,
    Kind::Banner,
    Kind::Heading,
    Kind::Label,
    Kind::Card,
    Kind::Section,
    Kind::Image,
    Kind::Table,
    Kind::List,
];

const SETTLED: &str = "when/once/after everything has/is all? loaded|\
    when/once/after everything/things settle/settles|\
    when/once/after the animation/transition has/is? ends/ended/finishes/finished/over/done";
/// What a part of a page does for a moment, by itself.
const MOVING: &str = "animating|turning|flipping|sliding|fading|opening|expanding|counting|rolling";

const CONJUNCTIONS: Table<Anchoring> = &[
    (
        Mark::After,
        "right/just/immediately/shortly/soon? after|once|upon|following|as soon as|on|by|post",
    ),
    (unless, "unless|except when/while/if"),
    (Mark::When, "when|if"),
    (each_time, "whenever|each/every time that?"),
    (Mark::Before, "before than?|prior to|ahead of|earlier than"),
    (Mark::Until, "up? until/till after?"),
    (Mark::During, "while|whilst|during|for? as long as|for? the whole/entire time that?"),
];

impl Parser<'_> {
    /// An auxiliary or an adverb before the verb, and whether it can take the place of "is".
    pub(super) fn auxiliaries(&self, at: usize) -> Reads<(Mark, bool)> {
        let mut reads = self.rows(at, AUXILIARIES);
        // In "starts moving", nothing is said of the first frame.
        if let Some(next) = self
            .eat(at, "start~|begin~")
            .filter(|next| self.key(*next) == "to" || self.key(*next).ends_with("ing"))
        {
            return vec![((Mark::Become, false), next)];
        }
        if let Some(next) = self.eat(at, "is/are/be left").filter(|it| self.key(*it) == "showing") {
            return vec![((Mark::AtEnd, true), next)];
        }
        if self.key(at) == "left" && self.follows(at, "not|never") {
            reads.push(((Mark::AtEnd, true), at + 1));
        }
        // The "on" of "starts on the left" belongs to the place.
        reads
            .retain(|(_, end)| *end == at + 1 || self.positions(end - 1, Aspect::State).is_empty());
        reads.extend(map(self.rows(at, ADVERBS), |mark| (mark, false)));
        // In "fully visible" and "stops at 0", the first word is a part of the predicate.
        let is_predicate =
            self.eat(at, "completely/entirely/totally visible/shown/displayed|stop~ at").is_some();
        // An arrow leads from one note to another, and "starting from $5" is a price.
        let is_other = self.token(at).is_some_and(|it| has("-> => → starting", &it.text));
        reads.retain(|_| !(is_other || is_predicate || at > 0 && self.capitals(at).is_some()));
        reads.extend(
            self.eat(at, "fully")
                .filter(|at| self.eat(*at, "visible|shown|displayed|in|on").is_none())
                .map(|end| ((Mark::Filler, false), end)),
        );
        reads
    }

    /// One phrase that says when. `it` is what a pronoun in it refers to.
    pub(super) fn adverbials(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        let mut reads = map(self.rows(at, ADVERBS), |mark| vec![mark]);
        for (marks, end) in
            reads.iter_mut().filter(|(marks, _)| matches!(marks[..], [Mark::Meanwhile(_)]))
        {
            marks.push(Mark::Told(at..*end));
        }
        reads.extend(self.on_the_page(at).map(|end| (Vec::new(), end)));
        let framing = &[
            (Mark::Always, "it is always true that"),
            (Mark::Never, NO_MOMENT),
            (Mark::Newly, "it is newly true that"),
        ];
        reads.extend(map(self.row(at, framing), |mark| vec![mark]));
        reads.extend(self.no_moment(at).map(|end| (vec![Mark::Never], end)));
        reads.extend(self.memos.timed.at(at, || self.timed(at)));
        reads.extend(self.before_removal(at));
        // What is denied from then on is denied of more frames than the last.
        let is_affirmed = |_: &usize| !self.tokens.iter().any(|it| has(NEGATIONS, &it.key));
        if let Some(end) = self.eat(at, SETTLED).or_else(|| self.at_rest(at)).filter(is_affirmed) {
            return vec![(vec![Mark::AtEnd, Mark::Ignored(at..end)], end)];
        }
        // "Survives a reload", "is kept across reloads".
        let survived =
            self.eat(at, "across|through|between").or(self.follows(at, "survive~").then_some(at));
        let is_reload = |((it, _), _): &((Anchor, _), _)| {
            self.follows(at, "survive~")
                || matches!(it, Anchor::Step(StepRef::Described { verb: Some(Verb::Reload), .. }))
        };
        let steps =
            survived.map_or(Vec::new(), |at| self.step_anchors(at)).into_iter().filter(is_reload);
        reads.extend(map(steps, |(anchor, rest)| [vec![Mark::After(anchor)], rest].concat()));
        for (mark, next) in self.rows(at, CONJUNCTIONS) {
            if self.key(at) == "before"
                && reads
                    .iter()
                    .flat_map(|(marks, _)| marks)
                    .any(|it| matches!(it, Mark::Alongside(_)))
            {
                continue;
            }
            let direction = self.key(at) == "right" && self.follows(at, "move~|go~|slide~|the|to");
            if direction
                || reads.iter().any(|(marks, end)| {
                    *end > next
                        && matches!(marks[..], [_] | [Mark::Meanwhile(_), _])
                        && marks[0] != Mark::Later
                })
            {
                continue;
            }
            let anchors = if has("on by", self.key(at)) {
                self.step_anchors(next)
            } else {
                self.anchors(next, it)
            };
            for ((anchor, rest), end) in anchors {
                reads.push(([vec![mark(anchor), Mark::Told(at..end)], rest].concat(), end));
            }
        }
        let vague = self.circumstance(at).filter(|end| reads.iter().all(|(_, known)| known != end));
        reads
            .extend(vague.map(|end| {
                (vec![Mark::Unobservable, Mark::Ignored(self.skip(at, ",")..end)], end)
            }));
        reads
    }

    /// The end of "when the card has finished turning". A recording does not end before that.
    fn at_rest(&self, at: usize) -> Option<usize> {
        let from = self.eat(at, "when/once/after the")?;
        let mut names = (from..from + 3).take_while(|at| is_plain_word(self.key(*at)));
        let moving = names.find_map(|at| {
            self.eat(at + 1, "has/have finished/stopped|is/are done/finished|finishes|stops")
        })?;
        let end = self.eat(moving, MOVING)?;
        Some(self.skip(end, "in|out|up|down|over|open|shut"))
    }

    /// "Before the item is deleted": while it is still there, whichever step is to delete it.
    fn before_removal(&self, at: usize) -> Reads<Vec<Mark>> {
        let mut reads = Vec::new();
        let any =
            |at| self.eat(at, "anything|it").map(|end| (Noun::of_kind(Kind::Item, None), end));
        for (noun, next) in self
            .eat(at, "before")
            .map_or(Vec::new(), |at| any(at).into_iter().chain(self.nouns(at)).collect())
        {
            let Some(end) = self
                .eat(next, "is|gets|can be|is/gets actually/permanently")
                .and_then(|at| self.eat(at, "deleted|removed"))
            else {
                continue;
            };
            reads.extend(noun.is_kept().map(|(kept, ignored)| {
                (
                    [Mark::Alongside(kept)].into_iter().chain(ignored.map(Mark::Ignored)).collect(),
                    end,
                )
            }));
        }
        reads
    }

    /// The end of "there is no moment in the video at which".
    fn no_moment(&self, at: usize) -> Option<usize> {
        let none = self.eat(
            at,
            "the? video/clip/game/animation has no|\
            there should/must? is/be/are no single?|there is/are not/never a/any/one single?|\
            there should/must not/never be a/any/one single?",
        )?;
        let moment = self.eat(none, "moment/moments/point/time/frame/frames/instant")?;
        self.eat(self.on_the_page(moment).unwrap_or(moment), "where|when|in/at/during which")
    }

    /// The end of a circumstance that cannot be recognised: "while driving", "between scenes".
    fn circumstance(&self, at: usize) -> Option<usize> {
        let opener = ",? not? even while/when/during/between/as/after/at/on/if/in/for|\
            ,? while/when/during/between/throughout|as it/i/you/we/they/the|after|\
            ,? no matter how/what/when/where|,? regardless of|\
            at/on/across the? scene/level/cut/cuts/transition/transitions|in the middle of|\
            in/of the flow/process/journey|at the";
        if self.key(at).starts_with("mid-") {
            return Some(at + 1);
        }
        let from = self.eat(at, opener)?;
        let goes_on = |token: &&Token| {
            matches!(token.class, TokenClass::Word | TokenClass::Ordinal(_))
                && !has(NEGATIONS, &token.key)
                && !has(TASTE, &token.key)
                && !has("and or but then so unless except until should must", &token.key)
        };
        let end = from + self.tokens[from..].iter().take(8).take_while(goes_on).count();
        let is_whole = (end > from || from > at + 1)
            && (end == self.tokens.len() || self.eat(end, ",|and|but").is_some());
        // What says when an error is due cannot be widened.
        let timed = self.eat(at, "at the very? start/beginning/end/top/bottom").is_some();
        let conditional = timed
            || self.eat(at, ",? when/after").is_some()
                && (0..at).any(|at| has("error errors", self.key(at)));
        (is_whole && !conditional).then_some(end)
    }

    /// Phrases with a length of time or a number of times.
    fn timed(&self, at: usize) -> Reads<Vec<Mark>> {
        let mut reads = Vec::new();
        let duration = |phrases| {
            self.eat(at, phrases)
                .and_then(|at| self.duration(self.skip(at, "about|around|roughly")))
        };
        if let Some((limit, end)) = duration(
            "within at? most?|in|in under|in less than|in at most|in no more than|by|\
             no later than|inside|within/in the/its? first/opening|within a? maximum/max of?|\
             after at most|after a? max/maximum of?|after no more than|by the|\
             in a? max/maximum of?|before the",
        ) {
            let anchors = self
                .eat(end, "of|after|from")
                .filter(|next| self.eat(*next, "the start/beginning").is_none())
                .map_or(Vec::new(), |next| self.anchors(next, &Noun::unknown()));
            reads.extend(map(anchors, |(anchor, rest)| {
                [vec![Mark::Within(limit), Mark::After(anchor)], rest].concat()
            }));
            let end = self.skip(
                end,
                "or less|max|mark|in|at most|at the latest|\
                of/from/after the? page? load/loading/start/beginning|\
                of/from/after the page loading",
            );
            reads.push((vec![Mark::Within(limit)], end));
        }
        // "No more than 2 seconds after clicking".
        for ((how, time), next) in self.compared_duration(at) {
            let limit = match how {
                Comparison::Less | Comparison::AtMost => time,
                Comparison::Equal | Comparison::About => with_slack(time),
                _ => continue,
            };
            let anchors = self
                .eat(next, "after")
                .map_or(Vec::new(), |next| self.anchors(next, &Noun::unknown()));
            reads.extend(map(anchors, |(anchor, rest)| {
                [vec![Mark::Within(limit), Mark::After(anchor)], rest].concat()
            }));
        }
        let first_second = |phrases| {
            let end = self.eat(at, phrases)?;
            Some(self.eat(end, "and a half").map_or((1.0, end), |end| (1.5, end)))
        };
        reads.extend(map(first_second("within/in the first second"), |limit| {
            vec![Mark::Within(limit)]
        }));
        reads.extend(map(duration("for the full/whole/entire"), |time| {
            vec![Mark::Before(Anchor::Time(time)), Mark::Throughout]
        }));
        if let Some((time, end)) =
            self.duration(at).and_then(|(time, next)| Some((time, self.eat(next, "later")?)))
        {
            reads.push((vec![Mark::After(Anchor::Time(time))], end));
        }
        let opening = duration("for/during/throughout the/its first/opening")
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
        let lasting = lasting.into_iter().filter(|((how, _), end)| {
            self.key(at) == "for" || (*how != Comparison::Equal && self.key(*end) != "after")
        });
        reads.extend(lasting.map(|((how, time), end)| {
            (vec![Mark::For(how, time)], self.skip(end, "at a time/stretch|straight"))
        }));
        reads.extend(map(self.repetitions(at), |(how, n)| vec![Mark::Times(how, n)]));
        reads
    }

    pub(super) fn step_anchors(&self, at: usize) -> Reads<(Anchor, Vec<Mark>)> {
        let steps = self.steps(at).into_iter();
        let anchor =
            if has("each every any", self.key(at)) { Anchor::EachStep } else { Anchor::Step };
        steps.map(|(step, end)| ((anchor(step), vec![Mark::Step(at..end)]), end)).collect()
    }

    /// A moment, with marks that say how it was named.
    fn anchors(&self, at: usize, it: &Noun) -> Reads<(Anchor, Vec<Mark>)> {
        self.nested(|| {
            if let Some((time, end)) = self
                .duration(self.skip(at, "about|around|roughly|the first|i/we? wait~ for? about?"))
            {
                return vec![(
                    (Anchor::Time(time), Vec::new()),
                    self.skip(end, "have/has? passed/elapsed|pass"),
                )];
            }
            let mut reads = self.step_anchors(at);
            // The "post" of `the new post "Hi"` is a noun.
            if self.follows(at, "post")
                && (self.quoted(at).is_some() || self.follows(at - 1, "the|a|new|my"))
            {
                return Vec::new();
            }
            let mut clauses = self.cores(at, it);
            clauses.retain(|(_, end)| (at..*end).all(|at| self.key(at) != ":"));
            // Only a note can leave out its verb.
            let is_verb = |at: usize| {
                self.token(at).is_some_and(|it| {
                    !it.is_capitalised()
                        && (has(COPULAS, &it.key)
                            || has(VERBS, &it.key)
                            || it.key.ends_with("ed")
                            || it.key == "has")
                }) || self.predicate_verb(at).is_some()
                    || self.is_finite(at)
            };
            clauses.retain(|(_, end)| !self.is_loose() || (at..*end).any(is_verb));
            clauses.extend(
                self.verb_phrases(at, &it.clone().into(), false)
                    .into_iter()
                    .filter(|_| self.key(at).ends_with("ing")),
            );
            // What a person does is a step, and only what they see is a state.
            let is_deed = |end: usize| {
                !(at..end).any(|at| {
                    self.eat(at, "see~|on|land~|reach~|get~|told|taken|redirected|arrive~")
                        .is_some()
                })
            };
            clauses.retain(|(it, end)| {
                it.subject.nouns[0].role != NounRole::Viewer
                    && self.eat(at, "returning|going|navigating|switching").is_none()
                    || !is_deed(*end)
            });
            for (statement, end) in clauses {
                if let Some((condition, lasting)) = condition(&statement.marks, &statement.facts) {
                    let changed = (at..end).any(|at| has("changed set updated", self.key(at)));
                    let marks = if lasting && !changed { vec![Mark::Lasting] } else { Vec::new() };
                    reads.push(((Anchor::Condition(condition), marks), end));
                }
            }
            let known: Vec<usize> = reads.iter().map(|(_, end)| *end).collect();
            reads.extend(self.named_event(at).filter(|(_, end)| !known.contains(end)).map(
                |(step, end)| {
                    ((Anchor::Step(step), vec![Mark::Step(at..end), Mark::Unlisted]), end)
                },
            ));
            for (noun, end) in self.nouns(at) {
                let seen = noun.as_landmark().filter(|_| {
                    noun.text.is_some() || noun.kind().is_some_and(|kind| ARRIVING.contains(&kind))
                });
                let anchor = seen.map(|thing| Anchor::Condition(Noun::visible(thing)));
                reads.extend(
                    anchor
                        .map(|anchor| ((anchor, vec![Mark::Sequence]), self.skip(end, "does|is"))),
                );
            }
            // "While B is listed as well" adds a claim, and tells no time.
            reads.retain(|(_, end)| {
                !self.follows(*end, "well|too")
                    && self.eat(*end, "listed/shown? as well|listed/shown? too").is_none()
            });
            reads
        })
    }
}

//! The phrases for subjects and predicates, in the notation of [`super::phrase`].

use super::Table;
use crate::claim::{
    Comparison, Direction, Level, Operand, Order, Outcome, Predicate as P, Region, Relation,
    RequestFilter, State, Subject, Trend,
};
use crate::language::meaning::{Aspect as A, Role, Said};
use crate::number::Quantity;

pub(super) const PAGE: &str = "whole/entire? page/screen/app/application/site/website/webpage/ui/\
    game/gameplay/video/clip/animation/gif/picture/frame/frames/scene/window/dom/recording/movie/\
    playback/footage/render/browser|web/next/new page|web app|every/any frame|game screen/canvas/view";

pub(super) const REQUESTS: &str = "network/api/http/xhr/ajax/fetch/backend/server? \
    request/requests/call/calls|api|endpoint|api/server response/responses|xhr/xhrs/fetches|server";

pub(super) const SUBJECTS: Table<(Subject, Role)> = &[
    ((Subject::Page, Role::Plain), PAGE),
    ((Subject::Page, Role::Viewer), "i|we|you|user|users|a user|visitor|customer|shopper|viewer"),
    ((Subject::Page, Role::Player), "player"),
    ((Subject::Page, Role::There), "there"),
    ((Subject::Background, Role::Plain), "page/video? background/backdrop/bg colour/color?"),
    (
        (Subject::Console, Role::Plain),
        "browser/js/javascript/dev/devtools? console log/logs/output?",
    ),
    ((Subject::Network, Role::Plain), "network tab/log/panel?"),
    (
        (Subject::Url, Role::Plain),
        "page/current/browser? url path/hash?|a url|address bar|path|route",
    ),
    ((Subject::Title, Role::Plain), "page/tab/document/window/browser title|browser tab title?"),
    ((Subject::Clip, Role::Plain), "file|output file?|mp4|webm|video file"),
    (
        (Subject::Clip, Role::Measure),
        "video/clip/total/output? duration/length/runtime/resolution/dimensions|video/frame size",
    ),
    ((Subject::Clip, Role::FrameRate), "video/clip? framerate/fps|video/clip? frame rate"),
];

const FAILED: RequestFilter = RequestFilter { method: None, url: None, outcome: Outcome::Fails };
const SERVER_ERROR: RequestFilter =
    RequestFilter { method: None, url: None, outcome: Outcome::Status(500, 599) };

pub(super) const EVENTS: Table<(Subject, P)> = &[
    (
        (Subject::Page, P::Flickers(None)),
        "screen? flicker/flickers/flickering/flash/flashes/flashing/strobing/blinking",
    ),
    ((Subject::Page, P::Black), "blackout/blackouts"),
    (
        (Subject::Page, P::Blank),
        "blank/empty frame/frames/screen/screens/page/pages|white screen of death",
    ),
    (
        (Subject::Page, P::Frozen),
        "freeze/freezes/freezing/stall/stalls/hangs/stutter/stutters/stuttering|frozen/stuck frame/frames/screen|freeze frame/frames",
    ),
    ((Subject::Page, P::Crashes), "crash/crashes/crashing"),
    ((Subject::Clip, P::HasSound), "sound/audio track/stream?|soundtrack"),
    (
        (Subject::Console, P::Logs(Level::Error, None)),
        "browser/js/javascript? console error/errors|js/javascript/script/runtime error/errors|console.error/console.errors calls?",
    ),
    ((Subject::Console, P::Logs(Level::Warning, None)), "browser? console warning/warnings"),
    ((Subject::Console, P::Logs(Level::Any, None)), "console messages/logs/output"),
    (
        (Subject::Console, P::Logs(Level::Exception, None)),
        "uncaught/unhandled? js/javascript? exception/exceptions|uncaught/unhandled js/javascript? error/errors|unhandled promise? rejection/rejections",
    ),
    (
        (Subject::Network, P::Requests(FAILED)),
        "failed/failing/broken network/api/http/xhr? request/requests/call/calls|network/http/api/request error/errors/failure/failures",
    ),
    ((Subject::Network, P::Requests(SERVER_ERROR)), "server error/errors"),
];

const fn is(predicate: P, aspect: A) -> Said {
    Said::Is(predicate, false, aspect)
}

const fn not(predicate: P, aspect: A) -> Said {
    Said::Is(predicate, true, aspect)
}

const fn state(state: State) -> Said {
    is(P::State(state), A::State)
}

const ZERO: Operand = Operand::Number(Quantity { value: 0.0, unit: None });

/// What can follow "is".
pub(super) const ADJECTIVES: Table<Said> = &[
    (
        is(P::Visible, A::Presence),
        "visible|present|there|open|on the? screen/page|available|in the dom",
    ),
    (
        is(P::Visible, A::Appearance),
        "shown|displayed|rendered|seen|drawn|opened|revealed|presented|added|created|printed|painted|loaded|found",
    ),
    (is(P::Visible, A::Event), "thrown|raised|reported|triggered"),
    (not(P::Visible, A::State), "hidden|invisible|closed|absent|missing|nowhere to be seen/found"),
    (
        is(P::Gone, A::Departure),
        "gone|removed|deleted|dismissed|destroyed|filtered out|cleared away",
    ),
    (is(P::Empty, A::State), "empty|emptied|cleared out?|blank|reset"),
    (not(P::Empty, A::State), "filled in/out?|populated|prefilled|pre-filled"),
    (
        state(State::Disabled),
        "disabled|greyed/grayed out|greyed-out|grayed-out|unclickable|inactive",
    ),
    (not(P::State(State::Disabled), A::State), "enabled|clickable|re-enabled"),
    (state(State::Checked), "checked|ticked|toggled/switched/turned on|on"),
    (not(P::State(State::Checked), A::State), "unchecked|unticked|toggled/switched/turned off|off"),
    (state(State::Focused), "focused|focussed|autofocused|in focus"),
    (not(P::State(State::Focused), A::State), "unfocused"),
    (state(State::Selected), "marked? as? selected/active/highlighted/pressed/current"),
    (not(P::State(State::Selected), A::State), "unselected|deselected"),
    (state(State::Expanded), "expanded"),
    (not(P::State(State::Expanded), A::State), "collapsed"),
    (state(State::Invalid), "marked/flagged/highlighted? as? invalid"),
    (not(P::State(State::Invalid), A::State), "valid"),
    (state(State::Required), "marked? as? required/mandatory"),
    (not(P::State(State::Required), A::State), "optional"),
    (state(State::ReadOnly), "read-only|readonly|read only"),
    (not(P::State(State::ReadOnly), A::State), "editable"),
    (
        state(State::Done),
        "marked/shown as? done/complete/completed|struck/crossed through/out/off|checked/ticked off|strikethrough",
    ),
    (is(P::State(State::Broken), A::Fault), "broken"),
    (
        state(State::InView),
        "visible? in/within/inside the? viewport/view|visible? above the fold|scrolled into view|visible without scrolling",
    ),
    (is(P::Readable, A::Presence), "readable|legible|easy to read"),
    (not(P::Readable, A::Fault), "unreadable|illegible"),
    (is(P::Unique, A::State), "unique|distinct"),
    (not(P::Unique, A::Fault), "duplicated|repeated"),
    (
        is(P::Sorted(Order::Ascending), A::State),
        "sorted/ordered/listed? in? ascending/alphabetical order?|in increasing order|sorted/ordered/listed alphabetically|\
         sorted/ordered from? a to z|sorted/ordered a-z|sorted/ordered from? low/lowest/cheapest/smallest to high/highest/largest",
    ),
    (
        is(P::Sorted(Order::Descending), A::State),
        "sorted/ordered/listed? in? descending order?|in decreasing order|sorted/ordered from? z to a|sorted/ordered z-a|\
         sorted/ordered? in reverse alphabetical order|sorted/ordered from? high/highest/largest to low/lowest/smallest",
    ),
    (
        is(P::Compares(Comparison::Less, ZERO), A::Bound),
        "negative|a negative number/value/amount|into the? negative/negatives",
    ),
    (is(P::Compares(Comparison::More, ZERO), A::Bound), "positive|a positive number/value/amount"),
    (is(P::Compares(Comparison::AtLeast, ZERO), A::Bound), "a not negative number"),
    (not(P::Changes(Trend::Any, None), A::Event), "unchanged|the same|constant|unaffected"),
    (is(P::Frozen, A::Bound), "frozen|static|motionless|stationary|still"),
    (is(P::Moves(None), A::Event), "animated|in motion"),
    (is(P::At(Region::Centre), A::State), "centred|centered"),
    (not(P::HasSound, A::State), "silent|muted"),
    (
        Said::Stuck,
        "stuck|stuck/left loading/spinning|stuck on screen|stuck on/at a/the? spinner/loading screen/state?",
    ),
    (Said::Clean, "clean|clear"),
    (Said::Completes, "successful|completed|complete|submitted|placed|processed|logged/signed in"),
    (Said::Logged, "logged|written"),
    (Said::Ends(Outcome::Any), "made|sent|fired|issued|called"),
];

/// Verbs that need no object.
pub(super) const VERBS: Table<Said> = &[
    (
        is(P::Visible, A::Appearance),
        "appear~|show~ up?|pop~ up|come~ up|come~ into view|open~ up?|display~|render~|load~|\
         turn~/flash~ up|leak~ through?|fade~/slide~ in|spawn~|come~|arrive~",
    ),
    (is(P::Visible, A::Presence), "exist~"),
    (is(P::Visible, A::Final), "come~ back|reappear~"),
    (is(P::Visible, A::Event), "occur~|happen~"),
    (is(P::Visible, A::State), "left|remaining|listed"),
    (
        is(P::Gone, A::Vanishing),
        "disappear~|vanish~|go~ missing|blink~/wink~/pop~ out|blink~/wink~/pop~ out of existence/view",
    ),
    (
        is(P::Gone, A::Departure),
        "go~ away|close~ itself?|hide~|fade~ out/away|dismiss~ itself|auto-dismiss~|auto-close~|auto-hide~",
    ),
    (
        is(P::Vanishes, A::Fault),
        "vanish~/disappear~ in plain view/sight|vanish~/disappear~ mid-flight/mid-air/midair/mid-motion/mid-jump/mid-screen|vanish~/disappear~ mid flight/air/motion",
    ),
    (is(P::Empty, A::State), "clear~ itself?|empty~|reset~"),
    (state(State::Focused), "have~/get~/receive~/gain~/take~/keep~ the? keyboard? focus"),
    (not(P::State(State::Focused), A::State), "lose~ the? focus"),
    (state(State::Expanded), "expand~"),
    (not(P::State(State::Expanded), A::State), "collapse~"),
    (is(P::State(State::Broken), A::Fault), "fail~ to load"),
    (is(P::Flickers(None), A::Fault), "flicker~|flash~|blink~|strobe~"),
    (
        is(P::Frozen, A::Bound),
        "freeze~ up?|stall~|hang~|stutter~|stand~ still|stop~ moving/animating|lock~ up|pause~",
    ),
    (is(P::Black, A::Fault), "black~ out"),
    (is(P::Crashes, A::Fault), "crash~"),
    (
        is(P::Moves(None), A::Event),
        "move~ around/about?|move~/travel~/roll~ across the? screen/frame/canvas|animate~|play~|run~|bounce~ around?",
    ),
    (Said::Smooth, "play~/run~/move~/animate~ smoothly/continuously/fluidly"),
    (Said::Stuck, "spin~/load~/hang~ forever/indefinitely/endlessly|linger~"),
    (Said::Settles, "stop~ spinning/loading?|finish~ loading"),
    (
        Said::Completes,
        "complete~|succeed~|go~ through|work~|finish~|submit~|save~|complete~/work~/go~ end to end",
    ),
    (Said::Ends(Outcome::Fails), "fail~|error~ out|return~ an? error/errors"),
];

pub(super) const TRENDS: Table<Trend> = &[
    (Trend::Up, "increase~|increment~|rise~|grow~|climb~|go~/count~/tick~ up|get~ higher/bigger"),
    (
        Trend::Down,
        "decrease~|decrement~|drop~|fall~|shrink~|decline~|reduce~|go~/count~/tick~ down/backwards|get~ lower/smaller",
    ),
    (Trend::Any, "change~|update~|recalculate~|tick~"),
];

pub(super) const DIRECTIONS: Table<Direction> = &[
    (Direction::Left, "left|leftwards|to/towards the left|from? right to left"),
    (Direction::Right, "right|rightwards|to/towards the right|from? left to right"),
    (Direction::Up, "up|upward|upwards|from? bottom to top"),
    (Direction::Down, "down|downward|downwards|from? top to bottom"),
];

pub(super) const RELATIONS: Table<Relation> = &[
    (Relation::LeftOf, "to/on? the? left of"),
    (Relation::RightOf, "to/on? the? right of"),
    (Relation::Above, "directly/just? above"),
    (Relation::Below, "directly/just/right? below/under/beneath/underneath"),
    (Relation::NextTo, "right? next to|beside|near|alongside"),
    (Relation::Overlaps, "overlap~ with?|cover~"),
];

pub(super) const REGIONS: Table<Region> = &[
    (Region::Top, "top|upper"),
    (Region::Bottom, "bottom|lower"),
    (Region::Left, "left|left-hand"),
    (Region::Right, "right|right-hand"),
    (Region::Centre, "centre|center|middle"),
    (Region::TopLeft, "top/upper left|top-left|upper-left"),
    (Region::TopRight, "top/upper right|top-right|upper-right"),
    (Region::BottomLeft, "bottom/lower left|bottom-left|lower-left"),
    (Region::BottomRight, "bottom/lower right|bottom-right|lower-right"),
];

/// What a step does to a thing: "clicking Save closes the dialog".
pub(super) const EFFECTS: Table<Said> = &[
    (
        is(P::Visible, A::Appearance),
        "open~|reveal~|add~|create~|bring~ up|trigger~|load~|produce~|result~ in",
    ),
    (is(P::Gone, A::Departure), "close~|hide~|remove~|delete~|dismiss~"),
    (is(P::Empty, A::State), "clear~|empty~|reset~"),
    (state(State::Disabled), "disable~"),
    (not(P::State(State::Disabled), A::State), "enable~"),
    (state(State::Checked), "checks|ticks"),
    (state(State::Focused), "focus~"),
    (state(State::Selected), "selects|highlight~|activate~"),
    (state(State::Expanded), "expand~"),
    (not(P::State(State::Expanded), A::State), "collapse~"),
];

//! The phrases for subjects and predicates, in the notation of [`crate::lexicon`].

use super::Table;
use crate::meaning::{Aspect as A, NounRole, Said};
use loop_formula::Colour;
use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, ConsoleFilter, Direction, Operand, Order, Predicate as P, Region, Relation,
    RequestFilter, RequestOutcome, State, Subject, Trend,
};

pub(super) const PAGE: &str = "whole/entire? page/screen/app/application/site/website/webpage/ui/\
    game/gameplay/video/clip/animation/gif/picture/frame/frames/scene/window/dom/recording/\
    movie/playback/footage/render/browser|web/next/new page|web app|every/any frame|\
    game screen/canvas/view/loop/world/area|render/animation loop|\
    rendered/generated/output/resulting/final video/clip/gif/animation|simulation|action|\
    interface|display|viewport|output";

/// Nouns that open a tester's note, whose capital is the sentence's and marks no name.
pub(super) const OPENING_NOUNS: &str = "error|success|warning|single|new|url|result/results|user/users|count|status|title|remaining|top|bottom|exactly|both";

pub(super) const SUBJECTS: Table<(Subject, NounRole)> = &[
    ((Subject::Page, NounRole::Plain), PAGE),
    (
        (Subject::Page, NounRole::Viewer),
        "i|we|you|a? user/visitor/customer/shopper/viewer/buyer|\
         users/visitors/customers/shoppers/viewers/players/people",
    ),
    ((Subject::Page, NounRole::Player), "player"),
    ((Subject::Page, NounRole::There), "there"),
    (
        (Subject::Background, NounRole::Plain),
        "page/video? background/backdrop/bg colour/color?|colour/color of the? background",
    ),
    (
        (Subject::Console, NounRole::Plain),
        "browser/js/javascript/dev/devtools? console log/logs/output?",
    ),
    ((Subject::Network, NounRole::Plain), "network tab/log/panel?"),
    (
        (Subject::Url, NounRole::Plain),
        "page/current/browser? url path/hash?|a url|address bar|path|route",
    ),
    (
        (Subject::Title, NounRole::Plain),
        "page/tab/document/window/browser title|browser tab title?",
    ),
    ((Subject::Clip, NounRole::Plain), "file|output file?|mp4|webm|video file"),
    (
        (Subject::Clip, NounRole::Measure),
        "video/clip/total/output? duration/length/runtime/resolution/dimensions|video/frame size|\
         size of the video/clip|running time|video/clip? aspect ratio|orientation",
    ),
    ((Subject::Clip, NounRole::FrameRate), "video/clip? framerate/fps|video/clip? frame rate"),
];

const FAILED: RequestFilter = RequestFilter::ending(RequestOutcome::Fails);
const SERVER_ERROR: RequestFilter = RequestFilter::ending(RequestOutcome::Status(500, 599));

pub(super) const EVENTS: Table<(Subject, P)> = &[
    (
        (Subject::Page, P::Flickers(None)),
        "screen? flicker/flickers/flickering/flash/flashes/flashing/strobing/blinking",
    ),
    ((Subject::Page, P::Black), "blackout/blackouts|cut/cuts/fade/fades to black"),
    (
        (Subject::Page, P::Blank),
        "blank/empty frame/frames/screen/screens/page/pages/canvas/gap/gaps|white screen of death",
    ),
    (
        (Subject::Page, P::Frozen),
        "freeze/freezes/freezing/stall/stalls/hangs/stutter/stutters/stuttering|frozen/stuck/\
         static/still frame/frames/screen/picture/section/sections/segment/segments/stretch/\
         stretches/part/parts/moment/moments|pauses|hitch/hitches/hiccup/hiccups/hang|lockups|\
         freeze-ups|freeze frame/frames",
    ),
    (
        (Subject::Page, P::Flickers(Some(Colour::Black))),
        "flicker/flickers/flickering/flashing/blinking to black",
    ),
    ((Subject::Page, P::Moves(None)), "motion|movement"),
    ((Subject::Page, P::Crashes), "crash/crashes/crashing"),
    ((Subject::Clip, P::HasSound), "sound/audio track/stream?|soundtrack"),
    (
        (Subject::Console, P::Logs(ConsoleFilter::Error, None)),
        "browser/js/javascript? console error/errors|js/javascript/script/runtime error/errors|\
         console.error/console.errors calls?",
    ),
    (
        (Subject::Console, P::Logs(ConsoleFilter::Warning, None)),
        "browser? console warning/warnings",
    ),
    ((Subject::Console, P::Logs(ConsoleFilter::Any, None)), "console messages/logs/output"),
    (
        (Subject::Console, P::Logs(ConsoleFilter::Exception, None)),
        "uncaught/unhandled? js/javascript? exception/exceptions|\
         uncaught/unhandled js/javascript? error/errors|page errors|\
         unhandled promise? rejection/rejections",
    ),
    (
        (Subject::Network, P::Requests(FAILED)),
        "failed/failing/broken network/api/http/xhr? request/requests/call/calls/fetch/fetches|\
         failed http errors/responses/statuses|\
         network/http/api/request error/errors/failure/failures",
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

pub(super) const ZERO: Operand = Operand::Number(Quantity { value: 0.0, unit: None });

/// What can follow "is".
pub(super) const ADJECTIVES: Table<Said> = &[
    (
        is(P::Visible, A::Presence),
        "visible|present|there|open|on the? screen/page|available|in the dom|in sight|on display/show|\
         included|part of the page/screen/video",
    ),
    (
        is(P::Visible, A::Appearance),
        "shown|displayed|rendered|seen|drawn|opened|revealed|presented|printed|\
         painted|loaded|found|generated|reached|posted|given|offered|announced|mentioned|flagged|filed|suggested|recommended",
    ),
    (Said::Added, "added|created|appended|inserted|prepended"),
    (
        state(State::WhollyInView),
        "fully/completely/entirely/wholly visible/shown/displayed|fully/completely/entirely/wholly in/within/inside the? view/viewport|fully/completely/entirely on the? screen",
    ),
    (
        is(P::Visible, A::Event),
        "thrown|raised|reported|triggered|emitted|observed|detected|encountered|returned|produced|\
         noticed",
    ),
    (
        not(P::Visible, A::State),
        "hidden|invisible|closed|absent|missing|lost|excluded|omitted|left out|nowhere to be seen/found|\
         lost from view/sight|out of sight",
    ),
    (
        is(P::Gone, A::Departure),
        "gone|removed|deleted|dismissed|destroyed|filtered out|cleared away|taken off/away/down|\
         replaced by/with the? real/actual? content/data/results",
    ),
    (
        is(P::Empty, A::State),
        "empty|emptied|cleared out?|blank|wiped|reset/cleared/set to blank/empty|an empty string|\
         a? single/solid/flat/uniform colour/color",
    ),
    (Said::Resets, "reset"),
    (Said::Kept, "retained|preserved|kept|persisted|remembered"),
    (
        Said::Genuine,
        "a/an real/actual/proper/valid/genuine/meaningful value/text/name/string|\
         real/actual data/content",
    ),
    (Said::Ends(RequestOutcome::Fails), "rejected|refused|declined|denied|blocked|unsuccessful"),
    (Said::Smooth, "smooth|continuous|fluid"),
    (
        is(P::Visible, A::Final),
        "the last thing shown/displayed/seen|the last thing on the? screen/page",
    ),
    (
        is(P::Changes(Trend::Up, None), A::State),
        "higher/greater/bigger/larger/more than it? was? before|\
         higher/greater/bigger/larger/more at the end than it? was? at the start/beginning|\
         higher/greater/bigger/larger/more than it? was? at the start/beginning",
    ),
    (
        is(P::Changes(Trend::Down, None), A::State),
        "lower/smaller/less than it? was? before|\
         lower/smaller/less at the end than it? was? at the start/beginning|\
         lower/smaller/less than it? was? at the start/beginning",
    ),
    (
        not(P::Empty, A::State),
        "have~/show~ something drawn? on it|have~/show~ some? content|filled in/out?|populated|\
         prefilled|pre-filled",
    ),
    (
        state(State::Disabled),
        "disabled|greyed/grayed out|greyed-out|grayed-out|unclickable|inactive|deactivated|locked|\
         disable",
    ),
    (
        not(P::State(State::Disabled), A::State),
        "enabled|clickable|available to click/press|re-enabled|reenabled|unlocked|usable|enable",
    ),
    (state(State::Checked), "checked|ticked|toggled/switched/turned on|on"),
    (not(P::State(State::Checked), A::State), "unchecked|unticked|toggled/switched/turned off|off"),
    (state(State::Focused), "focused|focussed|autofocused|in focus"),
    (not(P::State(State::Focused), A::State), "unfocused"),
    (
        state(State::Selected),
        "marked? as? selected/preselected/pre-selected/active/highlighted/pressed/current",
    ),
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
        "marked/shown as? done/complete/completed|struck/crossed through/out/off|\
         checked/ticked off|strikethrough",
    ),
    (is(P::State(State::Broken), A::Fault), "broken"),
    (
        state(State::InView),
        "visible? in/within/inside the? viewport/view|visible? above the fold|scrolled/brought into view|\
         visible without scrolling|the one in/on the? view/screen",
    ),
    (
        state(State::ShownInFull),
        "visible/shown/displayed/rendered/readable in full|fully/completely/entirely readable|\
         visible/shown/displayed/rendered/readable in its/their entirety|\
         visible/shown/displayed completely/entirely/fully",
    ),
    (
        not(P::State(State::ShownInFull), A::State),
        "cut off/short with/by an? ellipsis|truncated/shortened with/by an? ellipsis|\
         cut off/short|truncated|clipped",
    ),
    (
        is(P::Readable, A::Presence),
        "readable|legible|easy to read|have~ readable/enough/sufficient/good/adequate contrast",
    ),
    (not(P::Readable, A::Fault), "unreadable|illegible"),
    (is(P::Unique, A::State), "unique|distinct"),
    (not(P::Unique, A::Fault), "duplicated|repeated"),
    (
        is(P::Sorted(Order::Ascending), A::State),
        "sorted/ordered/listed? in? ascending/alphabetical order?|in increasing order|\
         sorted/ordered/listed alphabetically|sorted/ordered from? a to z|sorted/ordered a-z|\
         sorted/ordered from? low/lowest/cheapest/smallest to high/highest/largest",
    ),
    (
        is(P::Sorted(Order::Descending), A::State),
        "sorted/ordered/listed? in? descending order?|in decreasing order|\
         sorted/ordered from? z to a|sorted/ordered z-a|\
         sorted/ordered? in reverse alphabetical order|\
         sorted/ordered from? high/highest/largest to low/lowest/smallest",
    ),
    (
        is(P::Compares(Comparison::Less, ZERO), A::Bound),
        "negative|a negative number/value/amount|\
         into/in the? negative/negatives/minus numbers/values/territory?|minus",
    ),
    (is(P::Compares(Comparison::More, ZERO), A::Bound), "positive|a positive number/value/amount"),
    (is(P::Compares(Comparison::AtLeast, ZERO), A::Bound), "a not negative number"),
    (
        not(P::Changes(Trend::Any, None), A::Event),
        "unchanged|the same|constant|unaffected|untouched|unaltered|as it was/is",
    ),
    (is(P::Frozen, A::Bound), "frozen|static|motionless|stationary|still|unresponsive"),
    (is(P::Moves(None), A::Event), "animated|in motion"),
    (is(P::At(Region::Centre), A::State), "centred|centered"),
    (not(P::HasSound, A::State), "silent|muted"),
    (
        Said::Stuck,
        "stuck|stuck/left loading/spinning|stuck on screen|still spinning/loading|\
         left/stuck staring/looking at a/the spinner/loader|left with a/the spinner/loader|\
         stuck on/at a/the? spinner/loading screen/state?",
    ),
    (Said::Clean, "clean|clear|quiet"),
    (
        Said::Completes,
        "successful|completed|complete|submitted|placed|processed|logged/signed in|accepted|\
         confirmed|finished",
    ),
    (Said::Logged, "logged|written"),
    (is(P::Visible, A::Appearance), "written"),
];

/// Verbs that need no object.
pub(super) const VERBS: Table<Said> = &[
    (Said::Loads, "load~"),
    (
        is(P::Visible, A::Appearance),
        "appear~|show~ up?|pop~ up|come~ up|come~ into view|open~ up?|display~|render~|load~|\
         turn~/flash~ up|leak~ through?|slide~ in|confirm~ it|spawn~|come~|arrive~|\
         pop~/scroll~ in/into view/sight?|surface~|ask~ for confirmation|\
         ask~ me/us? to confirm|boot~ up?|launch~|slip~/sneak~/creep~ in/through",
    ),
    (is(P::Visible, A::Presence), "exist~"),
    (is(P::Visible, A::Return), "come~ back|reappear~"),
    (is(P::Visible, A::Final), "take~ its place"),
    (is(P::Visible, A::Event), "occur~|happen~"),
    (
        is(P::Visible, A::State),
        "left over/behind?|remaining|listed|sit~|back|waiting for me/us/them/him/her?|waiting",
    ),
    (
        is(P::Gone, A::Vanishing),
        "disappear~|vanish~|blink~/flick~ off|go~ missing|blink~/wink~/pop~ out|\
         blink~/wink~/pop~ out of existence/view/sight|blink~/pop~/flicker~ in and out|\
         blink~/pop~/flicker~ in and out of existence/view|drop~/cut~ out|\
         drop~/go~ out of sight|drop~ out of view",
    ),
    (
        is(P::Gone, A::Departure),
        "go~ away|close~ itself?|hide~|fade~ out/away|dismiss~ itself|auto-dismiss~|auto-close~|\
         auto-hide~|auto dismiss~/close~/hide~|clear~ up/away|slide~ out/away|\
         leave~ the screen/page/frame|go~/fall~/fly~/move~ off the? screen/edge/canvas|get~ dismissed",
    ),
    (
        is(P::Vanishes, A::Fault),
        "vanish~/disappear~ in plain view/sight|\
         vanish~/disappear~ mid-flight/mid-air/midair/mid-motion/mid-jump/mid-screen|\
         vanish~/disappear~ mid flight/air/motion/jump/game/screen|\
         vanish~/disappear~ into thin air",
    ),
    (is(P::Empty, A::State), "clear~ itself?|empty~ itself/out?|blank~ out"),
    (Said::Resets, "reset~ itself?"),
    (Said::Zeroes, "reset~ back? to 0/zero|go~/jump~ back to 0/zero"),
    (Said::Kept, "persist~|survive~|keep~/retain~/preserve~ its/their value/values/text"),
    (Said::Stops, "stop~|halt~|come~ to a halt/stop/standstill|grind~ to a halt"),
    (
        Said::Genuine,
        "have~/show~/display~/contain~/hold~ a/an? real/actual/proper/valid/genuine value/data|\
         have~ a value",
    ),
    (
        state(State::Focused),
        "have~/get~/receive~/gain~/regain~/retain~/take~/keep~ the? keyboard? focus",
    ),
    (not(P::State(State::Focused), A::State), "lose~ the? focus"),
    (state(State::Expanded), "expand~"),
    (not(P::State(State::Expanded), A::State), "collapse~"),
    (is(P::State(State::Broken), A::Fault), "fail~ to load"),
    (is(P::Flickers(None), A::Fault), "flicker~|flash~|blink~|strobe~"),
    (
        is(P::Frozen, A::Bound),
        "freeze~ up?|stall~|hang~|stutter~|stand~ still|stop~ moving/animating|lock~ up|\
         hold~/stay~/stick~/sit~/freeze~/hang~/stuck/frozen on a/one/the same/single? frame|pause~",
    ),
    (is(P::Black, A::Fault), "black~ out|cut~/fade~/go~/drop~/switch~ to a black screen/frame"),
    (is(P::Crashes, A::Fault), "crash~|throw~|blow~ up"),
    (
        is(P::Moves(None), A::Event),
        "move~ around/about?|move~/travel~/roll~ across the? screen/frame/canvas|animate~|\
         play~ through/back?|run~|bounce~ around?|fly~|roll~|drive~|going",
    ),
    (
        Said::Smooth,
        "play~/run~/move~/animate~ back? smoothly/continuously/fluidly/nonstop/non-stop|\
         have~/show~ continuous/constant/smooth motion/movement",
    ),
    (
        Said::Stuck,
        "spin~/load~/hang~/persist~/stay~/remain~/run~ forever/indefinitely/endlessly|linger~|\
         hang~/stick~ around",
    ),
    (
        Said::Settles,
        "stop~ spinning/loading|finish~/done loading|get~ past the? loading screen/state/spinner?|\
         resolve~",
    ),
    (
        Said::Completes,
        "complete~/succeed~/work~/finish~ smoothly/fine/ok/correctly/normally/cleanly?|\
         go~ through smoothly/fine/ok/cleanly?|go~ smoothly|submit~/save~ fine/ok/smoothly?|\
         complete~/work~/go~/run~ from? end to end|complete~/work~/go~/run~ end-to-end|\
         run~ to completion",
    ),
    (
        Said::Ends(RequestOutcome::Fails),
        "fail~|fail~ with an? error message?|fail~ on the network|\
         end~/result~ in an? error/failure|error~ out|\
         return~/give~/get~ an? error/errors status/code/response?|\
         come~ back with an? error/errors status/code?",
    ),
    (
        Said::Errs,
        "go~ wrong in the console|red in the console|logged as an error in/to the console|\
         logged to/in the console as an error",
    ),
];

pub(super) const TRENDS: Table<Trend> = &[
    (
        Trend::Up,
        "gone up|increase~|increment~|rise~|grow~|climb~|go~/count~/tick~/creep~ back? up/upward/upwards|\
         get~/go~ higher|get~ bigger/larger/longer|accumulate~|add~ up|advance~",
    ),
    (
        Trend::Down,
        "gone down|decrease~|decrement~|drop~|fall~|shrink~|decline~|reduce~|dip~|lowered|sink~|\
         go~/count~/tick~ back? down/backwards/backward|jump~/slip~/roll~ back/backwards|\
         get~ lower/smaller/shorter|drain~|deplete~|run~ down",
    ),
    (Trend::Any, "change~|update~|recalculate~|tick~|refresh~"),
];

pub(super) const DIRECTIONS: Table<Direction> = &[
    (Direction::Left, "left|leftwards|to/towards the? left|from? the? right to the? left"),
    (Direction::Right, "right|rightwards|to/towards the? right|from? the? left to the? right"),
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
        "open~|reveal~|bring~ up|trigger~|load~|produce~|result~ in|yield~|pop~ up|lead~ to|raise~|restore~|put~|bring~ back",
    ),
    (Said::Added, "add~|create~|append~|insert~"),
    (is(P::Visible, A::State), "leave~"),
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

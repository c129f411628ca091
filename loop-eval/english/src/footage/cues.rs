//! The phrases of a video's or a game's spec, and what each says. The longest that fits is taken.

use loop_formula::{Comparison, Direction, Garbage, Manner, Region, Relation};

/// What a phrase says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum FootageCue {
    /// It adds nothing.
    Empty,
    OnScreen,
    Is,
    Joint(Joint),
    Not,
    Article(Article),
    /// A word before a noun that is not judged.
    Quality,
    Whole(ClipElement),
    It,
    EachOther,
    Act(Act),
    Fault(FaultCue),
    /// A word that denies a fault: "stable".
    Free(FaultCue),
    /// "Is fine".
    Allowed,
    /// Words that deny garbage.
    Valid,
    /// The end of a vanishing, which says no more than that does.
    Returns,
    Garbage(Option<Garbage>),
    Place(Region),
    /// In the middle, where for text the height does not matter.
    Centred,
    InFrame(Framing),
    Relation(Relation),
    /// The opposite of a relation: "clear of", "smaller than".
    Unlike(Relation),
    /// Beyond all others of its kind.
    Most(Relation),
    Rising,
    Way(Direction),
    /// From the side that this leads away from.
    From(Direction),
    Path(Direction),
    Across,
    When(When),
    Time(Time),
    How(Comparison),
    Tolerance,
    Length,
    Shape(Comparison),
    ExceptFades,
    /// The words from here on are not judged: a reason, or a circumstance of something ruled out.
    Reason,
    Circumstance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
    And,
    Comma,
    Or,
    With,
    Without,
    Then,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Article {
    The,
    A,
    Every,
    No,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ClipElement {
    Picture,
    Background,
    Sound,
    Speech,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Act {
    /// It is there, it comes, or it stays.
    Shows,
    Comes,
    Stays,
    Goes,
    Reads,
    Enters(Manner),
    Exits(Manner),
    /// It fades or slides, and other words say whether in or out.
    Slides,
    FadesFromBlack,
    FadesToBlack,
    Becomes,
    Moves,
    Arrives,
    Jumps,
    Falls,
    Rests,
    Grows,
    Shrinks,
    Rotates,
    Counts(Direction),
    Begins,
    Ends,
    /// It ends up where other words say.
    Settles,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultCue {
    Black,
    Blank,
    Flicker,
    Freeze,
    Vanishing,
    Cut,
    Silence,
    Gap,
    Dropout,
    Clipping,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    Inside,
    CutOff,
    /// Most of it is out.
    Off,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    Always,
    Sometime,
    Start,
    FirstFrame,
    End,
    LastFrame,
    NearEnd,
    ToEnd,
    OnceStarted,
    InOrder,
    Together,
    Once,
    First,
}

/// What stands before a time, or before what happens at one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Time {
    Within,
    At,
    For,
    In,
    After,
    Before,
    Until,
    While,
    Between,
    From,
    To,
    Opening,
    Closing,
    /// After a time: "before the end".
    FromEnd,
}

use self::{Act as A, FaultCue as F, FootageCue as C, Time as T, When as W};
use Direction::{Down, Left, Right, Up};

/// Nouns for what is drawn, each row with the one that a formula has.
pub(super) const NOUNS: &[(&str, &str)] = &[
    ("title", "title/heading/headline/header card/text?|title card|main title"),
    ("caption", "caption/subtitle/sub/subtitling text?|lower third|lower-third"),
    ("label", "label"),
    ("text", "text/writing/lettering/word/wording/line/copy of? text?|on-screen text"),
    ("counter", "counter/count/timer/countdown/tally/readout"),
    ("sprite", "sprite|game object"),
    ("shape", "shape"),
    ("thing", "thing/object/element/item/graphic/content"),
    ("player", "player character/sprite?"),
    (
        "inset",
        "inset/pip/picture-in-picture/webcam/facecam video/box/window/feed/inset/overlay?|picture in picture|video/picture/window/feed in the corner|corner video/picture/window/feed",
    ),
    ("box", "box/frame/border/outline"),
    ("bar", "bar/column|progress bar"),
];

/// Nouns that a formula has as they are. Any other word can be one too, but a name goes on after that.
pub(super) const PLAIN_NOUNS: &str = "circle disc disk ring dot ellipse oval square diamond rectangle \
    triangle pentagon hexagon star ball puck marble balloon bubble sun moon planet block tile card \
    arrow curve line heart logo watermark icon character hero avatar ship spaceship rocket car \
    paddle runner knight snake bird enemy coin bullet";

pub(super) const CUES: &[(FootageCue, &str)] = &[
    (
        C::Empty,
        "please|should|must|shall|will|would|may|can|could|do/does/did|has/have/had to|need~ to|ought to|has/have/had|get~|also|just|clearly|plainly|properly|nicely|really|actually|simply|itself|themselves|smoothly|gently|gradually|slowly|steadily|briefly|neatly|directly|exactly|dead|very|right away?|somewhere|anywhere|there|all|both|that|which|to be|of|as|still",
    ),
    (
        C::Empty,
        "make sure/certain that?|ensure/verify/check/confirm that?|i/we/client would? want~/need~/like/expect~|i/we/you can/should? see/hear|i/we/you should be able to see/hear|it is important that|let us|so|as expected|to me|for me|up and running|let/make/makes|back and forth|,? not? even partly/partially/slightly/briefly/once|otherwise|other/apart/aside than/from that|momentarily/temporarily|for a few/couple/handful of? frames|for several frames|for a/one single? moment/while/bit/frame|for a split second",
    ),
    (
        C::Empty,
        "on/in/onto/into the? frame/picture/video/clip/canvas/image/shot/display/animation/game/render|onto/into view|in the text|mid-motion/mid-flight/mid-air/mid-screen/mid-game/mid-run/midway/mid-jump|in/onto/into the? screen|in mid motion/air|in plain view|out of nowhere|suddenly/randomly/unexpectedly/visibly|in/of the? output/file",
    ),
    (C::OnScreen, "on the? screen|on-screen|onscreen|in view/sight"),
    (C::Is, "is/are/be/was/were/been/being/="),
    (C::Joint(Joint::And), ",? and/but/yet/plus|, while/whereas|,? as well as|and also"),
    (C::Joint(Joint::Comma), ",|:"),
    (C::Joint(Joint::Or), ",? or/nor"),
    (C::Joint(Joint::With), ",? with"),
    (C::Joint(Joint::Without), ",? without any/ever?|,? with no|,? free of"),
    (
        C::Joint(Joint::Then),
        ",? and? then/later/afterwards|,? and? is? followed by|,? and? after that/which|, and? next|,? and? finally",
    ),
    (
        C::Not,
        "not ever?|never|cannot|at no point/time|no single? frame is/may/should/must/can/goes/turns|avoid|fail if",
    ),
    (
        C::Article(Article::The),
        "the/this/that/my/our/its/their/his/her whole/entire?|the/my/our own",
    ),
    (C::Article(Article::A), "a/an/any/some|a single"),
    (C::Article(Article::Every), "every/each|all of? the/my?|each/both of the|both the?"),
    (
        C::Article(Article::No),
        "no|zero|none of the|neither|not a/one single?|no part/bit of the/any?",
    ),
    (
        C::Quality,
        "big/large/small/little/tiny/thin/thick/bold/solid/filled/outlined/plain/simple/bright/main/opening/closing/end/final/intro/outro/whole/entire/moving/bouncing/random/stray/sudden/visible/audible/long/awkward/noticeable/unexpected/python/raw/spoken/italic/faint/smaller/larger/bigger/brief/gradual/slow/smooth/gentle/quick/straight/curved/dashed/dotted/weird/odd/unwanted",
    ),
    (
        C::Whole(ClipElement::Picture),
        "the/this/my? whole/entire/rendered/finished/final? video/clip/screen/picture/image/game/animation/film/footage/render/output/file/scene/canvas/display/gameplay/spot/piece/composition/lesson/demo/movie|the whole thing|any/every? frame/frames|deliver~ at/in?|rendered? output",
    ),
    (C::Whole(ClipElement::Background), "background/bg/backdrop colour/color?"),
    (
        C::Whole(ClipElement::Sound),
        "background/piano/backing? sound/audio/music/soundtrack/song/jingle/mix/tone/melody/tune/bed/track track/bed/level/levels?",
    ),
    (
        C::Whole(ClipElement::Speech),
        "narration/narrator/voice/voiceover/voice-over/vo/speech/commentary/dialogue/speaker track/audio?|voice over",
    ),
    (C::It, "it/they/them/he/she/him/one/ones"),
    (
        C::EachOther,
        "each other|one another|themselves|any? other/another text/writing/caption/captions/shape/shapes/label/labels|anything else",
    ),
    (
        C::Act(A::Shows),
        "show~/display~/render~/present/visible/seen/see/contain~/include~/feature~/carry~/carries/drawn/written/placed/positioned/located/sit~/stand~/lie/lies/laid/play~/heard/hear/use~/exist~/readable/legible/shown/aligned|written/drawn out/on|burned in|up|go/goes/belong~|in there|play~ on",
    ),
    (
        C::Act(A::Comes),
        "appear~|come~ in/up/on/into|show~/turn~/pop~ up|pop~ in/on|kick~ in|arrive~/reveal~/spawn~/enter~/emerge~/introduced/created|is revealed",
    ),
    (
        C::Act(A::Stays),
        "stay~/remain~/hold~/held/keep~/kept/persist~/linger~/continue~ up/on/going/playing/running?|leave~/keep~ up|leave|carry~/carries on",
    ),
    (
        C::Act(A::Goes),
        "gone|go~ away|disappear~/leave~/exit~|removed/cleared/hidden away?|taken off/away/down|come~ off",
    ),
    (C::Act(A::Reads), "read~/say~/spell~|labelled/labeled/titled/captioned/marked"),
    (
        C::Act(A::Enters(Manner::Fade)),
        "fade~/dissolve~/ease~ in/up/on|fade~ into view|fade-in/fade-ins/fades-in",
    ),
    (
        C::Act(A::Exits(Manner::Fade)),
        "fade~/dissolve~ out/away/off/down|fade-out/fade-outs|fade~ to/into silence/nothing",
    ),
    (
        C::Act(A::Enters(Manner::Slide(None))),
        "slide~/slid/fly~/flies/glide~/sweep~/swoop~/move~/scroll~/drop~/roll~/wipe~/animate~ in/on|slide~/fly~/flies/glide~/move~ into view/place/frame/position|slide-in",
    ),
    (
        C::Act(A::Exits(Manner::Slide(None))),
        "slide~/slid/fly~/flies/glide~/sweep~ out/away|slide-out",
    ),
    (C::Act(A::Slides), "slide~/slid"),
    (
        C::Act(A::Enters(Manner::Scale)),
        "grow~/zoom~/scale~ in|grow~ into view|grow~ out? from nothing/zero|grow~/rise~ up? from the baseline/centre/center/axis/bottom/ground",
    ),
    (C::Act(A::Exits(Manner::Scale)), "shrink~ away/out|shrink~ to nothing"),
    (C::Act(A::FadesFromBlack), "fade~/fade-in in/up? from black"),
    (C::Act(A::FadesToBlack), "fade~/fade-out/dip~ out/down? to black"),
    (
        C::Act(A::Becomes),
        "turn~/morph~/transform~/change~/convert~/reshape~/melt~ into/to|become~|replaced by/with|give~ way to|turn~|go~ from",
    ),
    (
        C::Act(A::Moves),
        "move~/travel~/roll~/glide~/drift~/fly~/flies/go~/run~/walk~/head~/shift~/float~/sweep~/scroll~/bounce~/drive~/sail~/pass~/steer~/swim~/shake~/jitter~/wobble~/orbit~|pass~/go~/fly~/move~ by/past|make~ its way|in motion",
    ),
    (C::Act(A::Arrives), "reach~|get~ to|arrive~ at|hit~"),
    (C::Act(A::Jumps), "jump~/hop~/leap~/rise~/climb~/ascend~ up?|leave~ the ground"),
    (C::Act(A::Falls), "fall~/sink~/descend~/drop~ down?"),
    (
        C::Act(A::Rests),
        "stay~/stand~/sit~/remain~/hold~ still/put|stationary/static/motionless|stay~/remain~ where it is|stay~/remain~ in place",
    ),
    (
        C::Act(A::Grows),
        "grow~/expand~/enlarge~|scale~ up|get~/grow~/become~ bigger/larger/longer/taller/wider|fill~ up?",
    ),
    (C::Act(A::Shrinks), "shrink~/contract~|scale~ down|get~/become~ smaller/shorter"),
    (C::Act(A::Rotates), "rotate~/spin~/spun around/clockwise/anticlockwise/counterclockwise?"),
    (C::Act(A::Counts(Up)), "count~/tick~/roll~ up/upward/upwards|increase~/increment~"),
    (C::Act(A::Counts(Down)), "count~/tick~ down|decrease~|go~/run~/count~ backwards/backward"),
    (
        C::Act(A::Begins),
        "start~/begin~/open~ off/out? with/on?|kick~ off with?|we open/start/begin with/on",
    ),
    (
        C::Act(A::Ends),
        "end~/finish~/close~/conclude~ with/on?|we end/finish/close with/on|end~/wind~ up|the last thing we/you? see is|the last thing on screen is",
    ),
    (
        C::Fault(F::Black),
        "fully/completely/all/totally/pure? black/all-black frame/frames/screen/screens/gap/gaps|go~/turn~/cut~/drop~/dip~ to? fully/completely/all/totally? black/dark|black~ out|blackout/blackouts|dead frames",
    ),
    (C::Fault(F::Blank), "blank/empty frame/frames/screen/screens?|go~ blank"),
    (
        C::Fault(F::Flicker),
        "flicker~/flash~/blink~/strobe~/flickery/glitch~ frame/frames/out/away?|blink~/flicker~/pop~/flash~/cut~ on/in and off/out|flash-frames",
    ),
    (
        C::Fault(F::Freeze),
        "freeze~/froze/frozen/hang~/stall~/stuck frame/frames/up?|frozen/held/still last/final frame|lock~ up|stutter~|stop~ moving/updating/animating",
    ),
    (
        C::Fault(F::Vanishing),
        "vanish~/invisible/missing/disappearance/disappearances|go~/turn~/become~ missing/invisible|vanish~/disappear~ and then? pop~/come~/reappear~/return~ back? in/again/up?|pop~/wink~/blink~ out of? existence/view/sight?|drop~ out of view/sight",
    ),
    (C::Act(A::Settles), "settle~/land~/stop~/rest~/park~ on?|come~ to a? rest/stop/halt"),
    (C::Free(F::Flicker), "stable/flicker-free|is/are/stay~/remain~/hold~ rock? steady"),
    (C::Free(F::Clipping), "clean/undistorted"),
    (C::Allowed, "is/are fine/ok/okay/allowed/expected/intended|do/does not count"),
    (C::Valid, "only? a? valid/real/proper/sensible/finite number/numbers/value/values"),
    (C::Returns, ",? and then? come~/pop~ back in/again?|,? and then? reappear~/return~ again?"),
    (C::Fault(F::Cut), "hard/jump/abrupt/harsh cut/cuts"),
    (
        C::Fault(F::Silence),
        "silence/silences/silent/muted/mute stretch/stretches/part/parts/section/sections/patch/patches/period/periods/spell/spells?|dead air|period/periods/stretch/stretches of silence|go~/fall~ silent/quiet/mute",
    ),
    (
        C::Fault(F::Gap),
        "silent/quiet? gap/gaps/pause/pauses/break/breaks/hole/holes/interruption/interruptions/pausing",
    ),
    (C::Fault(F::Dropout), "dropout/dropouts/drop-out/drop-outs|drop~/cut~ out"),
    (
        C::Fault(F::Clipping),
        "clip~/distort~/distortion/overdriven/overload~/crackle~/saturate~|hit~/reach~ 0 db/dbfs|hit~/reach~ full scale|digital clipping/distortion|go~ into the red|max~ out",
    ),
    (C::Garbage(Some(Garbage::NaN)), "nan/nans"),
    (C::Garbage(Some(Garbage::Infinity)), "inf/infinity"),
    (C::Garbage(Some(Garbage::Undefined)), "undefined"),
    (C::Garbage(Some(Garbage::Null)), "null"),
    (
        C::Garbage(None),
        "junk/garbage text/values? ,? like/such? as?|placeholder/bogus/invalid values/numbers|raw/unformatted/broken values like/such as?",
    ),
    (
        C::Place(Region::TopLeft),
        "at/in/to/into/on? the? top/upper left/left-hand corner?|at/in/to/into/on? the? top-left/upper-left corner?",
    ),
    (
        C::Place(Region::TopRight),
        "at/in/to/into/on? the? top/upper right/right-hand corner?|at/in/to/into/on? the? top-right/upper-right corner?",
    ),
    (
        C::Place(Region::BottomLeft),
        "at/in/to/into/on? the? bottom/lower left/left-hand corner?|at/in/to/into/on? the? bottom-left/lower-left corner?",
    ),
    (
        C::Place(Region::BottomRight),
        "at/in/to/into/on? the? bottom/lower right/right-hand corner?|at/in/to/into/on? the? bottom-right/lower-right corner?",
    ),
    (
        C::Place(Region::Top),
        "at/in/to/near/along/across/on the? very? top edge/third/quarter/fifth/part?|in/to the upper third/part/half|in/to the top half|up top",
    ),
    (
        C::Place(Region::Bottom),
        "at/in/to/near/along/across/on the? very? bottom/foot edge/third/quarter/fifth/part?|in/to the lower third/part/half|in/to the bottom half",
    ),
    (
        C::Place(Region::Left),
        "on/at/in the left/left-hand side/half/third/edge?|to/into the left/left-hand side/half/third/edge",
    ),
    (
        C::Place(Region::Right),
        "on/at/in the right/right-hand side/half/third/edge?|to/into the right/right-hand side/half/third/edge",
    ),
    (
        C::Place(Region::Centre),
        "at/in/to/into the? very/exact/dead? middle/centre/center|dead centre/center|mid-frame|centre/center stage/screen/frame?",
    ),
    (
        C::Place(Region::Axis),
        "horizontally centred/centered|centred/centered horizontally|centre-aligned/center-aligned|centred/centered left to right",
    ),
    (C::Centred, "centred/centered"),
    (
        C::InFrame(Framing::Inside),
        "inside/within/in the play/playing/game/visible area|fully/entirely/completely/wholly? inside/within the? visible? frame/screen/picture/canvas/bounds/borders/edges/viewport/window/playfield/arena/field bounds/edges/area/boundaries?|fully/entirely/completely/wholly in/on the? frame/screen/picture/view/shot|fully/entirely/completely/wholly on-screen/onscreen/visible|in frame/bounds/full|fit~ in/inside/within/on the? frame/screen/picture?",
    ),
    (
        C::InFrame(Framing::CutOff),
        "cut/chopped/cropped/sliced off|cropped/truncated/cut-off|clipped by/at|run~/spill~/stick~/poke~/extend~/hang~/bleed~/overflow~ off/out/over/past/beyond/outside|overflow~|touch~/cross~ the edge/edges",
    ),
    (
        C::InFrame(Framing::Off),
        "off-screen/offscreen|off/outside/beyond/past the? screen/frame/picture/canvas/edge/edges/top/bottom/side/sides|out of the? frame/screen/picture/bounds/shot|leave~/exit~ the? visible/play? screen/frame/picture/canvas/area/playfield/field",
    ),
    (
        C::Empty,
        "respectively|with no corners/parts/edges cut/chopped off|to the eye|of the? screen/frame/picture/video/canvas/image/viewport|by/at? the/any/either top/bottom/left/right/side? edge/edges/border/borders/sides",
    ),
    (
        C::Relation(Relation::Overlaps),
        "overlap~/collide~/intersect~ with?|cover~/obscure~/hide~/occlude~/touch~/cross~ up?|run~/bump~/crash~ into|on top of|pass~ through",
    ),
    (C::Unlike(Relation::Overlaps), "clear of|apart from|separate from"),
    (C::Relation(Relation::LeftOf), "to/on? the? left of"),
    (C::Relation(Relation::RightOf), "to/on? the? right of"),
    (C::Relation(Relation::Above), "above"),
    (C::Relation(Relation::Below), "below/under/underneath/beneath"),
    (C::Relation(Relation::NextTo), "next to|beside/alongside/near|side by side"),
    (C::Relation(Relation::Inside), "inside/within of?"),
    (C::Unlike(Relation::Inside), "around/round/surround~/enclose~"),
    (C::Relation(Relation::LargerThan), "bigger/larger than"),
    (C::Unlike(Relation::LargerThan), "smaller than"),
    (C::Relation(Relation::TallerThan), "taller/higher than"),
    (C::Unlike(Relation::TallerThan), "shorter than"),
    (
        C::Most(Relation::LargerThan),
        "the? biggest/largest one? of? the/them/all? two/three/four/five/all?",
    ),
    (
        C::Most(Relation::TallerThan),
        "the? tallest/highest one? of? the/them/all? two/three/four/five/all?",
    ),
    (
        C::Rising,
        "taller/higher than the one/bar to its left|taller/higher than the last/previous/one one/bar/before? it?|ordered/sorted? from shortest to tallest|in increasing/ascending order of? height?|increase~ in height",
    ),
    (
        C::Path(Right),
        "from the left edge/side? of the screen/frame/picture all? the? way? across/over? to the? right edge/side?|from? the? left edge/side? all? the? way? across/over? to the? right edge/side?|left-to-right",
    ),
    (
        C::Path(Left),
        "from the right edge/side? of the screen/frame/picture all? the? way? across/over? to the? left edge/side?|from? the? right edge/side? all? the? way? across/over? to the? left edge/side?|right-to-left",
    ),
    (
        C::Path(Down),
        "from the top edge? of the screen/frame/picture all? the? way? down? to the? bottom edge?|from? the? top edge? down? to the? bottom edge?|top-to-bottom",
    ),
    (
        C::Path(Up),
        "from the bottom edge? of the screen/frame/picture all? the? way? up? to the? top edge?|from? the? bottom edge? up? to the? top edge?|bottom-to-top",
    ),
    (C::From(Right), "from the? left/left-hand edge/side?|from off-screen left"),
    (C::From(Left), "from the? right/right-hand edge/side?|from off-screen right"),
    (C::From(Down), "down? from the? top/above edge?"),
    (C::From(Up), "up? from the? bottom/below/underneath edge?"),
    (C::Way(Left), "to/towards/toward the left|left/leftwards/leftward"),
    (C::Way(Right), "to/towards/toward the right|right/rightwards/rightward"),
    (C::Way(Up), "upwards/upward/up|towards/toward the top"),
    (C::Way(Down), "down/downwards/downward|towards/toward the bottom"),
    (
        C::Across,
        "all? the? way? across|right across|cross~/traverse~ the? whole/entire/full? screen/frame/picture/canvas/width|all? the? way? across the whole/entire/full? screen/frame/picture/canvas/width|from one side/edge to the other|from side to side|from? edge to edge",
    ),
    (
        C::When(W::Always),
        "always|throughout the? whole/entire? video/clip/game/run/piece/animation/lesson?|for/during/through/under/across? the? whole/entire/full time/way/duration/length/runtime/run through?|for/during/through/under/across/in the whole/entire/full video/clip/thing/game/piece/spot/lesson/animation/film|all the way through|all the time|at all times|from? start/beginning to finish/end|from the start/beginning to the finish/end|in/on every/each/all frame/frames|constantly/continuously/consistently/continuous/constant/nonstop/non-stop/uninterrupted/unbroken/steady|end to end",
    ),
    (
        C::When(W::Sometime),
        "at some/any point/time/stage/moment|ever/eventually/sometime|some time|in/on any/some/a frame|,? not? even for a/one single? moment/frame/second/instant|for even? a/one single? moment/frame/instant|during the? video/clip/game/run/play/gameplay/playback|at all|at least once",
    ),
    (
        C::When(W::Start),
        "at/from the? very? start/beginning/outset|initially|to begin/start with|straight/right away|immediately",
    ),
    (
        C::When(W::FirstFrame),
        "in/on/from/at? the very? first/opening frame|at/on/from? frame 0/one/1",
    ),
    (C::When(W::End), "at/by the? very? end/finish|in the end|finally"),
    (C::When(W::LastFrame), "in/on/at? the very? last/final frame|when the video/clip ends"),
    (C::When(W::NearEnd), "near/towards/toward the end|in the closing/final/last scene/shot"),
    (
        C::When(W::ToEnd),
        "right/all? the? way? up? to/until/till/through to? the very? end/finish|right? up? to/until/till the very? last frame/second|for the rest/remainder of? the? video/clip/lesson/animation/time?|from then/there on|thereafter|until/till the audio/sound/music/song/narration/video/clip finishes/ends/stops",
    ),
    (
        C::When(W::OnceStarted),
        "once/after it/the video/lesson/clip/animation/game? has? started/starts/begun/begins|after the start/intro/opening|once/after the opening/initial/intro? fade/fade-in is/has? over/done/finished/ended/ends?",
    ),
    (
        C::When(W::InOrder),
        "in that/this/the? order/sequence|one after another|one after the other|one at a time|one by one|in turn|order",
    ),
    (C::When(W::Together), "at the same time|together/simultaneously|at once"),
    (C::When(W::Once), "exactly/only/just once"),
    (C::When(W::First), "first"),
    (C::Time(T::Within), "within/by|no later than|inside of?"),
    (C::Time(T::At), "at"),
    (C::Time(T::For), "for|for a good/full|lasting"),
    (C::Time(T::In), "in/during/over/throughout"),
    (C::Time(T::After), "only? after/once|as soon as|only? when/whenever|following"),
    (C::Time(T::Before), "before/precede~|prior to|ahead of"),
    (C::Time(T::Until), "up? until/till"),
    (C::Time(T::While), "while/whilst|as long as"),
    (C::Time(T::Between), "between"),
    (C::Time(T::From), "from"),
    (C::Time(T::To), "to"),
    (C::Time(T::Opening), "the? first/opening"),
    (C::Time(T::Closing), "the? last/final/closing"),
    (
        C::Time(T::FromEnd),
        "before/from the end of? the? video/clip?|before it/the video/clip? ends",
    ),
    (
        C::How(Comparison::AtLeast),
        "at least|no less/fewer/shorter/slower than|a? minimum/min of?|or more/longer/better/higher/above|>=",
    ),
    (
        C::How(Comparison::AtMost),
        "at most|no more/longer than|a? maximum/max of?|hard? limit of|or less/shorter/under|up to|tops|<=",
    ),
    (C::How(Comparison::More), "more/longer/greater/faster than|over/above/exceed~/beyond|>"),
    (
        C::How(Comparison::Less),
        "less/shorter/lower/slower than|under/below|drop~/dip~/fall~/go~ below/under|<",
    ),
    (C::How(Comparison::About), "about/around/roughly/approximately/approx/circa|or so|close to"),
    (C::Tolerance, ",? give or take|,? plus or minus|,? tolerance of?"),
    (
        C::Length,
        "total/overall? duration/length/runtime/run-time|total? running/run time|last~/run~ for?|long/total|in length/total",
    ),
    (
        C::Length,
        "frame rate/size|framerate/resolution/orientation/format/average/avg|aspect ratio?|on average",
    ),
    (C::Shape(Comparison::Less), "portrait/vertical"),
    (C::Shape(Comparison::More), "landscape/widescreen"),
    (
        C::ExceptFades,
        ",? except/excepting/excluding/outside/besides/ignoring/barring/beyond/save/aside/apart/other from/than/for/of? during/in/at/as? part? of? the/a/any? intentional/deliberate/opening/closing/initial/final? fade/fades/fade-in/fade-out/fade-ins/fade-outs/fading/transitions/dips",
    ),
    (
        C::ExceptFades,
        ",? not counting the/any? fade/fades/fade-in/fade-out|,? unless it is part of a fade|,? unless it is? fading|,? fades/fade/fading to? black? is/are? fine/ok/okay/allowed/excepted/aside/excluded|,? a/the/any? fade~/fade-out/fade-in to/from/in/out? black? at? the? very? start/end/beginning? is/are fine/ok/okay/allowed/expected/acceptable/intended|,? the? fading/fades/fade-ins/fade-in in? and? out/fade-outs/fade-out? do/does not count|,? the? fading/fades/fade-ins/fade-in in? and? out/fade-outs/fade-out? is/are fine/ok/okay/allowed/expected|that/which is/are not part of a fade",
    ),
    (
        C::Reason,
        ",? because/since/so that?|, as|,? in order to|, for|,? and? does/do? not just/simply? pop~/snap~/switch~ on/in/up/off/out/into|, not just/simply? appear~/cut~/jump~/vanish~/disappear~|, not a? hard? cut/pop|, no popping",
    ),
    (
        C::Circumstance,
        ",? even/including/whatever/whichever/however/regardless|,? no matter|,? not even|they/it/he/she/i/we/you|between/during/while/whilst/when/after/once/as/at/on/in/around/across",
    ),
];

//! The words that hold a ticket's sentence together, by what they do. See [`crate::lexicon`] for the notation.

use loop_formula::{Comparison, Order, State, Tone, Trend};

/// How a phrase hangs on what is before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    In,
    To,
    From,
    By,
    Of,
    With,
    For,
    As,
    At,
    About,
    Above,
    Below,
    Including,
    Starting,
    Ending,
    Instead,
}

/// What parts two clauses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    Comma,
    And,
    Or,
    Colon,
    Then,
    /// ", and", "but", "while".
    Full,
    /// ", which": what follows is said of the last thing that was named.
    Which,
    /// ", where": what follows is in it.
    Where,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Cue {
    Filler,
    The,
    A,
    Its,
    No,
    Every,
    Both,
    Only,
    Other,
    Not,
    It,
    They,
    Person,
    Possessive,
    Link(Link),
    Break(Break),
    /// A verb that says no more than that its object is there.
    Has,
    Is,
    Reads,
    /// "Named", "marked": a value follows, whatever its words.
    Marked,
    Still,
    Same,
    Gone,
    Opens,
    Closes,
    Arrives,
    Replaced,
    Replaces,
    Moves(Trend),
    First,
    Last,
    Sorted,
    Ordered(Order),
    State(State, bool),
    Empty,
    Compares(Comparison),
    /// "4 or more".
    OrBeyond(Comparison),
    Times(usize),
    Told(Option<Tone>),
    /// "A way to", "can": what follows is what a button offers.
    Offers,
    /// It opens words that tell of the script or give a reason, and are not judged.
    Context,
    /// A meaning that only the grammar has.
    Foreign,
    /// A meaning that nothing here can keep, so that its clause is not understood.
    Unread,
}

use self::Cue as C;

/// The longest phrase wins, and of equals the first.
pub(super) const CUES: &[(Cue, &str)] = &[
    (
        C::Foreign,
        "never|always|ever|throughout|eventually|until/till|unless|within|at some/any point/time|at the start|initially|at first|briefly|nan|undefined|null|infinity|console|http|api call/calls/request/requests|localstorage/sessionstorage/clipboard/database|flicker~/freeze~/crash~/flash~|spinner/skeleton/loader|viewport|every/each time|whenever|should not|must not|download~|look~ like",
    ),
    (
        C::Unread,
        "like a/an|more|less|fewer|most|least|than|cheaper/cheapest/higher/highest/lower/lowest/larger/largest/bigger/biggest/smaller/smallest/longer/longest/shorter/shortest/better/best/worse/worst/older/newer|different|same|except|between|sum|equal~ the|match~ the|negative|positive|some|several|many|few|half|double/doubles/doubled|either|nor|if|whether|middle|wrong/right/correct/incorrect|red/green/blue/yellow/orange/grey/gray/black/white|next to|beside|left of|right of|can not|could not|fail~|refuse~/reject~|blocked|instead|before|duplicate/duplicated|unique|old/previous/original/earlier|recent/newest/oldest|go~/gone below/above/over/under/negative|given|out of my/the/its",
    ),
    (
        C::Break(Break::Full),
        ", and/but/while/so/yet/whereas/plus|but|while/whereas|and so|, and also|, as well as|, leaving/making/bringing/giving|, which brings/makes/leaves/gives/takes/means|, meaning|, ready",
    ),
    (C::Break(Break::Then), ",? and? then|,? and? followed by|,? and? finally"),
    (C::Break(Break::Which), ", which/who"),
    (C::Break(Break::Where), ",? where"),
    (C::Break(Break::Comma), ","),
    (C::Break(Break::And), "and|plus|as well as|along/together with|and that"),
    (C::Break(Break::Or), ",? or"),
    (C::Break(Break::Colon), ":"),
    (
        C::Context,
        "while/with nothing/none is? picked/selected/chosen/entered/ticked|while no|after|once|when|because|since|even though/after/when/if/with/without|although|though|despite|as long/soon as|upon|following|having|thanks to|due to|so that|regardless|ignoring|for the next/another|as i/we/they/he/she",
    ),
    (
        C::Person,
        "i|we|me|us|you|he|she|him|someone/somebody/anyone/everyone/people|myself/ourselves/himself/herself/themselves",
    ),
    (
        C::They,
        "they|them|these/those|all of them|each of them|each/every one of them|each/every one|both of them|of them|of which|each of which|all of which",
    ),
    (C::It, "it|this one|that one|itself"),
    (C::Its, "its"),
    (
        C::The,
        "the|my/our/your/his/her/their|this/that|the remaining/existing/usual/whole/entire/own",
    ),
    (C::A, "a/an|another|any|such"),
    (
        C::No,
        "no|without a/an/any?|zero|none of the?|none|neither|nothing|no more|with no|not a/any|free of|no longer any|no sign/trace of",
    ),
    (C::Every, "every|each|each of the/my/its/their|all|all of? the/my/its/their|every single"),
    (C::Both, "both|both of? the/my"),
    (
        C::Only,
        "only|just|the? only one|the only|the/a sole/single|single|nothing but|alone|exclusively|solely|and nothing else|and no other/others|the one",
    ),
    (C::Other, "other/others|the other/others|the rest"),
    (
        C::Not,
        "not|not/longer one of them/those/these|not/longer among them/those|no longer among/in them/those|no longer|not any more/longer|not yet|missing from?|absent from?|left out of|excluded from|lack~|exclude~|omit~",
    ),
    (C::Possessive, "'s"),
    (
        C::Same,
        "unchanged|unaffected|untouched|intact|stay~/remain~ the same|not change/move|stay~/remain~ unchanged|as before|as it was|is/are the same|stay~/remain~ put",
    ),
    (
        C::Gone,
        "gone from?|disappear~ from?|vanish~ from?|remove~ from?|delete~ from?|drop~ out of/from?|drop~ off|go~ away|hidden from?|filtered out of?|taken off/out of?|dismissed|fall~ off|cleared from",
    ),
    (C::Closes, "closes|close|closed|has closed|shuts|go~ back down"),
    (
        C::Opens,
        "opens|open|opened|pop~ up|come~ up|stay~/remain~ open/up|still open/up|stay~/remain~ on screen|slide~ in/open|reopens",
    ),
    (
        C::Arrives,
        "land~ back? on/at/in|taken/redirected/returned/sent/brought/directed/routed/bounced back? to|end~ up back? on/at/in|arrive~ on/at|navigate~/redirect~ back? to|back on/at|still on/at|stay~/remain~ on|remain~ at|back in|take~/bring~/send~/return~ me/us/them/him/her back? to|left on|kept on|return~ to",
    ),
    (C::Replaced, "replaced by/with|give~ way to|swapped for|swap~ to"),
    (C::Replaces, "replaces|has/have replaced|replacing"),
    (
        C::Moves(Trend::Up),
        "go~ up|rise~|increase~|grow~|climb~|jump~|up|increment~|gain~|bump~ up?|tick~ up|raised|improve~",
    ),
    (
        C::Moves(Trend::Down),
        "go~ down|drop~|fall~|decrease~|shrink~|down|decrement~|reduced|dip~|lowered|narrow~ down?|decline/declines",
    ),
    (
        C::Moves(Trend::Any),
        "changes/changed/change|goes/went/go|switches/switched|flips/flipped|updates|turns/turned into?|moves/moved/move on/over/back?|reverts/reverted/revert back?|resets back?|advances|is/are updated/renamed/set/reset|renamed|toggles",
    ),
    (
        C::First,
        "first|top|topmost|leading|at/on/to the? very? top of?|in first place|first place|leads|lead|lead~ the|take~/keep~ the lead|at the head/start/beginning/front of?|tops the?|heads the|listed/shown first",
    ),
    (
        C::Last,
        "last|bottom|at/on/to the? very? bottom/end of?|latest|in last place|last place|final",
    ),
    (C::Sorted, "sorted|ordered|order :|ranked|arranged|in order|in that/this order"),
    (
        C::Ordered(Order::Ascending),
        "in? ascending order?|from? low/lowest/cheapest/smallest/oldest/earliest/least/a to high/highest/largest/newest/latest/most/z expensive/recent?|lowest/cheapest/oldest/earliest/smallest first|alphabetically|in alphabetical/chronological order|from? least to most expensive",
    ),
    (
        C::Ordered(Order::Descending),
        "in? descending order?|from? high/highest/largest/newest/latest/z to low/lowest/smallest/oldest/earliest/a|highest/newest/latest/largest first|most recent/expensive first|from? most to least expensive|from the most recent to the oldest",
    ),
    (C::State(State::Disabled, true), "disabled|greyed/grayed out|not clickable|unclickable"),
    (C::State(State::Disabled, false), "enabled|clickable|usable"),
    (C::State(State::Checked, true), "checked off?|ticked off?|switched/turned/toggled on"),
    (C::State(State::Checked, false), "unchecked|unticked|switched/turned/toggled off"),
    (C::State(State::Selected, true), "selected|highlighted|preselected"),
    (C::State(State::Done, true), "struck/crossed through/out/off"),
    (C::State(State::Expanded, true), "expanded"),
    (C::State(State::Expanded, false), "collapsed"),
    (C::Empty, "empty|blank|cleared|emptied|reset|wiped|clears|empties"),
    (C::Compares(Comparison::AtLeast), "at least|no fewer/less than|a minimum of"),
    (C::Compares(Comparison::AtMost), "at most|no more than|a maximum of"),
    (C::Compares(Comparison::More), "more/greater/higher than|exceed~"),
    (C::Compares(Comparison::Less), "less/fewer/lower than"),
    (C::OrBeyond(Comparison::AtLeast), "or more/higher/above/better/over"),
    (C::OrBeyond(Comparison::AtMost), "or less/fewer/lower/below/under"),
    (C::Times(2), "twice|two times"),
    (C::Times(3), "three times"),
    (C::Times(1), "only/just/exactly once"),
    (C::Told(Some(Tone::Warning)), "warned that/about/of?|warns me/us/them? that/about/of?"),
    (
        C::Told(None),
        "told that/to?|informed/notified/reminded that/about/of/to?|asked/prompted to/for|tell~ me/us/them/him/her that/to?|ask~/prompt~ me/us/them/him/her to/for|confirm~ that|explain~ that|stat~/state~/say~/report~ that",
    ),
    (
        C::Offers,
        "a/an/the? way/option/offer/choice/button/link/invitation/chance to|invited/offered/able to|can still?",
    ),
    (
        C::Told(None),
        "a/an? prompt/hint/reminder/request to|suggests/suggesting|a/an? confirmation/message/notice that",
    ),
    (
        C::Marked,
        "marked/flagged/tagged/labelled/labeled/badged/filed/categorised/categorized as/under/with?|named|called|titled|entitled|headed|dated|priced at?|located/based in/at|assigned to|authored/posted/written/created/made/hosted/owned/submitted by|attributed/credited to|under the name|greeted/addressed as/with/by|set to|rated|worth|described as|due on?|scheduled for/on/at|billed|valued at",
    ),
    (
        C::Reads,
        "can? see that|show~ that|read~|say~|quote~|spell~ out|announce~|claim~|states/stating|reports/reporting|greets/greeting|names/naming|mention~|promises|indicate~|confirms/confirming",
    ),
    (
        C::Still,
        "still|stay~|remain~|keep~|kept|retain~|preserved|persist~|survive~|continue~ to|remember~",
    ),
    (
        C::Is,
        "is/are/was/were/be/been/being/am|=|become~|equal~ to?|stand~ at|come~ to|amount~ to|totals/totalling/totaling|reach~|cap~ at|stop~ at|settle~ at/on|start~ out? at|works out to/at|sit~ at|is/are back to|back to|hits|making",
    ),
    (
        C::Has,
        "can still? see/find/view|require~|need~|host~|own~ a/an|have~/having|show~ up?|display~|appear~|reappear~|list~|contain~|include~|hold~|carry~|bear~|see~|get~|find~|receive~|offer~|present~|give~|feature~|render~|exist~|visible|sit~|stand~|come~ back?|left with|leave~|counts/counting|yield~|produce~|return~|reveal~|reflect~|provide~|suggest~|surface~|bring~ up/back?|add~|create~|join~|put~|placed|land~|end~ up with?|costs|take~|cover~|belong~ to|live~|load~|available|there|found|on show/display/offer/screen|on the screen|generated|recorded|logged|posted|restored|notice~|view~|recommended|choose/pick from/between/among|a choice of|to choose/pick from|waiting|consist~ of|made up of|start~ out with|saved as/to/in/under|use~|wear~|gain~ a/an|come~ with|identifies|matches/matching/match|retrieved|tracks|lets me/us/them see",
    ),
    (C::Link(Link::Starting), "start~/begin~ with/at|led by|headed by"),
    (C::Link(Link::Ending), "end~/finish~ with/at/on"),
    (C::Link(Link::Including), ",? including|incl|such as|namely|among others"),
    (C::Link(Link::Instead), "in place of"),
    (C::Link(Link::Above), "above|ahead of|come~/listed/appear~ before|on top of"),
    (C::Link(Link::Below), "below|behind|come~/listed/appear~ after|underneath|beneath"),
    (C::Link(Link::In), "in/inside/under/on/among/across"),
    (C::Link(Link::To), "to/into/onto"),
    (C::Link(Link::From), "from|out of"),
    (C::Link(Link::By), "by"),
    (C::Link(Link::Of), "of"),
    (C::Link(Link::With), "with"),
    (C::Link(Link::For), "for"),
    (C::Link(Link::As), "as"),
    (C::Link(Link::At), "at"),
    (C::Link(Link::About), "about"),
    (
        C::Filler,
        "remaining|now|side by side|together|overall|plain|again|also|too|already|yet|back|exactly|right away/now|straight away|immediately|instantly|at once|in total|in all|altogether|a total of|successfully|correctly|properly|simply|actually|currently|automatically|new|newly|fresh|own|do/does/did|will/should/must/would|can be|newly/just added/created|as expected/well|any more|anywhere|so far|here|there is/are|very|little|please|expected|clearly|respectively|included|apiece|in return|afterwards|later|own|as usual|to be|per night/month/year/day/week/hour/person|a night/month/year|at all|even|one more time|once more/again",
    ),
];

/// Those who use an app, where they are the subject.
pub(super) const PEOPLE: &str = "user visitor shopper customer buyer seller reader writer author owner host guest \
    member admin administrator manager employee employer organizer organiser learner student teacher \
    patient doctor traveler traveller diner couple family homeowner player person staff team newcomer \
    seeker applicant candidate coder developer client subscriber attendee participant adopter tester \
    recruiter analyst planner editor reviewer viewer listener cook parent donor volunteer tenant \
    landlord agent operator researcher creator freelancer coach trainer renter driver";

/// What people call the whole of what they see.
pub(super) const SCENES: &str = "page screen app site view dashboard profile detail window pane interface ui \
    application website overview home";

/// What shows a text or a number, and need not be found for that to be checked.
pub(super) const BEARERS: &str = "counter count line text bar summary subtitle subheading caption label indicator \
    readout figure stat number tally breadcrumb hint note greeting state total value display tracker area box content";

/// Collections that any page may be said to have.
pub(super) const LISTS: &str = "list grid board feed result catalog catalogue library gallery timeline thread \
    conversation chat discussion directory collection listing search queue tree order";

/// Nouns for what tells the user something, each with its tone.
pub(super) const MESSAGES: &[(Option<Tone>, &str)] = &[
    (Some(Tone::Error), "error validation complaint"),
    (Some(Tone::Warning), "warning"),
    (Some(Tone::Success), "success confirmation"),
    (None, "feedback prompt"),
];

/// Nouns for a short text on an item, which is all that they say of it.
pub(super) const TAGS: &str = "badge tag label chip pill marker flag indicator text";

/// What any item may have, whether or not it labels that.
pub(super) const FIELDS: &str = "status priority category type price amount date time name number title note role \
    location level tag tags rating score quantity duration owner assignee author email phone address size";

/// Verbs of the table that are nouns as often.
pub(super) const ALSO_NOUNS: &str = "list lists listing listings count counts names offer offers feature features \
    view views report reports state states display match matches hits return returns cover costs \
    change changes update updates lead leads mention mentions claim claims quote quotes post records \
    logs totals use uses show shows reading readings greeting gain gains drop present notice tracks \
    host hosts need needs stay stays load increase move moves stand open";

//! The wordings of each cue. See [`crate::lexicon`] for the notation.

use loop_formula::{Comparison, Order, State, Trend};

use super::{Break, Cue as C, Link};

/// The longest phrase wins, and of equals the first.
pub(crate) const CUES: &[(C, &str)] = &[
    (C::Foreign, FOREIGN),
    (C::Unread, UNREAD),
    (C::Break(Break::Full), FULL_BREAK),
    (C::Break(Break::So), ",? and so|, so|, meaning|, which means"),
    (C::Break(Break::Then), ",? and? then|,? and? followed by|,? and? finally"),
    (C::Break(Break::Which), ", which/who"),
    (C::Break(Break::Where), ",? where"),
    (C::Break(Break::Comma), ","),
    (C::Break(Break::And), "and|plus|+|as well as|along/together with|alongside|and that"),
    (C::Break(Break::Or), ",? or|,? nor"),
    (C::Break(Break::Colon), ":"),
    (C::Context, CONTEXT),
    (C::Person, PERSON),
    (C::They, THEY),
    (C::It, "it|this one|that one|itself|this/that same? row/card/item/entry/option/tile"),
    (C::Its, "its|its own"),
    (C::The, THE),
    (C::A, "a/an|another|any|such"),
    (C::Unasked, UNASKED),
    (C::EmptyState, EMPTY_STATE),
    (C::No, NO),
    (C::Every, "every|each|each of the/my/its/their|all|all of? the/my/its/their|every single"),
    (C::Both, "both|both of? the/my/its/their/her/his"),
    (C::Only, ONLY),
    (C::Other, "other/others|the other/others|the rest"),
    (C::Not, NOT),
    (C::Lacks, LACKS),
    (C::Possessive, "'s"),
    (C::Same, SAME),
    (C::Gone, GONE),
    (C::Closes, "closes|close|closed|has closed|shuts|go~ back down|slide~ away/shut/out"),
    (C::Opens, OPENS),
    (C::Arrives, ARRIVES),
    (C::Refused, REFUSED),
    (C::Replaced, "replaced by/with|give~ way to|make~ way for|swapped for|swap~ to"),
    (C::Replaces, "replaces|has/have replaced|replacing|take~ the place of|supersedes"),
    (C::ByAsMuch, "by the same amount/sum/number|by as much|by that amount/much"),
    (C::Moves(Trend::Up), RISES),
    (C::Moves(Trend::Down), FALLS),
    (C::Moves(Trend::Any), CHANGES),
    (C::First, FIRST),
    (C::Last, LAST),
    (C::Sorted, "sorted|ordered|order :|ranked|arranged|in order|in that/this/the order"),
    (C::Ordered(Order::Ascending), ASCENDING),
    (C::Ordered(Order::Descending), DESCENDING),
    (C::Extreme(Comparison::AtMost), "most/more expensive|priciest|highest|largest|biggest"),
    (C::Extreme(Comparison::AtLeast), "least expensive|cheapest/cheaper|lowest|smallest"),
    (
        C::State(State::Disabled, true),
        "disabled/disables|greyed/grayed out|not clickable|unclickable",
    ),
    (C::State(State::Disabled, false), "enabled/enables|clickable|usable|re-enabled"),
    (C::State(State::Checked, true), "checked off?|ticked off?|switched/turned/toggled on"),
    (C::State(State::Checked, false), "unchecked|unticked|switched/turned/toggled off"),
    (C::State(State::Selected, true), "selected|highlighted|preselected|pre-selected"),
    (C::State(State::Selected, false), "unselected|deselected"),
    (C::State(State::Done, true), "struck/crossed through/out/off"),
    (C::State(State::Expanded, true), "expanded"),
    (C::State(State::Expanded, false), "collapsed"),
    (C::Empty, "empty|blank|cleared out?|emptied|reset|wiped|clears|empties|blanked"),
    (C::Filled, "filled/typed in|populated|prefilled/pre-filled"),
    (C::Compares(Comparison::AtLeast), "at least|no fewer/less than|a minimum of"),
    (C::Compares(Comparison::AtMost), "at most|no more than|a maximum of"),
    (C::Compares(Comparison::More), "more/greater/higher than|exceed~"),
    (C::Compares(Comparison::Less), "less/fewer/lower than"),
    (C::OrBeyond(Comparison::AtLeast), "or more/higher/above/better/over|and up/above/over"),
    (C::OrBeyond(Comparison::AtMost), "or less/fewer/lower/below/under/cheaper"),
    (C::Times(1), "only/just/exactly once|a single time"),
    (C::Times(2), "twice|two times"),
    (C::Times(3), "three times"),
    (C::Told, TOLD),
    (C::Offers, OFFERS),
    (C::Marked, MARKED),
    (C::Reads, READS),
    (C::Still, STILL),
    (C::Is, IS),
    (C::Has, HAS),
    (C::Link(Link::Starting), "start~/begin~ with/at|led by|headed by|topped by"),
    (C::Link(Link::Ending), "end~/finish~ with/at/on"),
    (C::Link(Link::Including), ",? including|incl|such as|namely|among others"),
    (C::Link(Link::Instead), "in place of"),
    (C::Link(Link::Above), "above|ahead of|come~/listed/appear~ before|on top of|outranks"),
    (C::Link(Link::Below), "below|behind|come~/listed/appear~/added after|underneath|beneath"),
    (C::Link(Link::In), "in/inside/under/on/among/amongst/across"),
    (C::Link(Link::To), "to/into/onto"),
    (C::Link(Link::From), "from|out of"),
    (C::Link(Link::By), "by"),
    (C::Link(Link::Of), "of"),
    (C::Link(Link::With), "with|complete with"),
    (C::Link(Link::For), "for"),
    (C::Link(Link::As), "as"),
    (C::Link(Link::At), "at"),
    (C::Link(Link::About), "about|regarding|concerning"),
    (C::Filler, FILLER),
];

const FOREIGN: &str = "never|always|ever|throughout|eventually|until/till|unless|within|\
    at some/any point/time|at the start|initially|at first|briefly|nan|undefined|null|infinity|\
    console|http|api call/calls/request/requests|localstorage/sessionstorage/clipboard/database|\
    flicker~/freeze~/crash~/flash~|spinner/skeleton/loader|viewport|every/each time|whenever|\
    should not|must not|download~|look~ like|without any? scrolling|\
    without having/needing to scroll|scrolls to";

const UNREAD: &str = "like a/an|more|less|fewer|most|least|than|\
    higher/lower/larger/bigger/smaller/longer/longest/shorter/shortest|\
    better/best/worse/worst/older/newer|different|same|except|between|sum|equal~ the|match~ the|\
    negative|positive|some|several|many|few|half|double/doubles/doubled|either|if|whether|middle|\
    wrong/right/correct/incorrect|red/green/blue/yellow/orange/grey/gray/black/white|next to|\
    beside|left of|right of|can/could not|can no longer|unable|fail~|refuse~/reject~|blocked|\
    before|duplicate/duplicated|unique|old/previous/original/earlier|recent/newest/oldest|\
    go~/gone below/above/over/under/negative|given|out of my/the/its|\
    almost/nearly/barely/hardly/partly/mostly/roughly|apart/aside from|other than|besides|\
    broken/stale/outdated/fake/bogus|sign~/log~ up/in/out|instead of|in full|\
    the one on/in the? screen/view|into view";

const FULL_BREAK: &str = ", and/but/while/yet/whereas/plus|but|while/whereas|\
    , and also|, as well as|, leaving/making/bringing/giving/taking|\
    , which brings/makes/leaves/gives/takes/puts";

const CONTEXT: &str = "while/with nothing/none is? picked/selected/chosen/entered/ticked|while no|\
    after|once|when|because|since|even though/after/when/if/with/without|although|though|despite|\
    in spite of|as long/soon as|upon|following|having|thanks to|due to|so that|regardless|ignoring|\
    ready? for the/my/a/her/his/their next|ready? for another|ready for/to|as i/we/they/he/she|\
    on save/submit/reload/refresh/login/return|so i/we/they/he/she can|in order to|by the time|\
    now that|prior to being|as a result of|in response to|right/straight/just/immediately after|\
    without reloading/refreshing|without a reload/refresh|without leaving";

const PERSON: &str = "i|we|me|us|you|he|she|him|someone/somebody/anyone/everyone/people|\
    myself/ourselves/himself/herself/themselves";

const THEY: &str = "they|them|these/those|all/each/both of them/which/these/those|\
    each/every one of them|each/every one|of them/which/these/those|of the two";

const THE: &str = "the|my/our/your/his/her/their|this/that|\
    the/my/our/his/her/their remaining/existing/usual/whole/entire/own/original/earlier/default|\
    the/my entered/typed";

const UNASKED: &str = "with? no/without a/any? confirmation/confirm \
    prompt/step/dialog? is/was? being? asked/requested/needed/required for? first?|\
    with? no/without a/any? confirmation/confirm prompt/step|without a/any? confirmation first?|\
    without being? asking/asked/prompting me/us/them? to/for confirm/confirmation first?|\
    without being? asking/asked first?|not asked/prompted to/for confirm/confirmation first?";

const EMPTY_STATE: &str = "an/the/its? empty state message/text?|\
    an/the/its? empty-state/no-results message/text/placeholder/state?";

const NO: &str = "no|without a/an/any?|zero|none of the/my/its/their?|none|neither|nothing|\
    no more|with no|not a/any|not a single|free of|no longer any|no sign/trace/mention of|\
    nothing from/about/by/for|none of the remaining/listed/visible";

const ONLY: &str = "only|just|the only|the/a sole/single|single|nothing but|alone|exclusively|\
    solely|and nothing/nobody else|and no other/others|the one|the/a lone|on its own|by itself|\
    all that is left|the only one";

const NOT: &str = "not|not/longer one of them/those/these|not/longer among them/those|\
    no longer among/in them/those|no longer|not any more/longer|not yet|missing from?|absent from?|\
    left/kept out of|excluded from|nowhere|nowhere to be seen/found|not one of|\
    is/are/was/were lost";

const LACKS: &str = "lacks/lack/lacking|excludes/exclude/excluding|omits/omit/omitting|\
    loses/lose/losing|has/have lost|leaves/leave/leaving out|hides/hiding|stop~ showing/listing|\
    filters out|stay~/remain~ out of|stay~/remain~ hidden";

const SAME: &str = "unchanged|unaffected|untouched|intact|unaltered|stay~/remain~ the same|\
    not change/move/budge|stay~/remain~ unchanged|as before|as it was|is/are the same|\
    stay~/remain~ put|the same as before|hold~ steady";

const GONE: &str = "gone from?|disappear~ from?|vanish~ from?|remove~ from?|delete~ from?|\
    drop~ out of/from?|drop~ off|go~ away|hidden from?|filtered out/away of?|taken off/out of?|\
    dismissed|fall~ off|fall~ out of|cleared from|come~ off|erased from?|discarded|dropped from|\
    taken away/down|taken off the? list|no more there|stripped from|wiped from|pulled from|\
    unlisted|cut from";

const OPENS: &str = "opens|open|opened|opens up|pop~ up|come~ up|stay~/remain~ open/up|\
    still open/up|stay~/remain~ on screen|slide~ in/open|reopens|left/kept open";

const ARRIVES: &str = "land~ back/straight? on/at/in|\
    taken/redirected/returned/sent/brought/directed/routed/bounced/forwarded/led back/straight/\
    on? to|end~ up back? on/at/in|arrive~ back? on/at|navigate~/redirect~ back? to|back on/at|\
    still on/at|stay~/remain~ on|remain~ at|back in|\
    take~/bring~/send~/return~/lead~/drop~ me/us/them/him/her back/straight? to/on/into|\
    keep~ me/us/them/him/her on|return~ to|leads back? to|get/gets back? to|proceed~ to|\
    is/are/am left/kept on|stay~ at";

const REFUSED: &str = "is/are/was/gets? refused/rejected/blocked/denied/declined/stopped with|\
    is/are/was? turned down/away with|fails/fail/failed with";

const RISES: &str = "go~ back? up|rise~|increase~|grow~|climb~|jump~|up|increment~|gain~|\
    bump~ up?|tick~ up|raised|improve~|move~ up to";

const FALLS: &str = "go~ down|come~ down|drop~ back?|fall~ back?|decrease~|shrink~|down|\
    decrement~|reduced|dip~|lowered|narrow~ down?|decline/declines|slip~|tick~ down|cut down";

const CHANGES: &str = "changes/changed/change|goes/went/go back?|switches/switched back/over?|\
    flips/flipped back?|updates|turns/turned into?|moves/moved/move on/over/back?|\
    reverts/reverted/revert back?|resets back?|advances|is/are updated/renamed/set/reset|renamed|\
    toggles|shifts|recalculates/recalculated|snaps back|converts/converted|gone back";

const FIRST: &str = "first|top|topmost|leading|at/on/to the? very? top of?|in first place|\
    first place|leads|lead|lead~ the|take~/keep~/hold~ the lead|in the lead|tops the?|\
    at the head/start/beginning/front of?|heads the|listed/shown/ranked first|ranks first|\
    back at/on the? top of?";

const LAST: &str = "last|bottom|at/on/to the? very? bottom/end of?|latest|in last place|last place|\
    final|listed/shown/ranked last|ranks last|back at the? bottom/end of?";

const ASCENDING: &str = "in? ascending order?|from? the? \
    low/lowest/cheapest/smallest/oldest/earliest/least/a to the? \
    high/highest/largest/newest/latest/most/z/priciest expensive/recent?|\
    lowest/cheapest/oldest/earliest/smallest/soonest first|alphabetically|a-z|\
    in alphabetical/chronological/increasing order|from? least to most expensive|chronologically";

const DESCENDING: &str = "in? descending order?|from? the? \
    high/highest/largest/newest/latest/z/priciest to the? \
    low/lowest/smallest/oldest/earliest/a/cheapest|highest/newest/latest/largest/biggest first|\
    most recent/expensive first|from? most to least expensive|z-a|in decreasing order|\
    from? the? most recent/expensive date? to the? oldest/cheapest|in reverse chronological order";

const TOLD: &str = "told that/to?|informed/notified/reminded/warned/alerted that/about/of/to?|\
    asked/prompted/urged/advised to/for/whether/if|\
    tell~/warn~/remind~/inform~ me/us/them/him/her that/to/about?|warns/warning that/about|\
    ask~/prompt~ me/us/them/him/her to/for/whether/if|asks/asking to/for/whether/if|\
    confirm~/explain~/stat~/state~/say~/report~/note~/complain~/announce~/indicate~ that|\
    a/an? prompt/hint/reminder/request/suggestion/tip to|suggests/suggesting|explains/explaining|\
    a/an? confirmation/message/notice/reminder that|\
    tell~/warn~/ask~/prompt~/remind~ the user/visitor/shopper/customer/reader/team that/to|\
    assured/reassured that|thanked for|congratulated on/for|instructed/encouraged to|\
    a/an? warning/error/toast/note/alert that|\
    a/an? message/toast/error/note/hint saying/stating/explaining that";

const OFFERS: &str = "a/an/the? way/option/offer/choice/button/link/invitation/chance to|\
    invited/offered/able/free to|can still/now/also?|invites me/us/them/him/her to|offers to|\
    a/an/the? way/option/button/link back? for|lets me/us/them/him/her";

const MARKED: &str = "marked/flagged/tagged/labelled/labeled/badged/filed/categorised/categorized/\
    classed/classified as/under/with?|named|called|titled|entitled|headed|dated|priced at?|\
    located/based/held in/at|assigned to|attributed/credited/addressed to|\
    authored/posted/written/created/made/hosted/owned/submitted/signed/sent/sold/taught by|\
    under the/my/her/his/their name|greeted/addressed/welcomed/identified as/with/by|\
    set/preset/defaulted to|rated|worth|described as|due on?|scheduled/booked for/on/at|billed|\
    valued at|signed/logged in as|stamped|captioned|prefilled/pre-filled/filled in? with|\
    that/who is/are/has/have/shows/show/carries/carry";

const READS: &str = "show~ that|read~|say~|quote~|spell~ out|announce~|claim~|states/stating|\
    reports/reporting|greets/greeting/welcomes/welcoming me/us/them/him/her? as/with?|\
    names/naming|mention~|promises|indicate~|confirms/confirming|calls me/us/them/him/her|\
    thanks/congratulates|repeats/echoes|cites|credits|declares|defaults to";

const STILL: &str = "still|stay~|remain~|keep~|kept|retain~|preserved|persist~|survive~|\
    continue~ to|remember~|preserves|sticks|carries/carried over";

const IS: &str = "is/are/was/were/be/been/being/am|=|become~|equal~ to?|stand~ at|come~ to|\
    amount~ to|totals/totalling/totaling|reach~|cap~/capped/clamped at|stop~ at|settle~ at/on|\
    start~ out? at|works out to/at|sit~ at|is/are back to|back to|hits|making|add~ up to|\
    come~ out at/to|max~/top~ out at|end~ up at";

const HAS: &str = "can still/now/also? see/find/view/read|require~|need~|host~|own~ a/an|\
    have~/having|show~ up?|display~|appear~|reappear~|list~|contain~|include~|hold~|carry~|bear~|\
    see~|get~|find~|receive~|offer~|present~|give~|feature~|render~|exist~|visible|sit~|stand~|\
    come~ back?|left with|leave~|counts/counting|yield~|produce~|return~|reveal~|reflect~|provide~|\
    suggest~|surface~|bring~ up/back?|add~|create~|join~|put~|placed|land~|end~ up with?|\
    costs/costing|take~|cover~|belong~ to|live~|load~|available|there|found|\
    on show/display/offer/screen|on the screen|generated|recorded|logged|posted|restored|notice~|\
    view~|recommended|choose/pick from/between/among|a choice of|to choose/pick from|waiting|\
    consist~ of|made up of|start~ out with|saved as/to/in/under|use~|wear~|gain~ a/an|come~ with|\
    identifies|matches/matching/match|retrieved|tracks|lets me/us/them see|turns/turned up|\
    pulls up|hands|triggers|raises a/an|results in|appended|inserted|comprises|restores|picks up|\
    sports|earns|seats/sleeps/fits|lasts|in place|in view|match~ the search/filter/filters/query|\
    populated with|greeted by a/an|met with|previews|made|spot~|encounter~|discover~|shown with|\
    ends up in|winds up in|stored|visible again|leaves me/us/them/him/her with|get~ to see|\
    lets me/us/them choose/pick from/between|calls up|brings in|reappeared|resurfaces|filed|\
    enumerates";

const FILLER: &str = "remaining|now|side by side|together|overall|plain|again|also|too|already|yet|\
    back|exactly|right away/now|straight away|immediately|instantly|at once|in total|in all|\
    altogether|a total of|successfully|correctly|properly|simply|actually|currently|automatically|\
    new|newly|fresh|own|do/does/did|will/should/must/would|can be|newly/just/freshly added/created|\
    as expected/well|any more|anymore|anywhere|so far|here|there is/are|very|little|please|\
    expected|clearly|respectively|included|apiece|in return|afterwards|later|as usual|to be|\
    per night/month/year/day/week/hour/person|a night/month/year|at all|even|one more time|\
    once more/again|accordingly|duly|indeed|promptly|directly|neatly|plainly|brand new|\
    brand-new|this time|for now|as normal|as a result|of the way there|separate|respective|\
    corresponding|quietly|instead";

//! Word lists that several rules share. A list is a string of words with spaces between them.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Whether a list has a word.
pub(super) fn has(list: &str, word: &str) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        let (before, after) = (&list[..at], &list[at + word.len()..]);
        (before.is_empty() || before.ends_with(' ')) && (after.is_empty() || after.starts_with(' '))
    };
    !word.is_empty() && list.contains(word) && list.match_indices(word).any(is_whole)
}

pub(super) const CONTRACTIONS: &[(&str, &str)] = &[
    ("can't cant cannot", "can not"),
    ("won't wont", "will not"),
    ("shan't", "shall not"),
    ("ain't isnt", "is not"),
    ("arent", "are not"),
    ("wasnt", "was not"),
    ("werent", "were not"),
    ("dont", "do not"),
    ("doesnt dosnt dosn't doesen't doesent dosent dosen't does'nt", "does not"),
    ("didnt", "did not"),
    ("hasnt", "has not"),
    ("havent", "have not"),
    ("shouldnt shoudnt shoudn't should'nt shouldent", "should not"),
    ("mustnt", "must not"),
    ("couldnt", "could not"),
    ("wouldnt", "would not"),
    ("it's", "it is"),
    ("there's theres", "there is"),
    ("that's", "that is"),
    ("nothing's", "nothing is"),
    ("i'm", "i am"),
    ("let's", "let us"),
    ("and/or", "or"),
    ("nonzero", "not zero"),
    ("nonempty", "not empty"),
    ("nonnegative", "not negative"),
    ("anymore", "any more"),
    ("onscreen on-screen", "on screen"),
    ("offscreen off-screen", "off screen"),
    ("untill", "until"),
    ("sended", "sent"),
    ("dropped-to-black all-black", "black"),
    ("precedes", "comes before"),
    ("precede", "come before"),
    ("auto-focused", "focused"),
    ("undefineds", "undefined"),
    ("4xx/5xx", "failed http"),
    ("atleast", "at least"),
    ("pls plz", "please"),
];

/// What may follow a number without a space.
pub(super) const UNITS: &str = "s ms sec secs second seconds min mins minute minutes fps p k x xx \
    second-long seconds-long usd eur gbp pts";

/// A line that ends in one of these goes on in the next.
pub(super) const LINE_CONTINUES: &str = ", and or but nor the a an is are be should must never not \
    no to of with without than within after before while when until shows says contains";

/// Words that deny or restrict. No name or unquoted text may hold one.
pub(super) const NEGATIONS: &str = "not never no none neither nor without nothing nowhere nobody \
    except unless hardly barely scarcely rarely seldom instead rather lacks lack lacking absent \
    avoid avoids sans";

/// Words that hold a sentence together, and so are no part of a name.
pub(super) const FUNCTION_WORDS: &str = "the a an any some every each all both either this that \
    these those my your our their its his her 's i we you he she it they them me us him there here \
    what which who whose where why how whether and or but so yet then if when whenever while \
    whilst once after afterwards before until till during since because although though as than \
    like in on at to of for from by with within into onto inside outside over under above below \
    beneath between behind beside near next across through throughout around about against \
    along among per via up down out off away back is are was were be been being am do does did \
    has have had will would shall should must can could may might ought always ever still just \
    only also even again already soon now too very quite more less fewer most least many much \
    few several enough same other another such anything something everything anywhere somewhere \
    everywhere sometimes often twice zero one two three four five six seven eight nine ten \
    eleven twelve plus minus times please last etc forever later afterward given longer shorter \
    higher bigger smaller larger greater subsequently whatsoever anyway together despite worth ahead alone = > < >= <= x";

/// Forms that are verbs wherever they stand.
pub(super) const VERBS: &str = "including shows shown showing showed displays displayed displaying appears \
    appear appeared appearing disappears disappear disappeared vanishes vanish vanished says \
    say said saying reads contains contain contained containing includes include included \
    equals equal becomes become became stays stayed remains remain remained keeps kept goes \
    went going gone gets got get see sees saw seen seems seem looks look feels feel felt opens \
    closes exists exist occurs occur occurred happens happen works worked completes succeeds \
    succeed fails fail renders rendered loads ends starts begins increases decreases exceeds \
    exceed reaches matches comes turns jumps plays runs makes takes needs labelled labeled \
    named called titled freezes flickers flashes crashes falls rises grows lasts sits returns \
    throws visible invisible present missing hidden expected supposed stops stopped ceases \
    quits refuses verify verifies ensure ensures validate assert settles resolves lands \
    finishes finishing confirms reflects transitions advances retains regains persists reverts \
    redirects navigates receives accepts rejects allows lets gives tells asks greets hides \
    reveals expands collapses clears resets adds removes deletes creates sends submits enables \
    disables increments decrements fades climbs shrinks drops responds behaves continues \
    indicates mentions produces causes prevents handles uses follows recovers refreshes reloads \
    reappears arrives leaves brings puts sets switches wraps fits overlaps ending throwing \
    thrown raised emitted triggered observed detected encountered precedes explains suggests \
    fills concludes persisted survived loaded go stay keep come";

/// Words that describe a state. Taken for a name, they would be lost.
pub(super) const STATES: &str = "disabled enabled checked unchecked focused unfocused selected \
    unselected expanded collapsed invalid broken empty blank negative positive duplicate \
    duplicated frozen stuck readable unreadable illegible overlapping clipped truncated failed \
    failing incomplete sorted unsorted unchanged";

/// Judgements and abstractions, which no rule can recognise on a screen.
pub(super) const TASTE: &str = "best worst good bad nice great fine ok okay beautiful pretty ugly clean \
    modern professional polished elegant intuitive friendly trustworthy delightful fun correct \
    incorrect wrong right proper appropriate sensible reasonable helpful useful meaningful \
    accurate weird odd strange unexpected unusual obvious smooth fast slow quick snappy \
    responsive consistent confusing relevant suitable stale extra excessive unnecessary \
    unwanted bug bugs glitch glitches glitching problem problems lag jank regression \
    regressions typo typos artifact artifacts artefact artefacts tearing clutter mistake \
    mistakes defect defects surprises layout design ux performance quality overflow overlap \
    leak leaks delay delays manner fashion well-organized";

/// Nouns and adjectives that end like adverbs.
const NOT_ADVERBS: &str = "daily weekly monthly yearly hourly quarterly nightly family reply apply \
    supply assembly tally ally fly butterfly jelly july italy emily early multiply anomaly";

/// Plurals that name one value: "lives", "points".
pub(super) const TALLIES: &str = "lives points pts coins hearts likes votes clicks moves kills \
    hits seconds minutes hours days credits gems stars bullets shots settings details stats \
    terms savings earnings sales views nights guests visitors followers attempts tries calories \
    taxes fees funds preferences analytics contents instructions wins losses laps initials \
    miles meters metres units rounds shields";

pub(super) const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten \
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";

pub(super) const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

/// Whether a word, in lower case, can be part of a name without quotes.
pub(super) fn is_plain_word(word: &str) -> bool {
    static RESERVED: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        [NEGATIONS, FUNCTION_WORDS, VERBS, STATES, TASTE]
            .iter()
            .flat_map(|list| list.split_whitespace())
            .collect()
    });
    if RESERVED.contains(word) {
        return false;
    }
    let adverb = word.ends_with("ly") && !has(NOT_ADVERBS, word);
    let phrase = word.bytes().any(|byte| byte == b' ' || byte == b'\'');
    let denies = word.contains('-') && word.split('-').any(|part| has(NEGATIONS, part));
    word.starts_with(char::is_alphabetic) && !(adverb || phrase || denies)
}

pub(super) const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec january february march \
    april june july august september october november december";

pub(super) const COPULAS: &str = "is are was were be been";

/// Words that a page prints to say how something stands. The recording adds its own.
pub(super) const STANDINGS: &str = "free paid unpaid pending shipped delivered approved cancelled canceled \
    online offline connected disconnected refunded archived published overdue";

/// Words for what a page keeps out of sight, which no recording holds.
pub(super) const UNSEEN: &str = "localstorage sessionstorage indexeddb clipboard database";
